import { expect, test } from "vitest";
import { locales } from "../locales.mjs";
import { pickLanguage, Words } from "../src/kit/words";
import { readAmount } from "../src/table/amount";
import { news } from "../src/table/board/Narrator";
import { shorten } from "../src/table/telling";

const languages = Object.keys(locales);
const blanks = (strings) =>
  Object.entries(strings).map(([key, text]) => [key, [...new Set(text.match(/\{\w+\}/g))].sort()]);

test.each(languages)("%s has every string, with the same blanks as English", (language) => {
  expect(Object.fromEntries(blanks(locales[language]))).toEqual(Object.fromEntries(blanks(locales.en)));
});

test.each(languages)("an amount as %s writes it can be typed back", (language) => {
  expect(readAmount(new Words(language, locales).number(112_000))).toEqual({ amount: 112_000 });
});

test("German uses the sheet's terms and number format", () => {
  const { t } = new Words("de", locales);
  expect(t("refused.too-much", { money: 100_000 })).toBe("Das ist mehr als deine 100.000.");
  expect(["open", "once-around", "sealed", "fixed-price", "double"].map((id) => t(`auction.${id}`))).toEqual([
    "Kreuz und quer",
    "Einmal reihum",
    "In die Faust",
    "Preis ansagen",
    "Noch eine Karte",
  ]);
});

test("a count picks its language's own plural form", () => {
  const forms = { pl: { cards: "{count} kart", "cards.one": "karta", "cards.few": "{count} karty" } };
  const { t } = new Words("pl", forms);
  expect([1, 3, 5, 22].map((count) => t("cards", { count }))).toEqual([
    "karta",
    "3 karty",
    "5 kart",
    "22 karty",
  ]);
});

test("a name is never taken for a blank or a pattern", () => {
  expect(new Words("en", locales).t("log.bid", { name: "{amount} $&", amount: 1000 })).toBe(
    "{amount} $& bids 1,000.",
  );
});

test("the chosen language beats the browser's, and English is the last resort", () => {
  expect(pickLanguage(null, ["fr", "de-CH", "en"], ["de", "en"])).toBe("de");
  expect(pickLanguage("en", ["de"], ["de", "en"])).toBe("en");
  expect(pickLanguage(null, ["fr"], ["de", "en"])).toBe("en");
});

test("a shortened name keeps its end, and whole letters", () => {
  expect(shorten("Maximiliane von Hohenberg 2", 10)).toBe("Maximi…g 2");
  expect(shorten("👩‍🎨".repeat(9), 6)).toBe("👩‍🎨👩‍🎨…👩‍🎨👩‍🎨👩‍🎨");
});

test("a screen reader hears sales, cards and the last bid, and no passes", () => {
  const kinds = ["round", "offer", "bid", "pass", "sold", "offer", "bid", "bid", "pass"];
  const log = kinds.map((kind, n) => ({
    n,
    ...({ round: { round: 1 }, sold: { sale: {} } }[kind] ?? { action: { kind } }),
  }));
  expect(news(log, 2).map(({ n }) => n)).toEqual([4, 5, 7]);
});
