import { describe, expect, test } from "vitest";
import { type Outcome, outcomeOf } from "../src/classroom/outcome";
import { submitBids, submitLimit } from "../src/classroom/saleroom/submitting";
import { limitNote, question, stakes } from "../src/classroom/sentences/asking";
import { cardNote, cardTitle } from "../src/classroom/sentences/card";
import { why } from "../src/classroom/sentences/debrief";
import { reckoning, verdict } from "../src/classroom/sentences/results";
import { aim, clockRules, groupRules, marketRules, saleRules } from "../src/classroom/sentences/rules";
import { status } from "../src/classroom/sentences/status";
import { groupAnnouncement, pendingNote, pendingTitle } from "../src/room/experiment/sentences";
import type { Treatment } from "../src/wire/classroom";
import { MARKETS, type Setting, sceneOf } from "./scenes";

const rule = { name: "", description: "", prizes: [1], decimals: 1, examples: [] };
const FORMATS: Record<Treatment["format"], Partial<Treatment>> = {
  english: {},
  dutch: {},
  "first-price": {},
  "second-price": {},
  "all-pay": {},
  "once-around": {},
  "posted-price": { price: 45 },
  "uniform-price": { units: 2 },
  discriminatory: { units: 2 },
  vickrey: { units: 2 },
  "sequential-first-price": { units: 2 },
  "sequential-second-price": { units: 2 },
  own: { rule },
};
const ONLY_FOR_BUYERS = ["all-pay", "once-around", "posted-price"];
const TREATMENTS = Object.entries(FORMATS).flatMap(([format, terms]) =>
  Object.entries(MARKETS)
    .filter(([kind]) => kind !== "cost" || !ONLY_FOR_BUYERS.includes(format))
    .map(([kind, market]) => [format, kind, { ...terms, format, market, reserve: 5 }] as const),
);
const award = { seat: 0, bid: 45, prize: 1, payment: 45 };
const ranked = { result: { winner: 0, tied: false, awards: [award] } };

function told(setting: Setting): string {
  const { scene, sale } = sceneOf({ sale: ranked, ...setting });
  const outcome = outcomeOf(scene.snapshot) as Outcome;
  return `${verdict(scene, sale, outcome)}. ${reckoning(scene, sale, outcome)}`;
}

/** All that a student reads before the debrief. */
function readInPlay(setting: Setting): string[] {
  const { scene, sale } = sceneOf(setting);
  const waiting = sceneOf({ ...setting, group: { own: [40] }, room: { asked: false } });
  return [
    ...[
      saleRules(scene),
      marketRules(scene),
      groupRules(scene, scene.terms, "partners"),
      aim(scene, scene.terms),
    ],
    ...[cardTitle(scene), cardNote(scene, sale), question(scene, sale), stakes(scene, sale, 40)],
    ...[pendingTitle, pendingNote].map((say) => say(waiting.scene, waiting.sale, waiting.group)),
    groupAnnouncement(scene),
    ...[{ won: true, prize: 1, profit: 15 }, {}, { absent: true }].map((entry) =>
      told({ ...setting, entries: [entry] }),
    ),
  ];
}

describe.each(TREATMENTS)("%s with %s values", (_, kind, terms) => {
  const findings = { robots: "", dots: [], curves: [[]], profit: 0, approximate: false };

  test.each(["en", "de"])("every sentence in %s is there and filled in", (language) => {
    const { scene } = sceneOf({ language, terms });
    for (const sentence of [...readInPlay({ language, terms }), why(scene, findings, scene.terms)])
      expect(sentence).toMatch(/^(?!.*(lab\.|[{}]|undefined|NaN|null| {2}| [.,]))\S.*\S$/);
  });

  test("nothing gives the theory away, or speaks of the other side of the market", () => {
    const read = readInPlay({ terms }).join(" ");
    expect(read).not.toMatch(/equilibrium|theory|curse|should/i);
    expect(read).not.toMatch(kind === "cost" ? /highest bid|your value|you pay|for sale|buy/i : /offer|job/i);
  });
});

test("a result's sum adds up, for a buyer, a supplier and several units", () => {
  const won = { won: true, prize: 1 };
  expect(told({ entries: [{ ...won, profit: 15 }] })).toBe(
    "It is yours for 45. Your value 60 − the price 45 = +15.0.",
  );
  expect(told({ terms: { market: MARKETS.cost }, entries: [{ ...won, price: 70, profit: 10 }] })).toBe(
    "The job is yours for 70. The price 70 − your cost 60 = +10.0.",
  );
  const entries = [{ ...won, profit: 40 }, { ...won, value: 50, profit: 20 }, { value: 10 }];
  expect(told({ terms: { format: "vickrey", units: 3, demand: 3 }, entries })).toBe(
    "You get 2 copies, for 50 in all. Their value to you 110 − your payment 50 = +60.0.",
  );
});

