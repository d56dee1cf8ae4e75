import { useEffect, useMemo, useState } from "preact/hooks";

/** Counts down, in whole seconds, from the `left` that came with `snapshot`. */
export function useSecondsLeft(left: number | null | undefined, snapshot: object): number | null {
  const end = useMemo(() => (left == null ? null : performance.now() + 1000 * left), [left, snapshot]);
  const [, tick] = useState(0);
  const remaining = end == null ? null : Math.max(0, end - performance.now());
  useEffect(() => {
    if (!remaining) return;
    const timer = setTimeout(() => tick((ticks) => ticks + 1), remaining % 1000);
    return () => clearTimeout(timer);
  });
  return remaining == null ? null : Math.ceil(remaining / 1000);
}
