import { useMemo } from "preact/hooks";
import { useWords } from "../kit/context";
import type { Facts, Key, Words } from "../kit/words";
import type { Treatment } from "../wire/classroom";

const PRIZE_DIGITS = 6;
const LONGEST_NAME = 20;

export interface Text {
  language: string;
  /** Numbers among the facts get as many decimals as they need, up to the market's. */
  t: (key: Key, facts?: Facts) => string;
  /** With all the market's decimals, so that columns line up. */
  money: (amount: number) => string;
  /** These two are for payments and profits, to which a fractional prize adds decimals. */
  payment: (amount: number) => string;
  signed: (amount: number) => string;
  size: (prize: number) => string;
  short: (amount: number) => string;
}

/** The kit's words, with the decimals of one market. A string gives way to the first of its `variants`. */
function textOf(words: Words, decimals: number, finer: number, variants: string[] = []): Text {
  const format = (options: Intl.NumberFormatOptions): ((amount: number) => string) => {
    const all = { maximumFractionDigits: decimals, signDisplay: "negative", ...options } as const;
    const numbers = new Intl.NumberFormat(words.language, all);
    return (amount) => numbers.format(amount).replace("-", "−");
  };
  const short = format({});
  const fine = { minimumFractionDigits: finer, maximumFractionDigits: finer };
  const word = ([name, fact]: [string, Facts[string]]): [string, Facts[string]] => [
    name,
    typeof fact === "number" && name !== "count" ? short(fact) : fact,
  ];
  const varied = (key: Key): Key =>
    variants.map((variant) => `${key}.${variant}` as Key).find((other) => words.has(other)) ?? key;
  return {
    language: words.language,
    t: (key, facts = {}) => words.t(varied(key), Object.fromEntries(Object.entries(facts).map(word))),
    money: format({ minimumFractionDigits: decimals }),
    payment: format(fine),
    signed: format({ ...fine, signDisplay: "exceptZero" }),
    size: format({ maximumSignificantDigits: PRIZE_DIGITS }),
    short,
  };
}

export function useText(decimals = 0, finer = decimals): Text {
  const words = useWords();
  return useMemo(() => textOf(words, decimals, finer), [words, decimals, finer]);
}

/** A treatment's words. Procurement prefers the strings that end in `.cost`, and a room those in `.room`. */
export function textFor(words: Words, { decimals, rule, market }: Treatment, inRoom: boolean): Text {
  const variants = [market.kind === "cost" && "cost", inRoom && "room"].filter((it) => it !== false);
  return textOf(words, decimals, rule?.decimals ?? decimals, variants);
}

export function useTextFor(terms: Treatment, inRoom: boolean): Text {
  const words = useWords();
  const { decimals, rule, market } = terms;
  return useMemo(() => textFor(words, terms, inRoom), [words, decimals, rule?.decimals, market.kind, inRoom]);
}

export function shortened(name: string): string {
  const letters = [...name];
  return letters.length > LONGEST_NAME
    ? `${letters
        .slice(0, LONGEST_NAME - 1)
        .join("")
        .trimEnd()}…`
    : name;
}

export function tone(profit: number): string {
  return profit > 0 ? "good" : profit < 0 ? "bad" : "";
}
