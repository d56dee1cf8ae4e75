// Written by js/wire_types.py from modernart_widget/wire. Do not edit.

import type { Dot } from "./classroom";
import type { Phrase } from "./messages";

/** A format of the instructor's own has a `title`, and a `rule` that tells it from a namesake.

Bids with different theories have a heading each: by `unit` wanted, by `sale`, and by the first `seat` of
a kind of bidder. `live` ones were made in a room. */
export interface Heading {
  key: string;
  kind: "common" | "cost" | "private" | "wallet";
  format: "all-pay" | "discriminatory" | "dutch" | "english" | "first-price" | "once-around" | "own" | "posted-price" | "second-price" | "sequential-first-price" | "sequential-second-price" | "uniform-price" | "vickrey";
  market: string;
  bidders: number;
  reserve: number;
  price?: number | null;
  robots: string;
  live: boolean;
  units: number;
  title?: string | null;
  rule?: string;
  approximate?: boolean;
  unit?: number | null;
  sale?: number | null;
  seat?: number | null;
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
  obstacle?: "common" | "few" | "live" | "open" | "own" | "unlike" | null;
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
  awaited?: string | null;
  language?: string | null;
  watched: boolean;
  error?: string | null;
  followed?: string | null;
}

export type Intent =
  | { type: "sight"; visible: boolean; }
  | { type: "language"; language?: string | null; }
  | { type: "dismiss-error"; }
  | { type: "choose"; group: string; }
  | { type: "reveal"; on: boolean; }
  | { type: "names"; on: boolean; }
  | { type: "match"; on: boolean; }
  | { type: "set-aside"; dot: string; on: boolean; }
  | { type: "refresh"; };
