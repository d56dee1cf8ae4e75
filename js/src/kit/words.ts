import type board from "../locales/en/board.json";
import type chart from "../locales/en/chart.json";
import type classroom from "../locales/en/classroom.json";
import type controls from "../locales/en/controls.json";
import type dialogs from "../locales/en/dialogs.json";
import type files from "../locales/en/files.json";
import type guide from "../locales/en/guide.json";
import type kit from "../locales/en/kit.json";
import type lecture from "../locales/en/lecture.json";
import type live from "../locales/en/live.json";
import type projector from "../locales/en/projector.json";
import type room from "../locales/en/room.json";
import type { Phrase } from "../wire/messages";

export type Key = keyof (typeof board &
  typeof chart &
  typeof classroom &
  typeof controls &
  typeof dialogs &
  typeof files &
  typeof guide &
  typeof kit &
  typeof lecture &
  typeof live &
  typeof projector &
  typeof room);
export type Facts = Record<string, string | number | null | undefined>;
export type Locales = Record<string, Record<string, string>>;

/** The chosen language, else the browser's first that we speak, else English. */
export function pickLanguage(
  chosen: string | null | undefined,
  browser: readonly string[],
  spoken: string[],
): string {
  const wishes = [chosen ?? "", ...browser].flatMap((tag) => [tag, tag.split("-")[0] ?? ""]);
  return wishes.find((wish) => spoken.includes(wish)) ?? "en";
}

/** One language's strings and number format. `{name}` in a string is filled from the facts. */
export class Words {
  private readonly numbers: Intl.NumberFormat;
  private readonly percents: Intl.NumberFormat;
  private readonly lists: Intl.ListFormat;
  private readonly plurals: Intl.PluralRules;

  constructor(
    readonly language: string,
    private readonly locales: Locales,
  ) {
    this.numbers = new Intl.NumberFormat(language, { maximumFractionDigits: 2 });
    this.percents = new Intl.NumberFormat(language, { style: "percent" });
    this.lists = new Intl.ListFormat(language);
    this.plurals = new Intl.PluralRules(language);
  }

  has(key: string): boolean {
    return this.find(key) != null;
  }

  /** A `count` picks the string for its plural form, such as `key.one` or `key.few`, where there is one. */
  t = (key: Key, facts: Facts = {}): string => {
    const form = typeof facts.count === "number" && this.plurals.select(facts.count);
    const text = (form && this.find(`${key}.${form}`)) || (this.find(key) ?? key);
    return text.replace(/\{(\w+)\}/g, (_, name: string) => {
      const fact = facts[name];
      return typeof fact === "number" ? this.number(fact) : (fact ?? "");
    });
  };

  say = ({ key, facts, cause }: Phrase): string =>
    this.t(key as Key, cause ? { ...facts, cause: this.say(cause) } : facts);

  number = (value: number): string => this.numbers.format(value).replace("-", "−");

  signed = (value: number): string => (value > 0 ? "+" : "") + this.number(value);

  percent = (share: number): string => this.percents.format(share);

  list = (items: string[]): string => this.lists.format(items);

  private find(key: string): string | undefined {
    return this.locales[this.language]?.[key] ?? this.locales.en?.[key];
  }
}
