import { describe, expect, test } from "vitest";
import { axis, extent, type Point } from "../src/classroom/plot/axes";
import { frameOf, place } from "../src/classroom/plot/frame";
import { beyond, type Sale } from "../src/classroom/plot/reading";
import type { Dot } from "../src/wire/classroom";

const RANGE: Point[] = [
  [0, 0],
  [100, 100],
];
const dot = (x: number, y: number, more: Partial<Dot> = {}): Dot => ({
  ...{ x, y, bound: false, won: false },
  ...more,
});
const crowd = (
  count: number,
  bid: (value: number) => number,
  value = (share: number) => 100 * share,
): Dot[] =>
  Array.from({ length: count }, (_, index) => value((index + 0.5) / count)).map((x) => dot(x, bid(x)));
const shown = (dots: Dot[], fixed = RANGE) => extent(dots, fixed, (it) => it.y === 0);

describe("the axes stay on the class", () => {
  test.each([0, 1, 3, 4, 60])("one bid of 655 beside %i others does not stretch them", (count) => {
    expect(shown([...crowd(count, (value) => 0.75 * value), dot(65.5, 655)]).y).toEqual([0, 100]);
  });

  test("nor do a tenth of the class who bid the most allowed", () => {
    expect(shown([...crowd(54, (value) => value), ...crowd(6, () => 1000)]).y).toEqual([0, 100]);
  });

  test("a little overbidding is in sight", () => {
    expect(shown([...crowd(60, (value) => 0.75 * value), dot(90, 130)]).y).toEqual([0, 130]);
  });

  test("a class that bids far above its values is in sight before the theory is", () => {
    expect(shown(crowd(50, (value) => 3 * value)).y).toEqual([0, 297]);
  });

  test("the theory is in sight although nobody follows it", () => {
    expect(shown([dot(50, 40), dot(90, 80, { theory: 260 })], [[100, 200]]).y[1]).toBe(260);
  });

  test("a bid that lacks a digit, a pass and what is set aside count for nothing", () => {
    const bids = crowd(10, Math.floor, (share) => 1000 + 100 * share);
    const odd = [dot(1050, 105), dot(1050, 0), dot(2000, 1120, { aside: true })];
    expect(shown([...bids, ...odd], [])).toEqual({ x: [1005, 1095], y: [1005, 1095], knee: null });
  });
});

describe("a heavy tail", () => {
  const pareto = (share: number): number => (1 - share) ** (-1 / 1.1);

  test.each([12, 600])("of %i honest bids is all in sight, and leaves the middle half room", (count) => {
    const dots = crowd(count, (value) => value, pareto);
    const { y, knee } = shown(dots, [[66, 66]]);
    const { share, high } = axis(y, 8, knee);
    expect(high).toBeGreaterThanOrEqual(dots.at(-1)?.y as number);
    expect(share(pareto(0.75)) - share(pareto(0.25))).toBeGreaterThan(0.1);
  });

  test("is not seen in even or exponential values", () => {
    expect(shown(crowd(600, Math.floor)).knee).toBeNull();
    expect(shown(crowd(600, Math.floor, Math.log).map(({ x }) => dot(-30 * x, 1))).knee).toBeNull();
  });

  test("has round steps from 0, and fewer where there is little room", () => {
    expect(axis([0.3, 66], 8, 1).steps).toEqual([0, 1, 2, 5, 10, 20, 50, 100]);
    expect(axis([1.2, 4000], 4, 1).steps).toEqual([1, 10, 100, 1000, 10000]);
  });
});

describe("a dot", () => {
  const frame = frameOf({ width: 600, height: 400, em: 14 }, shown([]), String);
  const selling: Sale = { format: "english", market: "private" };
  const buying: Sale = { format: "english", market: "cost" };

  test("is pinned only if the axes do not reach it", () => {
    expect([100, 655].map((bid) => place(frame, selling, dot(50, bid)).pinned)).toEqual([0, 1]);
  });

  test("that passes in procurement is not drawn as the lowest offer", () => {
    expect([selling, buying].map((sale) => place(frame, sale, dot(50, 0)).y)).toEqual([
      frame.bottom,
      frame.top,
    ]);
  });

  test("that is a bound points the way that the clock was going", () => {
    const sales = [selling, buying].flatMap((sale): Sale[] => [sale, { ...sale, format: "dutch" }]);
    expect(sales.map(beyond)).toEqual([1, -1, -1, 1]);
  });
});