test("in a sequence, the sale that was won is the one that is told", () => {
  const entries = [{ price: 52 }, { won: true, prize: 1, price: 38, profit: 22 }];
  expect(told({ terms: { format: "sequential-first-price", units: 3 }, entries })).toMatch(
    /^You get a copy for 38\./,
  );
});

test("an absent student has not won what the robot in their seat has, and is in no tie", () => {
  const sale = { result: { winner: 1, tied: true, awards: [] } };
  expect(told({ sale, group: { robots: [1] }, entries: [{ absent: true, won: true }] })).toBe(
    "This round went by without you. A robot took your seat, so you earn and lose nothing.",
  );
});

test("a tie is told only to those who were in it", () => {
  const tie = (tied: boolean): string =>
    told({ sale: { bids: [45, null, 45], result: { winner: 0, tied, awards: [] } }, entries: [{}] });
  expect([tie(true), tie(false)].map((text) => text.includes("tie"))).toEqual([true, false]);
});

test("rivals are numbered by seat, and robots are called so", () => {
  expect(told({ entries: [{}] })).toMatch(/^Bidder 1 gets it for 45/);
  expect(told({ group: { robots: [0] }, entries: [{}] })).toMatch(/^Robot 1 gets it for 45/);
});

test("who accepts a posted price after another has not bought", () => {
  const setting = { terms: { format: "posted-price", price: 45 }, entries: [{ bid: 45 }] } as const;
  const { scene, sale } = sceneOf(setting);
  expect([0, 1].map((seat) => status(scene, sale, seat, 45).text)).toEqual(["bought", "accepted"]);
  expect(told(setting)).toContain("so did a bidder in an earlier seat");
});

test("unlike bidders are named by their seats, and the card names the student's", () => {
  const draws = [100, 200, 100].map((high) => ({ low: 0, high }));
  const { scene, sale } = sceneOf({ terms: { market: { kind: "private", draws } } });
  expect(marketRules(scene)).toContain(
    "Bidders 1 and 3: evenly between 0 and 100; Bidder 2: evenly between 0 and 200.",
  );
  expect(cardNote(scene, sale)).toContain("You are bidder 2.");
});

test("a clock's rules state the allowance, whatever the market's decimals", () => {
  expect(clockRules(sceneOf({ terms: { format: "dutch", decimals: 0 } }).scene)).toContain("within 0.5 s");
});

test("nobody is told that they will buy at 0", () => {
  const { scene } = sceneOf({ terms: { format: "dutch" } });
  expect([0.5, 0].map((limit) => limitNote(scene, limit))).toEqual([
    "You will buy at 0.5.",
    "The clock never shows your limit.",
  ]);
});

describe("a typed amount", () => {
  function fate(typed: string | string[], setting: Setting = {}, submit = submitBids): unknown {
    const { scene, sale } = sceneOf(setting);
    const found: unknown[] = [];
    const note = (what: unknown): number => found.push(what);
    submit({ ...scene, complain: note, doubt: ({ amount }) => note(`ask ${amount}`) }, sale, typed, note);
    expect(found).toHaveLength(1);
    return found[0];
  }
  const supplier = { terms: { market: MARKETS.cost }, sale: { doubtful: 30 }, group: { most: 100 } };

  test("goes in up to the doubtful amount, is asked about beyond it, and is refused beyond the most", () => {
    expect(["120", "120.1", "1001"].map((typed) => fate([typed]))).toEqual([
      [120],
      "ask 120.1",
      expect.stringContaining("1,000"),
    ]);
    expect(["30", "29.9", "101"].map((typed) => fate([typed], supplier))).toEqual([
      [30],
      "ask 29.9",
      expect.stringContaining("at most 100"),
    ]);
  });

  test("passes only as a buyer's plain 0", () => {
    expect(fate(["0"])).toEqual([0]);
    expect(fate(["0.04"])).toBe("Bid at least 0.1, or pass.");
    expect(fate(["0"], supplier)).toBe("Ask at least 0.1, or pass.");
  });

  test("may be missing from some fields, but not from all", () => {
    expect(fate(["", "50"])).toEqual([0, 50]);
    expect(fate(["50", "500"])).toBe("ask 500");
    expect([fate(["", ""]), fate(["50", "x"])]).toEqual(Array(2).fill("Enter an amount, such as 12.5."));
  });

  test("may be missing from a limit, which is never 0", () => {
    expect([" ", "0.5", "655"].map((typed) => fate(typed, {}, submitLimit))).toEqual([null, 0.5, "ask 655"]);
    expect(fate("0.4", { terms: { decimals: 0 }, sale: { least: 1 } }, submitLimit)).toBe(
      "Bid at least 1, or pass.",
    );
  });
});
