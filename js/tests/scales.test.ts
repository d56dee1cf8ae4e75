import { expect, test } from "vitest";
import { blocksOf, type Row } from "../src/projector/live/results/scales";

function row(number: number, { kind = "private", low = 0, high = 100, units = 1, mean = 60 } = {}): Row {
  const terms = { units, bidders: 4, market: { kind, draws: [{ low, high }] } };
  return { number, terms, summary: { revenue: { mean, low: -900, high: 900 } } } as Row;
}

const numbers = (...rows: Row[]): number[][] =>
  blocksOf(rows).map((it) => it.rows.map(({ number }) => number));

test("treatments of like size share an axis, even with another between them", () => {
  expect(numbers(row(1), row(2, { low: 1000, high: 1100 }), row(3, { units: 2 }))).toEqual([[1, 3], [2]]);
});

test("what a buyer pays is not on the axis of what a seller gets", () => {
  expect(numbers(row(1), row(2, { kind: "cost" }))).toEqual([[1], [2]]);
});

test("the axis covers all that is on sale and the mean, but not a wide interval", () => {
  const rows = [row(1, { units: 3 }), row(1, { kind: "wallet" }), row(1, { mean: 130 })];
  expect(rows.map((it) => blocksOf([it])[0]?.span)).toEqual([
    [0, 300],
    [0, 400],
    [0, 130],
  ]);
});
