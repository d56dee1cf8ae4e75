// Written by js/wire_types.py from modernart_widget/wire. Do not edit.

import type { Dot, Treatment } from "./classroom";

/** A mean, with its 95% interval if there are enough auctions for one. */
export interface Interval {
  mean: number;
  low?: number | null;
  high?: number | null;
}

/** Of the `wins` by students, `losses` lost money. All else is a mean.

`value`, `price`, `profit` and `winning_signal` are over those wins, and `signal` is over all who bid in
those auctions. */
export interface Curse {
  wins: number;
  losses: number;
  value: number;
  signal: number;
  winningSignal: number;
  price: number;
  profit: Interval;
}

/** What the equilibrium gives in the long run. `profit` is the winner's. */
export interface Theory {
  revenue: number;
  efficiency: number;
  profit: number;
}

/** One treatment so far. In procurement the `revenue` is what the buyer pays.

`efficiency` is the share of auctions won by those who value the lot most; a common value has none.
`theory` is null until it is `revealed`, or if none is known. Of all `seats` in these auctions, robots bid
in `robot_seats`, `absences` of them for a silent student. */
export interface Summary {
  rounds: number;
  auctions: number;
  seats: number;
  robotSeats: number;
  absences: number;
  revenue?: Interval | null;
  efficiency?: Interval | null;
  curse?: Curse | null;
  revealed: boolean;
  approximate: boolean;
  theory?: Theory | null;
}

/** The students' bids in one treatment: all `count` of them, or a sample with those that stand out.

`curves` has the equilibrium for each series, once it is revealed. The axes are to `reach` these points
from the start, so that they stand still then. */
export interface Scatter {
  treatment: number;
  dots: Dot[];
  count: number;
  curves: [number, number][][];
  reach: [number, number][];
}

export interface Leader {
  name: string;
  place: number;
  rounds: number;
  profit: number;
}

/** Of the `students` in this phase, `answered` have bid or read. Of the `groups`, `finished` have ended.

`clocks` of them have a clock running. The phase ends in `left` seconds at the latest, if that is known. */
export interface Turnout {
  students: number;
  answered: number;
  groups: number;
  finished: number;
  clocks: number;
  left?: number | null;
}

/** `treatment` and `round` count from 1. `leaders` is null unless the instructor has asked for them.

`fault` is the report on the instructor's rule or robot, if one has failed. */
export interface LiveState {
  id: number;
  stage: "over" | "ready" | "running";
  phase: "bid" | "result" | "rules";
  token: number;
  paused: boolean;
  groups: "all" | "partners" | "strangers";
  bidTime: number;
  treatments: Treatment[];
  treatment: number;
  round: number;
  turnout: Turnout;
  summaries: Summary[];
  scatter: Scatter;
  leaders?: Leader[] | null;
  fault?: string | null;
}

export type Intent =
  | { type: "sight"; visible: boolean; }
  | { type: "language"; language?: string | null; }
  | { type: "dismiss-error"; }
  | { type: "ready"; token: number; }
  | { type: "place-bid"; token: number; amounts: number[]; }
  | { type: "enter"; token: number; limit?: number | null; }
  | { type: "stop-clock"; token: number; tick: number; }
  | { type: "answer"; token: number; amounts?: number[] | null; dropouts?: number | null; }
  | { type: "download-results"; }
  | { type: "steer"; action: "close" | "more-time" | "pause" | "resume" | "skip" | "start" | "stop"; token: number; }
  | { type: "show-treatment"; treatment?: number | null; }
  | { type: "show-theory"; treatment: number; on: boolean; }
  | { type: "show-leaders"; on: boolean; }
  | { type: "set-aside"; dot: string; on: boolean; };
