import { expect, test } from "vitest";
import { originOf, priceAt, progressAt, stoppedAt, tickAt } from "../src/room/experiment/clock";
import type { GroupClock } from "../src/wire/classroom";

const rising: GroupClock = {
  state: "running",
  start: 1,
  step: 1,
  end: 100,
  last: 150,
  tick: 0,
  interval: 0.2,
  elapsed: 0,
  allowance: 0.5,
};
const falling: GroupClock = { ...rising, start: 100, step: -1, end: 1, last: 99 };

/** The tick at `now`, after snapshots that arrived at the given times. */
function shown(now: number, ...snapshots: [arrived: number, change: Partial<GroupClock>][]): number {
  let [clock, origin]: [GroupClock, number | null] = [rising, null];
  for (const [arrived, change] of snapshots) {
    clock = { ...rising, ...change };
    origin = originOf(clock, arrived, origin);
  }
  return tickAt(clock, progressAt(clock, origin, now));
}

test("the clock waits out its lead-in, moves a tick in each interval, and ends at the last", () => {
  const ticks = [10, 11.9, 12.19, 12.2, 13, 500].map((now) => shown(now, [10, { elapsed: -2 }]));
  expect(ticks).toEqual([0, 0, 0, 1, 5, 150]);
});

test("a screen that opens in mid-run shows the room's tick", () => {
  expect(shown(77, [77, { tick: 10, elapsed: 4.1 }])).toBe(30);
});

test("a snapshot that was slow on its way does not turn the clock back, and a quick one corrects it", () => {
  expect(shown(14.01, [10, { elapsed: 0 }], [14, { elapsed: 3.6 }])).toBe(20);
  expect(shown(14.01, [10.4, { elapsed: 0 }], [14, { elapsed: 4 }])).toBe(20);
});

test("a pause holds the price, and the clock goes on from there, also if the pause was missed", () => {
  const paused = { state: "paused", elapsed: 4.1 } as const;
  const resumed = { tick: 20, elapsed: -2 };
  expect(shown(60, [10, {}], [14.2, paused])).toBe(20);
  expect([61, 63].map((now) => shown(now, [10, {}], [14.2, paused], [60, resumed]))).toEqual([20, 25]);
  expect(shown(63, [10, {}], [60, resumed])).toBe(25);
});

test("prices have no stray decimals", () => {
  expect(priceAt({ ...rising, start: 0.1, step: 0.1 }, 2)).toBe(0.3);
  expect(priceAt(falling, 7)).toBe(93);
});

test("a limit acts at its exact amount once the clock has come that far, in either direction", () => {
  expect([60, 61].map((price) => stoppedAt(rising, price, 60.5))).toEqual([null, 60.5]);
  expect([61, 60].map((price) => stoppedAt(falling, price, 60.5))).toEqual([null, 60.5]);
  expect([rising, falling].map((clock) => stoppedAt(clock, 60, 60))).toEqual([60, 60]);
});

test("a limit before the start acts at the start, but not until the clock runs; a pass never acts", () => {
  expect(stoppedAt(falling, 100, 120)).toBe(100);
  expect(stoppedAt({ ...falling, state: "ready" }, 100, 120)).toBeNull();
  expect(stoppedAt(rising, 50, 0)).toBeNull();
});
