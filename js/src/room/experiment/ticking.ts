import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { GroupClock } from "../../wire/classroom";
import { originOf, progressAt, tickAt } from "./clock";

const now = (): number => performance.now() / 1000;

/** The tick to show, and whether the clock is still about to go. It draws again at each tick. */
export function useTicking(clock: GroupClock): { tick: number; poised: boolean } {
  const origin = useRef<number | null>(null);
  // Every snapshot is a fresh object, and is drawn as it arrives.
  origin.current = useMemo(() => originOf(clock, now(), origin.current), [clock]);
  const [, redraw] = useState(0);
  const progress = progressAt(clock, origin.current, now());
  const tick = tickAt(clock, progress);
  const poised = progress < clock.tick;
  const next = origin.current == null || tick >= clock.last ? null : poised ? tick : tick + 1;
  useEffect(() => {
    if (next == null) return;
    const wait = (next - progressAt(clock, origin.current, now())) * clock.interval;
    const timer = setTimeout(() => redraw((count) => count + 1), Math.ceil(1000 * wait));
    return () => clearTimeout(timer);
  });
  return { tick, poised };
}
