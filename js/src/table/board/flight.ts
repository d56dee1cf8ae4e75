import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const FLIGHT_MS = 380;

function centre(element: Element): [number, number] {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

/** When the element appears, it flies in from the one that `from` selects. Input never waits for it. */
export function useFlight<E extends HTMLElement>(from: string | undefined): RefObject<E | null> {
  const ref = useRef<E>(null);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element || !from || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const source = (element.getRootNode() as ShadowRoot).querySelector(from);
    if (!source) return;
    const [[x0, y0], [x1, y1]] = [centre(source), centre(element)];
    const start = { translate: `${x0 - x1}px ${y0 - y1}px`, pointerEvents: "none", zIndex: 3 };
    element.animate([start, { ...start, translate: "0 0" }], { duration: FLIGHT_MS, easing: "ease-out" });
  }, []);
  return ref;
}

export function seatSelector(seat: number): string {
  return `.seat[data-seat="${seat}"]`;
}
