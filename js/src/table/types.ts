// The snapshots that modernart_widget/widget/screen builds.
import type { BaseScreen } from "../kit/context";
import type { Message } from "../kit/words";

export const AUCTIONS = ["open", "once-around", "sealed", "fixed-price", "double"] as const;
export type Auction = (typeof AUCTIONS)[number];
export type Decision = "offer" | "add" | "bid" | "price" | "buy" | "reveal";
export type CardId = string;

export interface Rules {
  edition: "blitz" | "classic";
  split_double: boolean;
  mystery_hand: boolean;
  rounds: number;
  money: number;
  auction: Auction | null;
  deal: number[];
}

export interface Action {
  kind: Decision | "pass" | "fist";
  seat: number;
  card?: CardId;
  amount?: number;
}

export interface Sale {
  kind: "sold";
  cards: CardId[];
  auction: Auction;
  auctioneer: number;
  seat: number;
  amount: number;
  paid: { to: number | null; amount: number }[];
  fists: number[] | null;
}

export type LogLine = (Action | Sale | { kind: "round"; round: number }) & { n: number };

export interface Seat {
  name: string;
  cards: number;
  gallery: CardId[];
  last: Action | null;
  money: number | null;
  hand: CardId[] | null;
}

export interface Column {
  played: number;
  rank: number | null;
  pays: number;
  tiles: number[];
}

export interface Lot {
  cards: CardId[];
  auction: Auction;
  auctioneer: number;
  order: number[];
  highBid: number;
  highBidder: number | null;
  price: number | null;
  value: number;
  fist: number | null;
}

export interface HandCard {
  card: CardId;
  playable: boolean;
  ends: "fifth" | "last" | null;
}

export interface Standing {
  seat: number;
  place: number;
  money: number;
  selling: number;
  buying: number;
  collecting: number;
}

export interface Board {
  rules: Rules;
  round: number;
  seat: number | null;
  toAct: number[];
  decision: Decision | null;
  seats: Seat[];
  artists: Column[];
  mystery: number | null;
  lot: Lot | null;
  sale: (Sale & { n: number; order: number[] }) | null;
  hand: HandCard[];
  unseen: number[][] | null;
  /** The last lot's lines. */
  log: LogLine[];
  /** The lines before those, from the `_past_log` trait. */
  pastLog: LogLine[];
  final: Standing[] | null;
}

export interface Settlement {
  round: number;
  card: CardId;
  fifth: boolean;
  ranking: { artist: number; played: number; tile: number; earlier: number; pays: number }[];
  lots: { cards: CardId[]; cost: number; paid: number }[][];
}

export interface Person {
  seat: number;
  token: string;
  /** A standing order; 0 is "I'm out". */
  limit: number | null;
  outbid: number | null;
}

export interface Hint {
  move: Action | null;
  chances: number[][];
  payout: number;
  spread: number;
  limit: number | null;
}

export interface Misstep {
  at: number;
  round: number;
  lot: CardId[];
  move: Action;
  better: Action;
  cost: number;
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
  countdown: number | null;
  paused: boolean;
  openHands: boolean;
  hints: boolean;
  guide: boolean;
  counting: boolean;
  shouting: boolean;
}

export interface SeatedBot {
  key: string;
  name: string;
}

export interface TableScreen extends BaseScreen {
  kind: "table";
  epoch: number;
  board: Board;
  bots: (SeatedBot | null)[];
  people: Person[];
  curtain: number | null;
  countdown: { call: number; run: number } | null;
  settlement: Settlement | null;
  hint: Hint | null;
  fault: Fault | null;
  printed: string;
  canUndo: boolean;
  offersClassic: boolean;
  hasReplay: boolean;
  notice: Message | null;
  options: Options;
  choices: { levels: Record<string, string[]>; names: string[] };
}

export interface ReplayScreen extends BaseScreen {
  kind: "replay";
  board: Board;
  at: number;
  length: number;
  running: boolean;
  openHands: boolean;
  canLeave: boolean;
  sales: { at: number; round: number; cards: CardId[]; seat: number; amount: number }[];
}

export type Screen = TableScreen | ReplayScreen;
