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

/** Procurement: the lowest offer wins, and the `reserve` is the most that the buyer pays. */
export interface CostMarket {
  kind: "cost";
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

/** `units` are on sale, and a bidder wants `demand` of them.

`series` says what sets a chart's dots and curves apart: a bidder's first and later units, the sales of a
sequence, or the kinds of unlike bidders, in the order of their first seats. */
export interface Treatment {
  format: "all-pay" | "discriminatory" | "dutch" | "english" | "first-price" | "once-around" | "own" | "posted-price" | "second-price" | "sequential-first-price" | "sequential-second-price" | "uniform-price" | "vickrey";
  rounds: number;
  bidders: number;
  reserve: number;
  price?: number | null;
  decimals: number;
  step: number;
  market: PrivateMarket | WalletMarket | CostMarket | CommonMarket;
  rule?: Rule | null;
  drawn?: string | null;
  units: number;
  demand: number;
  series?: "sale" | "seat" | "unit" | null;
}

/** A line in the ledger: a round, or one `unit` or sale of it.

A null `bid` says that the clock stopped first, or that the student was `absent`. */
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
  unit: number;
  absent: boolean;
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

/** `tied` says that a lottery decided between the student's bid and another.

A format of the instructor's own, or one that sells several units at once, has `awards`, best bid first.
Of a large group they are only the first few and the student's. */
export interface Ending {
  winner?: number | null;
  tied: boolean;
  awards: Award[];
}

/** `bids` has, by seat, the rivals' bids that are public by now.

A bid above `doubtful`, or an offer below it, is likely to be mistyped. */
export interface Sale {
  seat: number;
  signal: number;
  least: number;
  bids: (number | null)[];
  clock?: PriceClock | null;
  result?: Ending | null;
  doubtful: number;
}

/** A bid on a chart. If the clock stopped first, `y` is only a `bound` on it. `won` may be unknown.

A manager can set it `aside` by its `id`. */
export interface Dot {
  x: number;
  y: number;
  bound: boolean;
  won?: boolean | null;
  theory?: number | null;
  name?: string | null;
  series?: number;
  id?: string | null;
  aside?: boolean;
}

export interface Expected {
  own: number;
  theory: number;
}

/** The debrief of one treatment. It has an equilibrium curve for each series, or none. */
export interface Findings {
  robots: string;
  dots: Dot[];
  curves: [number, number][][];
  profit: number;
  theoryProfit?: number | null;
  expected?: Expected | null;
  approximate: boolean;
}

/** A group's price clock, which each screen runs by itself. At tick n it shows `start` + n × `step`.

It has left `tick` behind by one for each `interval` of the seconds `elapsed` when this was sent, which
are negative while it is about to go. It ends at the `last` tick, and its dial at `end`. A click may
take `allowance` seconds to arrive, and so news of the rivals is that much behind the price. */
export interface GroupClock {
  state: "paused" | "ready" | "running";
  start: number;
  step: number;
  end: number;
  last: number;
  tick: number;
  interval: number;
  elapsed: number;
  allowance: number;
}

/** What a round in a room adds to a `Sale`.

`signals` has a value for each unit wanted. `own` are the student's bids in this sale, once they are in.
On a clock that is a limit or a click, and an empty list is a student who is in without either. `turn` is
the seat that is to bid in a once-around. `prices` are those of a sequence's finished sales, null if
unsold, and `bought_in` is the one that the student won, from 1. Robots bid in the seats `robots`: if the
student's own is among them, they were absent. */
export interface GroupSale {
  signals: number[];
  most: number;
  own?: number[] | null;
  turn?: number | null;
  prices: (number | null)[];
  boughtIn?: number | null;
  robots: number[];
  clock?: GroupClock | null;
}

export interface Standing {
  place: number;
  of: number;
}

/** `asked` says that the room waits for this student, to bid or to have read.

It goes on in `left` seconds at the latest. That is null if it is not known, and stands still in a pause.
There is a `standing` while the instructor shows the leaderboard. `allowance` is that of every clock. */
export interface InRoom {
  id: number;
  groups: "all" | "partners" | "strangers";
  paused: boolean;
  asked: boolean;
  left?: number | null;
  sale?: GroupSale | null;
  standing?: Standing | null;
  allowance: number;
}

/** `treatment` and `round` count from 1. Who has come to a `room` in mid-round is "late". */
export interface ExperimentSnapshot {
  kind: "experiment";
  phase: "bid" | "debrief" | "late" | "name" | "result" | "resume" | "rules";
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
  room?: InRoom | null;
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
  | { type: "dismiss-notice"; };
