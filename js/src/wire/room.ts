// Written by js/wire_types.py from modernart_widget/wire. Do not edit.

import type { ExperimentSnapshot } from "./classroom";
import type { LiveState } from "./live";
import type { Phrase, Reply } from "./messages";
import type { LogLine, Rules, Rung, TableSnapshot } from "./table";

/** A person at a table. In `left` seconds a harmless move is made for them, as it was `misses` times. */
export interface Presence {
  seat: number;
  away: boolean;
  stoodIn: boolean;
  misses: number;
  left?: number | null;
}

/** A settlement waits for these seats, for `left` seconds at most. That is null in a pause. */
export interface Reading {
  seats: number[];
  left?: number | null;
}

/** The table that a client plays at, or watches. */
export interface AtTable {
  number: number;
  snapshot: TableSnapshot;
  people: Presence[];
  reading?: Reading | null;
}

/** One table in a list. Bots have the seats in `free`, and one artist has had `played` cards at most. */
export interface Progress {
  number: number;
  names: string[];
  free: number[];
  away: number[];
  round: number;
  played: number;
  sold: number;
  over: boolean;
}

/** A seat of a finished table. Its peers held the same cards; without `sameDeal`, they sat at its table.

`place` is among the `peers`, itself included, and `lead` is its money less their mean. */
export interface Placing {
  name: string;
  table: number;
  seat: number;
  bot: boolean;
  money: number;
  place: number;
  peers: number;
  lead: number;
}

/** One auction type across all tables, by the painting. `paid` is what the settled ones were worth. */
export interface Prices {
  auction: "open" | "once-around" | "sealed" | "fixed-price" | "double";
  lots: number;
  mean: number;
  latest: number[];
  settledMean?: number | null;
  paid?: number | null;
}

/** `bots` is a level, or null for bots from a cell. */
export interface Setup {
  rules: Rules;
  seats?: number | null;
  sameDeal: boolean;
  bots?: string | null;
  pace: number;
  moveTime: number;
}

/** A device gets a few of the `tables`, or none while it plays, and the `standings` that concern it. */
export interface MatchState {
  id: number;
  stage: "over" | "ready" | "running";
  setup: Setup;
  paused: boolean;
  hints: boolean;
  tableCount: number;
  tables: Progress[];
  standings: Placing[];
}

export interface Me {
  name: string;
  table?: number | null;
  seat?: number | null;
  canDownload: boolean;
}

/** A device asks for the seat of `name`. It shows the `number`, so that the host can tell which it is. */
export interface Claimed {
  name: string;
  number: string;
}

/** A device's. Until it has joined it has no `me`, and learns nothing of the others.

`names` are the latest of the `count` who have come. `parted` says why it has no seat, if it had or asked.
`experiment_due` says that an experiment is waiting to be started, or for its code. */
export interface RoomSnapshot {
  kind: "room";
  title: string;
  locked: boolean;
  me?: Me | null;
  claim?: Claimed | null;
  parted?: "denied" | "moved" | "removed" | null;
  count: number;
  names: string[];
  match?: MatchState | null;
  table?: AtTable | null;
  experiment?: ExperimentSnapshot | null;
  experimentDue: boolean;
  language?: string | null;
  watched: boolean;
  error?: string | null;
  followed?: string | null;
}

/** Who is `gone` has been away for long, and gets no seat when a match starts. */
export interface Member {
  id: number;
  name: string;
  away: boolean;
  table?: number | null;
  gone: boolean;
}

/** How to get in. `qr` is the link's code, as rows of 0 and 1 with no margin.

`others` are the links by this machine's other addresses. `visited` says that a device has found the page.
`notice` says what keeps the players out, and what to do about it. */
export interface Door {
  link: string;
  qr: string[];
  reach: "hub" | "lan" | "local" | "public";
  others: string[];
  visited: boolean;
  notice?: Phrase | null;
}

/** A bot from a cell has failed `count` times. If it is `retired`, one of ours plays its seats. */
export interface BotFault {
  bot: string;
  report: string;
  count: number;
  retired: boolean;
}

/** The host's, which a whole class may be looking at. It has a `match`, a `live` experiment, or neither.

`busy` says that another is running. */
export interface ProjectorSnapshot {
  kind: "projector";
  title: string;
  door: Door;
  locked: boolean;
  members: Member[];
  claims: Claimed[];
  match?: MatchState | null;
  busy: boolean;
  prices: Prices[];
  table?: AtTable | null;
  faults: BotFault[];
  trouble?: Phrase | null;
  closed: boolean;
  live?: LiveState | null;
  rung?: Rung | null;
  language?: string | null;
  watched: boolean;
  error?: string | null;
  followed?: string | null;
}

/** One message to a screen, at the room's time `now`. What is missing is as it was. */
export interface Frame {
  now: number;
  snapshot?: RoomSnapshot | ProjectorSnapshot | null;
  pastLog?: LogLine[] | null;
  reply?: Reply | null;
}

/** The reply to a download. */
export interface GameFile {
  name: string;
  text: string;
}

/** The reply to a look: the moves as in a saved game, but another seat's closed fist as a pass.

`revealed` are the cards turned up from the mystery hand. */
export interface Seen {
  token: string;
  seat: number;
  rules: Rules;
  players: string[];
  hand: string[];
  revealed: string[];
  moves: ((number | string)[])[];
}

/** A socket's first message. The device draws its `key` once, and keeps it: it is the right to a seat.

Every later message is an intent, with an `id` and the room's time `at` which it was sent. */
export interface Hello {
  key: string;
}

export type Intent =
  | { type: "sight"; visible: boolean; }
  | { type: "language"; language?: string | null; }
  | { type: "dismiss-error"; }
  | { type: "join"; name: string; }
  | { type: "claim"; name?: string | null; }
  | { type: "leave"; }
  | { type: "watch"; table?: number | null; }
  | { type: "take-seat"; table: number; seat: number; }
  | { type: "back"; }
  | { type: "look"; }
  | { type: "download"; }
  | { type: "rename"; member: number; name: string; }
  | { type: "remove"; member: number; }
  | { type: "hand-over"; number: string; allow: boolean; }
  | { type: "lock"; on: boolean; }
  | { type: "lan"; on: boolean; }
  | { type: "start"; match: number; }
  | { type: "new-match"; rules: Rules; bots: "easy" | "expert" | "hard" | "normal" | "tricky"; pace: number; moveTime: number; seats?: number | null; sameDeal?: boolean; hints?: boolean; after?: number | null; }
  | { type: "rematch"; match: number; rung?: boolean; }
  | { type: "show-current"; }
  | { type: "pause"; on: boolean; }
  | { type: "hints"; on: boolean; }
  | { type: "stop"; match: number; }
  | { type: "dismiss-trouble"; }
  | { type: "move"; seat: number; token: string; verb: "add" | "bid" | "buy" | "offer" | "pass" | "price" | "reveal"; card?: string | null; amount?: number | null; answers?: number | null; }
  | { type: "order"; seat: number; token: string; limit?: number | null; }
  | { type: "typing"; }
  | { type: "hint"; show: boolean; }
  | { type: "dismiss"; round: number; }
  | { type: "guide"; on: boolean; }
  | { type: "explained"; topic: "aim" | "column" | "double" | "end" | "fixed-price" | "mystery" | "once-around" | "open" | "payout" | "rank" | "sealed" | "turn" | "value"; }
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
