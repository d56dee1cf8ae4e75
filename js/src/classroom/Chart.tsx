import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Key } from "../kit/words";
import type { Dot, Treatment } from "../wire/classroom";
import { roundSteps } from "./amounts";
import { useText } from "./text";

const AXIS_DECIMALS = 6;
const CROWDED = 80;

export type Point = [number, number];

interface Props {
  format: Treatment["format"];
  market: "private" | "common" | "wallet" | "cost";
  dots: Dot[];
  curve?: Point[] | null;
  approximate?: boolean;
  /** Amounts that the axes must reach, so that they stand still when the curve appears. */
  reach?: Point[];
}

interface Box {
  width: number;
  height: number;
  em: number;
}

/** The chart is drawn in pixels, so that its text keeps its size at any width. */
function useBox(): [RefObject<HTMLDivElement | null>, Box] {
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

function axis(values: number[], from: number, to: number, count: number): [number[], (at: number) => number] {
  const least = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
  const most = values.reduce((a, b) => Math.max(a, b), values[0] ?? 1);
  const steps = roundSteps(least, most, count);
  const [low = 0, high = 1] = [steps[0], steps.at(-1)];
  return [steps, (at) => from + ((at - low) / (high - low)) * (to - from)];
}

/** A dot for a bid; a triangle, pointing to where the bid lies, for a bound. */
function mark(x: number, y: number, size: number, points: number): string {
  if (points) return `M${x} ${y - points * size * 1.3}l${size * 1.15} ${points * size * 2}h${-size * 2.3}z`;
  return `M${x - size} ${y}a${size} ${size} 0 1 0 ${2 * size} 0a${size} ${size} 0 1 0 ${-2 * size} 0`;
}

/** Bids against values or signals, and the equilibrium. */
export function Chart({ format, market, dots, curve, approximate, reach = [] }: Props): JSX.Element {
  const { t, short } = useText(AXIS_DECIMALS);
  const [element, { width, height, em }] = useBox();
  const points = [
    ...reach,
    ...(curve ?? []),
    ...dots.flatMap(({ x, y, theory }) => [
      [x, y],
      [x, theory ?? y],
    ]),
  ];
  const bottom = height - 3 * em;
  const [ySteps, y] = axis(
    points.map((point) => point[1] ?? 0),
    bottom,
    0.7 * em,
    Math.max(height / em / 3.5, 3),
  );
  const digits = Math.max(...ySteps.map((step) => short(step).length));
  const left = (2.2 + 0.6 * digits) * em;
  const right = width - Math.max(1.5, 0.3 * digits) * em;
  const [xSteps, x] = axis(
    points.map((point) => point[0] ?? 0),
    left,
    right,
    Math.max((right - left) / em / Math.max(4, 0.7 * digits), 3),
  );
  const same = [Math.max(xSteps[0] ?? 0, ySteps[0] ?? 0), Math.min(xSteps.at(-1) ?? 0, ySteps.at(-1) ?? 0)];
  const line = (through: Point[]): string => through.map(([a, b]) => `${x(a)},${y(b)}`).join(" ");
  const size = em * (dots.length > CROWDED ? 0.24 : 0.36);
  const beyond = format === "english" ? 1 : -1;
  const xLabel = t(`lab.column.${market}`);
  const yLabel = t(
    format === "english" || format === "posted-price" ? `lab.axis.${format}` : "lab.column.bid",
  );
  const early =
    format === "once-around" || (format === "english" && (market === "common" || market === "wallet"));
  const key: [boolean, string, Key, string][] = [
    [dots.some((dot) => dot.won && !dot.bound), "dot won", "lab.won", mark(8, 6, 4, 0)],
    [dots.some((dot) => dot.won === false && !dot.bound), "dot", "lab.lost", mark(8, 6, 4, 0)],
    [dots.some((dot) => dot.won == null && !dot.bound), "dot plain", "lab.column.bid", mark(8, 6, 4, 0)],
    [
      dots.some((dot) => dot.bound),
      beyond > 0 ? "dot won" : "dot",
      beyond > 0 ? "lab.key.above" : "lab.key.below",
      mark(8, 6, 4, beyond),
    ],
    [
      curve != null,
      "curve",
      early
        ? `lab.key.${format as "english" | "once-around"}`
        : approximate
          ? "lab.key.approximate"
          : "lab.key.theory",
      "M0 6h16",
    ],
    [early && dots.some((dot) => typeof dot.theory === "number"), "aim", "lab.key.aim", "M3 6h10"],
    [true, "same", `lab.key.${market}`, "M0 6h16"],
  ];
  return (
    <figure class="chart">
      <div class="plot" ref={element}>
        <svg role="img" aria-label={t("lab.chart", { count: dots.length, x: xLabel, y: yLabel })}>
          {ySteps.map((step) => (
            <g key={step} transform={`translate(0 ${y(step)})`}>
              <path class="grid" d={`M${left} 0H${right}`} />
              <text x={left - 0.5 * em} dy="0.35em" text-anchor="end">
                {short(step)}
              </text>
            </g>
          ))}
          {xSteps.map((step) => (
            <text key={step} x={x(step)} y={bottom + 1.35 * em} text-anchor="middle">
              {short(step)}
            </text>
          ))}
          <text class="label" x={(left + right) / 2} y={height - 0.3 * em} text-anchor="middle">
            {xLabel}
          </text>
          <text class="label" transform={`translate(${em} ${bottom / 2}) rotate(-90)`} text-anchor="middle">
            {yLabel}
          </text>
          {(same[0] ?? 0) < (same[1] ?? 0) && (
            <polyline class="same" points={line(same.map((at) => [at, at]))} />
          )}
          {curve && <polyline class="curve" points={line(curve)} pathLength={1} />}
          {dots.map((dot, index) => (
            <g key={index}>
              {typeof dot.theory === "number" && !dot.bound && (
                <path class="gap" d={`M${x(dot.x)} ${y(dot.y)}V${y(dot.theory)}`} />
              )}
              {typeof dot.theory === "number" && early && (
                <path class="aim" d={`M${x(dot.x) - size * 1.3} ${y(dot.theory)}h${size * 2.6}`} />
              )}
              <path
                class={dot.won ? "dot won" : dot.won == null && !dot.bound ? "dot plain" : "dot"}
                d={mark(x(dot.x), y(dot.y), size, dot.bound ? beyond : 0)}
              >
                {dot.name && <title>{dot.name}</title>}
              </path>
            </g>
          ))}
        </svg>
      </div>
      <ul class="key">
        {key.map(
          ([shown, look, label, path]) =>
            shown && (
              <li key={label}>
                <svg viewBox="0 0 16 12" aria-hidden="true">
                  <path class={look} d={path} />
                </svg>
                {t(label)}
              </li>
            ),
        )}
      </ul>
    </figure>
  );
}
