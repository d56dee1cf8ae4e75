// Written by js/wire_types.py from modernart_widget/wire. Do not edit.

import type { Phrase } from "./messages";

export interface Rules {
  edition: "blitz" | "classic";
  rounds: number;
  money: number;
  splitDouble?: boolean;
  mysteryHand?: boolean;
  auction?: "open" | "once-around" | "sealed" | "fixed-price" | "double" | null;
}

/** What a seat did, or is advised to do. */
export interface Action {
  kind: "add" | "bid" | "buy" | "fist" | "offer" | "pass" | "price" | "reveal";
  seat: number;
  card?: string | null;
  amount?: number | null;
}

export interface Payment {
  to?: number | null;
  amount: number;
}

/** `n` is its event's number, and `seat` the buyer. */
export interface Sale {
  n: number;
  cards: string[];
  auction: "open" | "once-around" | "sealed" | "fixed-price" | "double";
  auctioneer: number;
  seat: number;
  amount: number;
  paid: Payment[];
  fists?: number[] | null;
}

/** One of an action, a sale and the start of a round. `n` is its event's number. */
export interface LogLine {
  n: number;
  action?: Action | null;
  sale?: Sale | null;
  round?: number | null;
}

export interface Seat {
  name: string;
  cards: number;
  gallery: string[];
  last?: Action | null;
  money?: number | null;
  hand?: string[] | null;
}

export interface Column {
  played: number;
  rank?: number | null;
  pays: number;
  tiles: number[];
}

export interface Lot {
  cards: string[];
  auction: "open" | "once-around" | "sealed" | "fixed-price" | "double";
  auctioneer: number;
  highBid: number;
  highBidder?: number | null;
  price?: number | null;
  value: number;
  fist?: number | null;
}

export interface HandCard {
  card: string;
  playable: boolean;
  ends?: "fifth" | "last" | null;
}

export interface Standing {
  seat: number;
  place: number;
  money: number;
  selling: number;
  buying: number;
  collecting: number;
}

/** One seat's view. `order` has the seats as they are asked for the lot, or were for the sale. */
export interface Board {
  rules: Rules;
  deal: number[];
  round: number;
  seat?: number | null;
  toAct: number[];
  decision?: "add" | "bid" | "buy" | "offer" | "price" | "reveal" | null;
  seats: Seat[];
  artists: Column[];
  mystery?: number | null;
  lot?: Lot | null;
  sale?: Sale | null;
  order: number[];
  hand: HandCard[];
  unseen?: number[][] | null;
  log: LogLine[];
  final?: Standing[] | null;
}

export interface Rank {
  artist: number;
  played: number;
  tile: number;
  earlier: number;
  pays: number;
}

export interface Purchase {
  cards: string[];
  cost: number;
  paid: number;
}

/** `seat` played or revealed the `card` that ended the round. */
export interface Settlement {
  round: number;
  seat: number;
  card: string;
  fifth: boolean;
  ranking: Rank[];
  lots: Purchase[][];
}

/** A seat that the client plays. `limit` is its standing order, and 0 is "I'm out". */
export interface Person {
  seat: number;
  token: string;
  limit?: number | null;
  outbid?: number | null;
}

export interface SeatedBot {
  key: string;
  name: string;
}

export interface Countdown {
  call: number;
  run: number;
}

/** What the lot pays if its artist ends in this `place`, or with none unranked. */
export interface Outcome {
  place?: number | null;
  pays: number;
  percent: number;
}

/** `cards` are those in hand that the `action` means.

There are `outcomes` while a lot is on sale. `chances` has each artist's, of each place, in percent. */
export interface Hint {
  action: Phrase;
  reason: Phrase;
  cards: string[];
  outcomes: Outcome[];
  chances: number[][];
}

/** A seat's `move` after `at` moves, with the hint that it would have got. `price` is what stood then. */
export interface Misstep {
  at: number;
  round: number;
  lot: string[];
  price?: number | null;
  move: Action;
  hint: Hint;
  cost: number;
}

/** The next game that a result suggests. `level` is that of all its bots, unless they differ. */
export interface Rung {
  up: boolean;
  level?: string | null;
}

export interface Fault {
  seat: number;
  bot: string;
  report: string;
  timedOut: boolean;
  stillRunning: boolean;
  view: [string, string][];
}

export interface Options {
  pace: number;
  countdown?: number | null;
  paused: boolean;
  openHands: boolean;
  hints: boolean;
  guide: boolean;
  counting: boolean;
  shouting: boolean;
}

/** What the set-up screen offers: each level's styles, and names for bots. */
export interface Choices {
  levels: Record<string, string[]>;
  names: string[];
}

/** The question whether to keep the game that is about to be left, as `file`. */
export interface Leaving {
  round: number;
  moves: number;
  over: boolean;
  file: string;
  trouble?: Phrase | null;
}

