import type english from "../locales/en.json";

export type Key = keyof typeof english;
export type Facts = Record<string, string | number | null | undefined>;
export type Locales = Record<string, Record<string, string>>;

/** A sentence that Python chose and the front end words. */
export interface Message {
  key: string;
  facts?: Facts;
}

/** The chosen language, else the browser's first that we speak, else English. */
export function pickLanguage(chosen: string | null, browser: readonly string[], spoken: string[]): string {
  const wishes = [chosen ?? "", ...browser].flatMap((tag) => [tag, tag.split("-")[0] ?? ""]);
  return wishes.find((wish) => spoken.includes(wish)) ?? "en";
}

/** One language's strings and number format. `{name}` in a string is filled from the facts. */
export class Words {
  private readonly numbers: Intl.NumberFormat;
  private readonly percents: Intl.NumberFormat;
  private readonly lists: Intl.ListFormat;

  constructor(
    readonly language: string,
    private readonly locales: Locales,
  ) {
    this.numbers = new Intl.NumberFormat(language, { maximumFractionDigits: 2 });
    this.percents = new Intl.NumberFormat(language, { style: "percent" });
    this.lists = new Intl.ListFormat(language);
  }

  has(key: string): boolean {
    return this.find(key) !== undefined;
  }

  /** A `count` of 1 picks the string `key.one`, where there is one. */
  t = (key: Key, facts: Facts = {}): string => {
    const text = (facts.count === 1 ? this.find(`${key}.one`) : undefined) ?? this.find(key) ?? key;
    return text.replace(/\{(\w+)\}/g, (_, name: string) => {
      const fact = facts[name];
      return typeof fact === "number" ? this.number(fact) : (fact ?? "");
    });
  };

  say = (message: Message): string => this.t(message.key as Key, message.facts);

  number = (value: number): string => this.numbers.format(value).replace("-", "−");

  signed = (value: number): string => (value > 0 ? "+" : "") + this.number(value);

  percent = (share: number): string => this.percents.format(share);

  list = (items: string[]): string => this.lists.format(items);

  private find(key: string): string | undefined {
    return this.locales[this.language]?.[key] ?? this.locales.en?.[key];
  }
}
