// The arithmetic of a group's price clock, which each screen runs by itself. Times are in seconds.
import type { GroupClock } from "../../wire/classroom";

/** Sums of intervals are not exact. */
const SLACK = 1e-6;

/**
 * When, by this device's time, a running clock would have stood at tick 0; null while it stands still.
 * A snapshot can only be late, so the earliest estimate is the best, unless the clock was held meanwhile.
 */
export function originOf(clock: GroupClock, arrived: number, known: number | null): number | null {
  if (clock.state !== "running") return null;
  const origin = arrived - clock.elapsed - clock.tick * clock.interval;
  return known != null && origin - known < clock.allowance ? Math.min(known, origin) : origin;
}

/** How far the clock has come, in ticks and parts of one. It is below `tick` while the clock is about to go. */
export function progressAt(clock: GroupClock, origin: number | null, now: number): number {
  return origin == null ? clock.tick + clock.elapsed / clock.interval : (now - origin) / clock.interval;
}

export function tickAt({ tick, last }: GroupClock, progress: number): number {
  return Math.min(Math.max(Math.floor(progress + SLACK), tick), last);
}

export function priceAt({ start, step }: GroupClock, tick: number): number {
  return Number((start + tick * step).toFixed(9));
}

/** Whether a clock that shows `price` has gone past `mark`. */
export function isBeyond({ step }: Pick<GroupClock, "step">, price: number, mark: number): boolean {
  return step > 0 ? price > mark : price < mark;
}

/** The price at which a limit or a click has acted by now, or null. A limit before the start acts there. */
export function stoppedAt(clock: GroupClock, price: number, limit: number | null | undefined): number | null {
  if (!limit || clock.state === "ready" || isBeyond(clock, limit, price)) return null;
  return isBeyond(clock, clock.start, limit) ? clock.start : limit;
}