/** The fields after `choices` are filled in for a manager only.

`can_undo` says that a person has moved, and `undoes` whose decision this screen may take back now. */
export interface TableSnapshot {
  kind: "table";
  epoch: number;
  board: Board;
  bots: (SeatedBot | null)[];
  people: Person[];
  curtain?: number | null;
  countdown?: Countdown | null;
  settlement?: Settlement | null;
  hint?: Hint | null;
  passesForYou: boolean;
  explained: ("aim" | "column" | "double" | "end" | "fixed-price" | "mystery" | "once-around" | "open" | "payout" | "rank" | "sealed" | "turn" | "value")[];
  offersGuide: boolean;
  options: Options;
  choices: Choices;
  fault?: Fault | null;
  printed: string;
  notices: Phrase[];
  leaving?: Leaving | null;
  reopened: boolean;
  canUndo: boolean;
  undoes?: number | null;
  offersClassic: boolean;
  hasReplay: boolean;
  rung?: Rung | null;
  language?: string | null;
  watched: boolean;
  error?: string | null;
  followed?: string | null;
}

/** A sale to jump to, `at` so many moves. */
export interface Bookmark {
  at: number;
  round: number;
  cards: string[];
  seat: number;
  amount: number;
}

export interface ReplaySnapshot {
  kind: "replay";
  board: Board;
  at: number;
  length: number;
  running: boolean;
  openHands: boolean;
  canLeave: boolean;
  sales: Bookmark[];
  misstep?: Misstep | null;
  notices: Phrase[];
  leaving?: Leaving | null;
  language?: string | null;
  watched: boolean;
  error?: string | null;
  followed?: string | null;
}

export interface Artist {
  id: string;
  name: string;
  colour: string;
  ink: string;
  emblem: string;
  paintings: Record<"open" | "once-around" | "sealed" | "fixed-price" | "double", string[]>;
}

/** Sent once. All 70 paintings are there, so they tell nothing about a hand. */
export interface Pictures {
  artists: Artist[];
  icons: Record<"open" | "once-around" | "sealed" | "fixed-price" | "double", string>;
}

/** The reply to a review. */
export interface Missteps {
  missteps: Misstep[];
}

/** A file, `modified` at so many seconds since 1970. If it has `damage`, nothing else is known. */
export interface SavedGame {
  file: string;
  modified: number;
  players?: string[];
  round?: number;
  rounds?: number;
  moves?: number;
  over?: boolean;
  damage?: Phrase | null;
}

/** The reply that lists the saved games. */
export interface Files {
  games: SavedGame[];
}

/** The reply to a save. */
export interface Saved {
  file: string;
}

/** `player` is as in `Reseat`. A user's own bot is named by the seat that it has now, in `keep`. */
export interface NewSeat {
  name: string;
  player?: string | null;
  keep?: number | null;
}

export type Intent =
  | { type: "sight"; visible: boolean; }
  | { type: "language"; language?: string | null; }
  | { type: "dismiss-error"; }
  | { type: "move"; seat: number; token: string; verb: "add" | "bid" | "buy" | "offer" | "pass" | "price" | "reveal"; card?: string | null; amount?: number | null; answers?: number | null; }
  | { type: "order"; seat: number; token: string; limit?: number | null; }
  | { type: "hammer"; seat: number; token: string; amount?: number | null; answers?: number | null; }
  | { type: "curtain"; seat: number; token: string; action: "lift" | "peek"; }
  | { type: "review"; seat: number; }
  | { type: "hide"; }
  | { type: "typing"; }
  | { type: "hint"; show: boolean; }
  | { type: "dismiss"; round: number; }
  | { type: "guide"; on: boolean; }
  | { type: "explained"; topic: "aim" | "column" | "double" | "end" | "fixed-price" | "mystery" | "once-around" | "open" | "payout" | "rank" | "sealed" | "turn" | "value"; }
  | { type: "pace"; seconds: number; }
  | { type: "countdown"; seconds?: number | null; }
  | { type: "switch"; name: "counting" | "openHands" | "paused" | "shouting"; on: boolean; }
  | { type: "undo"; epoch: number; seat: number; }
  | { type: "reseat"; seat: number; player?: string | null; }
  | { type: "fault"; action: "retry" | "view"; }
  | { type: "keep-edition"; }
  | { type: "dismiss-notice"; }
  | { type: "leave"; choice: "discard" | "keep" | "stay"; }
  | { type: "later"; file: string; take: boolean; }
  | { type: "files"; }
  | { type: "save"; name: string; replace?: boolean; }
  | { type: "open"; epoch: number; name: string; }
  | { type: "new-game"; epoch: number; seats: NewSeat[]; rules: Rules; }
  | { type: "again"; epoch: number; sameDeal?: boolean; classic?: boolean; rung?: boolean; }
  | { type: "look-back"; at: number; seat?: number | null; misstep?: boolean; }
  | { type: "show"; replay: boolean; }
  | { type: "go"; at: number; }
  | { type: "run"; running: boolean; }
  | { type: "eyes"; seat?: number | null; openHands?: boolean; }
  | { type: "play-on"; };
