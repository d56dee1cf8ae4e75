import type { BaseScreen } from "../kit/context";
import type { Message } from "../kit/words";

export type Format =
  "english" | "dutch" | "first-price" | "second-price" | "all-pay" | "once-around" | "posted-price";

export interface Draws {
  low: number;
  high: number;
  /** The distribution's name, unless it is uniform. */
  law: string | null;
}

export type Market =
  | { kind: "private" | "wallet"; draws: Draws[] }
  | { kind: "common"; low: number; high: number; noise: number };

/** One treatment. */
export interface Terms {
  format: Format;
  rounds: number;
  bidders: number;
  reserve: number;
  price: number | null;
  decimals: number;
  step: number;
  market: Market;
}

export interface Entry {
  treatment: number;
  round: number;
  signal: number;
  /** 0 is a pass; null if the clock stopped first. */
  bid: number | null;
  won: boolean;
  price: number | null;
  value: number;
  profit: number;
}

export interface Clock {
  state: "ready" | "running" | "paused" | "stopped";
  tick: number;
  price: number;
  start: number;
  end: number;
  limit: number | null;
  wait: number;
}

export interface Sale {
  seat: number;
  signal: number;
  least: number;
  /** By seat, the robots' bids that are public by now. */
  bids: (number | null)[];
  clock: Clock | null;
  result: { winner: number | null; tied: boolean } | null;
}

export interface Dot {
  x: number;
  y: number;
  won: boolean;
  /** The clock stopped first, so the bid is known only to lie beyond `y`. */
  bound: boolean;
  theory?: number | null;
  name?: string;
}

export type Point = [number, number];

export interface Lesson {
  robots: string;
  dots: Dot[];
  curve: Point[] | null;
  profit: number;
  theoryProfit: number | null;
  expected: { own: number; theory: number } | null;
}

export interface ExperimentScreen extends BaseScreen {
  kind: "experiment";
  phase: "name" | "resume" | "rules" | "bid" | "result" | "debrief";
  token: number;
  name: string;
  parts: Terms[];
  part: number;
  round: number;
  ledger: Entry[];
  painting: string;
  sale: Sale | null;
  debrief: Lesson[] | null;
  file: string | null;
  notice: Message | null;
}

export interface Heading {
  key: string;
  format: Format;
  kind: Market["kind"];
  market: string;
  bidders: number;
  reserve: number;
  price: number | null;
  robots: string;
}

export interface ClassChart {
  key: string;
  dots: Dot[];
  range: number[];
  rounds: number;
  students: number;
  profit: number;
  ranking: { name: string; rounds: number; profit: number }[];
  revealed: boolean;
  curve: Point[] | null;
  /** Why classmates' bids cannot be matched. */
  obstacle: "open" | "common" | "few" | null;
  match: { auctions: number; revenue: number; efficient: number; theory: number | null } | null;
}

export interface LectureScreen extends BaseScreen {
  kind: "lecture";
  live: boolean;
  groups: Heading[];
  shown: ClassChart | null;
  names: boolean;
  problemCount: number;
  problems: string[];
  trouble: string | null;
}
