// Written by js/wire_types.py from modernart_widget/wire. Do not edit.

import type { Phrase } from "./messages";

/** `law` is the distribution's name, unless it is uniform. */
export interface Draws {
  low: number;
  high: number;
  law?: string | null;
}

export interface PrivateMarket {
  kind: "private";
  draws: Draws[];
}

export interface WalletMarket {
  kind: "wallet";
  draws: Draws[];
}

export interface CommonMarket {
  kind: "common";
  low: number;
  high: number;
  noise: number;
}

/** What one bid gets and pays. A `bid` of 0 is a pass. */
export interface Award {
  seat: number;
  bid: number;
  prize: number;
  payment: number;
}

/** A format of the instructor's own. Each of the `examples` is a made-up auction, best bid first. */
export interface Rule {
  name: string;
  description: string;
  prizes: number[];
  decimals: number;
  examples: Award[][];
  threshold?: number | null;
}

export interface Treatment {
  format: "all-pay" | "dutch" | "english" | "first-price" | "once-around" | "own" | "posted-price" | "second-price";
  rounds: number;
  bidders: number;
  reserve: number;
  price?: number | null;
  decimals: number;
  step: number;
  market: PrivateMarket | WalletMarket | CommonMarket;
  rule?: Rule | null;
  drawn?: string | null;
}

/** A round in the ledger. A `bid` of 0 is a pass, and null says that the clock stopped first. */
export interface Entry {
  treatment: number;
  round: number;
  signal: number;
  bid?: number | null;
  won: boolean;
  price?: number | null;
  value: number;
  profit: number;
  prize?: number | null;
  payment?: number | null;
}

export interface PriceClock {
  state: "paused" | "ready" | "running" | "stopped";
  tick: number;
  price: number;
  start: number;
  end: number;
  limit?: number | null;
  wait: number;
}

/** `awards` has every bidder's, best bid first, if the format is the instructor's own. */
export interface Ending {
  winner?: number | null;
  tied: boolean;
  awards: Award[];
}

/** `bids` has, by seat, the robots' bids that are public by now. */
export interface Sale {
  seat: number;
  signal: number;
  least: number;
  bids: (number | null)[];
  clock?: PriceClock | null;
  result?: Ending | null;
}

/** A bid on a chart. If the clock stopped first, `y` is only a `bound` on it. `won` may be unknown. */
export interface Dot {
  x: number;
  y: number;
  bound: boolean;
  won?: boolean | null;
  theory?: number | null;
  name?: string | null;
}

export interface Expected {
  own: number;
  theory: number;
}

/** The debrief of one treatment. */
export interface Findings {
  robots: string;
  dots: Dot[];
  curve?: [number, number][] | null;
  profit: number;
  theoryProfit?: number | null;
  expected?: Expected | null;
  approximate: boolean;
}

/** `treatment` and `round` count from 1. */
export interface ExperimentSnapshot {
  kind: "experiment";
  phase: "bid" | "debrief" | "name" | "result" | "resume" | "rules";
  token: number;
  name: string;
  treatments: Treatment[];
  treatment: number;
  round: number;
  ledger: Entry[];
  painting: string;
  sale?: Sale | null;
  debrief?: Findings[] | null;
  file?: string | null;
  notice?: Phrase | null;
  language?: string | null;
  watched: boolean;
  error?: string | null;
  followed?: string | null;
}

/** The reply that holds the results file. */
export interface Download {
  name: string;
  text: string;
}

/** A format of the instructor's own has a `title`, and a `rule` that tells it from a namesake. */
export interface Heading {
  key: string;
  kind: "common" | "cost" | "private" | "wallet";
  format: "all-pay" | "dutch" | "english" | "first-price" | "once-around" | "own" | "posted-price" | "second-price";
  market: string;
  bidders: number;
  reserve: number;
  price?: number | null;
  robots: string;
  title?: string | null;
  rule?: string;
  approximate?: boolean;
}

export interface Earnings {
  name: string;
  rounds: number;
  profit: number;
}

export interface Matches {
  auctions: number;
  revenue: number;
  efficient: number;
  theory?: number | null;
}

/** `obstacle` says why classmates' bids cannot be matched. */
export interface ClassChart {
  key: string;
  dots: Dot[];
  range: number[];
  rounds: number;
  students: number;
  profit?: number | null;
  ranking: Earnings[];
  revealed: boolean;
  curve?: [number, number][] | null;
  obstacle?: "common" | "few" | "open" | "own" | "unlike" | null;
  match?: Matches | null;
}

export interface LectureSnapshot {
  kind: "lecture";
  live: boolean;
  groups: Heading[];
  shown?: ClassChart | null;
  names: boolean;
  problemCount: number;
  notes: Phrase[];
  cause?: Phrase | null;
  language?: string | null;
  watched: boolean;
  error?: string | null;
  followed?: string | null;
}

export type Intent =
  | { type: "sight"; visible: boolean; }
  | { type: "language"; language?: string | null; }
  | { type: "dismiss-error"; }
  | { type: "name"; token: number; name: string; }
  | { type: "next"; token: number; }
  | { type: "back"; token: number; }
  | { type: "bid"; token: number; amount?: number | null; }
  | { type: "pass"; token: number; }
  | { type: "run"; token: number; amount?: number | null; }
  | { type: "pause"; token: number; }
  | { type: "seen"; token: number; tick: number; stopped?: boolean; }
  | { type: "stop"; token: number; tick: number; }
  | { type: "download"; }
  | { type: "dismiss-notice"; }
  | { type: "choose"; group: string; }
  | { type: "reveal"; on: boolean; }
  | { type: "names"; on: boolean; }
  | { type: "match"; on: boolean; }
  | { type: "refresh"; };
