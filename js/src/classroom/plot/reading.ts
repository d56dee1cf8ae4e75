import type { Dot, Treatment } from "../../wire/classroom";

/** What a chart's bids were made in. */
export interface Sale {
  format: Treatment["format"];
  market: Treatment["market"]["kind"];
  series?: Treatment["series"];
}

/** At a posted price, 0 is one of the two answers, and has its place on the axis. */
export function isPass({ format }: Sale, dot: Dot): boolean {
  return dot.y === 0 && !dot.bound && format !== "posted-price";
}

/** 1 if a bid that the clock did not reach lies above its bound, and −1 if below. */
export function beyond({ format, market }: Sale): number {
  return (format === "english") === (market === "cost") ? -1 : 1;
}

/** Whether the curve holds only until a rival has moved, so that each dot has a theory of its own. */
export function isEarly({ format, market }: Sale): boolean {
  return format === "once-around" || (format === "english" && (market === "common" || market === "wallet"));
}
