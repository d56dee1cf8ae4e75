import type { Dot } from "../../wire/classroom";
import { type Axis, axis, type Extent } from "./axes";
import type { Box } from "./box";
import { isPass, type Sale } from "./reading";

const CROWDED = 80;
const PACKED = 800;

/** The axes in pixels. */
export interface Frame extends Box {
  across: Axis;
  up: Axis;
  left: number;
  right: number;
  top: number;
  bottom: number;
  x: (signal: number) => number;
  y: (bid: number) => number;
}

/** A dot in pixels. It is `pinned` to the top edge (1) or the bottom one (−1) if the axes do not reach it. */
export interface Placed {
  dot: Dot;
  x: number;
  y: number;
  pinned: number;
  pass: boolean;
}

export function frameOf(box: Box, { x, y, knee }: Extent, write: (step: number) => string): Frame {
  const { width, height, em } = box;
  const [top, bottom] = [2.1 * em, height - 3.2 * em];
  const up = axis(y, Math.max(height / em / 3.5, 3), knee);
  const digits = Math.max(...up.steps.map((step) => write(step).length));
  const left = (2.2 + 0.6 * digits) * em;
  const right = width - Math.max(1.5, 0.3 * digits) * em;
  const across = axis(x, Math.max((right - left) / em / Math.max(4, 0.7 * digits), 3), knee);
  return {
    ...{ ...box, across, up, left, right, top, bottom },
    x: (signal) => left + across.share(signal) * (right - left),
    y: (bid) => bottom + up.share(bid) * (top - bottom),
  };
}

/** A pass is the weakest answer, so it lies along the bottom, and in procurement along the top. */
export function place(frame: Frame, sale: Sale, dot: Dot): Placed {
  const { across, up, top, bottom, em } = frame;
  const x = frame.x(Math.min(Math.max(dot.x, across.low), across.high));
  if (isPass(sale, dot)) return { dot, x, y: sale.market === "cost" ? top : bottom, pinned: 0, pass: true };
  const slack = 1e-9 * (up.high - up.low);
  const pinned = dot.y > up.high + slack ? 1 : dot.y < up.low - slack ? -1 : 0;
  const y = pinned > 0 ? top - 0.6 * em : pinned < 0 ? bottom - 0.7 * em : frame.y(dot.y);
  return { dot, x, y, pinned, pass: false };
}

export function markSize({ em }: Box, dots: number): number {
  return em * (dots > PACKED ? 0.16 : dots > CROWDED ? 0.24 : 0.36);
}
