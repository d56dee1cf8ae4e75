import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

export interface Box {
  width: number;
  height: number;
  em: number;
}

/** A chart is drawn in pixels, so that its text keeps its size at any width. */
export function useBox(): [RefObject<HTMLDivElement | null>, Box] {
  const element = useRef<HTMLDivElement>(null);
  const [box, setBox] = useState({ width: 400, height: 300, em: 13 });
  useLayoutEffect(() => {
    const plot = element.current as HTMLDivElement;
    const observer = new ResizeObserver(() => {
      const em = Number.parseFloat(getComputedStyle(plot).fontSize);
      if (plot.clientWidth) setBox({ width: plot.clientWidth, height: plot.clientHeight, em });
    });
    observer.observe(plot);
    return () => observer.disconnect();
  }, []);
  return [element, box];
}
