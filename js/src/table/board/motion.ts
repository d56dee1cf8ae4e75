import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

const FLIGHT_MS = 380;
const FLOURISH_MS = 240;

function mayMove(): boolean {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

function centre(element: Element): [number, number] {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

/** When the element appears, it flies in from the one that `from` selects. Input never waits for it. */
export function useFlight<E extends HTMLElement>(from: string | undefined): RefObject<E | null> {
  const ref = useRef<E>(null);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element || !from || !mayMove()) return;
    const source = (element.getRootNode() as ShadowRoot).querySelector(from);
    if (!source) return;
    const [[x0, y0], [x1, y1]] = [centre(source), centre(element)];
    const start = { translate: `${x0 - x1}px ${y0 - y1}px`, pointerEvents: "none", zIndex: 3 };
    element.animate([start, { ...start, translate: "0 0" }], { duration: FLIGHT_MS, easing: "ease-out" });
  }, []);
  return ref;
}

/**
 * Whenever `amount` is a new one, the element moves to `peak` and back.
 * It starts after the paint, which the layers of an animation would hold up.
 */
export function useFlourish<E extends HTMLElement>(
  amount: number | null,
  peak: Keyframe,
): RefObject<E | null> {
  const ref = useRef<E>(null);
  useEffect(() => {
    if (amount != null && mayMove()) ref.current?.animate([{ ...peak, offset: 0.35 }], FLOURISH_MS);
  }, [amount]);
  return ref;
}

export function seatSelector(seat: number): string {
  return `.seat[data-seat="${seat}"]`;
}
