import { useEffect, useState } from "preact/hooks";

/** A countdown that is drawn anew, as on another tab, must not start again. */
const arrivals = new WeakMap<object, number>();

/** Counts down, in whole seconds, from the `left` that came with `snapshot`. */
export function useSecondsLeft(left: number | null | undefined, snapshot: object): number | null {
  const arrived = arrivals.get(snapshot) ?? performance.now();
  arrivals.set(snapshot, arrived);
  const end = left == null ? null : arrived + 1000 * left;
  const [, tick] = useState(0);
  const remaining = end == null ? null : Math.max(0, end - performance.now());
  useEffect(() => {
    if (!remaining) return;
    const timer = setTimeout(() => tick((ticks) => ticks + 1), remaining % 1000);
    return () => clearTimeout(timer);
  });
  return remaining == null ? null : Math.ceil(remaining / 1000);
}
