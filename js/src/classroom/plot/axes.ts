import type { Dot } from "../../wire/classroom";
import { roundSteps } from "../amounts";

/** Fewer bids than this say nothing about where the class is. */
const A_CLASS = 4;
/** Values are heavy-tailed if, of at least `A_SAMPLE`, the top is this many times the median. */
const HEAVY = 20;
const A_SAMPLE = 8;

export type Point = [number, number];
export type Span = [low: number, high: number];

/** What the axes must show. With a `knee` they are logarithmic above it, and still have a place for 0. */
export interface Extent {
  x: Span;
  y: Span;
  knee: number | null;
}

export interface Axis {
  steps: number[];
  low: number;
  high: number;
  /** 0 at `low`, and 1 at `high`. */
  share: (amount: number) => number;
}

function sorted(amounts: number[]): number[] {
  return amounts.sort((a, b) => a - b);
}

function ends(amounts: number[]): Span {
  const all = sorted(amounts);
  return [all[0] ?? 0, all.at(-1) ?? 1];
}

/** Rounds towards the median, so that one stray bid among a few is no quartile. */
function quartiles(all: number[]): Span {
  const outer = Math.ceil((all.length - 1) / 4);
  return [all[outer] ?? 0, all.at(-1 - outer) ?? 0];
}

function widened([low, high]: Span, times: number): Span {
  const margin = times * (high - low);
  return [low - margin, high + margin];
}

/** The bids that lie near the `expected` amounts, or within Tukey's fences around the middle half of the class. */
function ordinary(bids: number[], expected: Span): number[] {
  const near = widened(expected, 0.5);
  const fences = bids.length < A_CLASS ? near : widened(quartiles(sorted(bids)), 1.5);
  return bids.filter((bid) => bid >= Math.min(near[0], fences[0]) && bid <= Math.max(near[1], fences[1]));
}

function kneeOf(signals: number[], [low, high]: Span): number | null {
  const [lower] = quartiles(sorted(signals));
  const median = signals[signals.length >> 1] ?? 0;
  const isHeavy = signals.length >= A_SAMPLE && low >= 0 && lower > 0 && high > HEAVY * median;
  return isHeavy ? 10 ** Math.floor(Math.log10(lower)) : null;
}

/** Covers every signal, the theory and the `fixed` points, but no stray bid, no pass and nothing set aside. */
export function extent(dots: Dot[], fixed: Point[], isPass: (dot: Dot) => boolean): Extent {
  const counted = dots.filter((dot) => !dot.aside);
  const signals = counted.map((dot) => dot.x);
  const x = ends([...signals, ...fixed.map(([at]) => at)]);
  const theory = [...fixed.map(([, at]) => at), ...counted.flatMap((dot) => dot.theory ?? [])];
  const bids = counted.filter((dot) => !isPass(dot)).map((dot) => dot.y);
  const shown = [...theory, ...ordinary(bids, ends([...x, ...theory]))];
  return { x, y: shown.length > 0 ? ends(shown) : x, knee: kneeOf(signals, x) };
}

/** 0, and then 1, 2, 5, 10 and so on from the knee: or only powers of ten, if those would be over `count`. */
function logSteps([low, high]: Span, knee: number, count: number): number[] {
  const decades = Math.max(Math.ceil(Math.log10(high / knee)), 1);
  const every = Math.ceil(decades / count);
  const digits = 3 * decades <= 1.5 * count ? [1, 2, 5] : [1];
  const powers = Array.from({ length: decades + 2 }, (_, index) => knee * 10 ** (index * every));
  const steps = [0, ...powers.flatMap((power) => digits.map((digit) => digit * power))];
  const first = Math.max(
    steps.findLastIndex((step) => step <= low),
    0,
  );
  const last = steps.findIndex((step) => step >= high);
  return steps.slice(first, Math.max(last, first + 1) + 1);
}

/** Covers the span in about `count` round steps. */
export function axis(span: Span, count: number, knee: number | null = null): Axis {
  const steps = knee == null ? roundSteps(...span, count) : logSteps(span, knee, count);
  const [low = 0, high = 1] = [steps[0], steps.at(-1)];
  const bend = (amount: number): number => (knee == null ? amount : Math.asinh(amount / knee));
  return { steps, low, high, share: (amount) => (bend(amount) - bend(low)) / (bend(high) - bend(low)) };
}
