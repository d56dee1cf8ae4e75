import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Without } from "../kit/link";
import type { ExperimentSnapshot, Intent, Rule, Sale, Treatment } from "../wire/classroom";
import type { Intent as LiveIntent } from "../wire/live";
import { shortened, type Text } from "./text";

export type Move = Without<Intent | LiveIntent, "token">;

/** An amount that is probably mistyped, and what to do if it is meant. */
export interface Doubt {
  amount: number;
  onConfirm: () => void;
}

/** All that a sentence depends on. */
export interface Scene extends Text {
  snapshot: ExperimentSnapshot;
  terms: Treatment;
}

/** What every part of an experiment's screen needs. */
export interface Play extends Scene {
  /** Sends an intent for the phase on screen, and tells whether it was followed. */
  act: (intent: Move) => Promise<boolean>;
  /** Why the last intent or entry was not followed. */
  complaint: string;
  complain: (text: string) => void;
  doubt: (doubt: Doubt) => void;
  showRules: () => void;
}

export const PlayContext = createContext<Play | null>(null);

export function usePlay(): Play {
  const play = useContext(PlayContext);
  if (!play) throw new Error("Rendered outside an experiment");
  return play;
}

/** Hands in a bid for each unit wanted. Zeros are a pass. */
export function placeBid({ act, snapshot }: Play, amounts: number[]): void {
  const [amount] = amounts;
  if (snapshot.room) void act({ type: "place-bid", amounts });
  else void act(amount ? { type: "bid", amount } : { type: "pass" });
}

export function pass(play: Play): void {
  placeBid(play, Array(play.terms.demand).fill(0));
}

export function formatName({ t }: Text, { format, rule }: Treatment): string {
  if (rule?.threshold != null) return t("lab.format.optimal");
  return rule?.name || t(`lab.format.${format}`);
}

/** For a heading with little room. Only an instructor's name for a rule can be too long. */
export function briefName(text: Text, terms: Treatment): string {
  return terms.rule?.name ? shortened(formatName(text, terms)) : formatName(text, terms);
}

/** Whether the prizes have sizes, and are not each a copy of the painting. */
export function hasSizes(rule: Rule | null | undefined): boolean {
  return rule?.prizes.some((prize) => prize !== 1) ?? false;
}

/** Whether the lot is worth the same to all, so that a bidder's card is only a hint. */
export function isShared({ market }: Treatment): boolean {
  return market.kind === "common" || market.kind === "wallet";
}

export function isSequence({ format }: Treatment): boolean {
  return format === "sequential-first-price" || format === "sequential-second-price";
}

/** The highest of these bids, or the lowest of these offers. Passes do not count. */
export function bestBid({ market }: Treatment, bids: (number | null | undefined)[]): number | null {
  const made = bids.filter((bid): bid is number => Boolean(bid));
  return made.length > 0 ? (market.kind === "cost" ? Math.min : Math.max)(...made) : null;
}

export function isRobot({ snapshot }: Scene, sale: Pick<Sale, "seat">, seat: number): boolean {
  return snapshot.room ? (snapshot.room.sale?.robots.includes(seat) ?? false) : seat !== sale.seat;
}

/** An absent student's seat is a robot's. */
export function isOwn(scene: Scene, sale: Pick<Sale, "seat">, seat: number): boolean {
  return seat === sale.seat && !isRobot(scene, sale, seat);
}

export function bidderName(scene: Scene, sale: Pick<Sale, "seat">, seat: number): string {
  if (isOwn(scene, sale, seat)) return scene.t("lab.you");
  const number = scene.snapshot.room || seat < sale.seat ? seat + 1 : seat;
  return scene.t(isRobot(scene, sale, seat) ? "lab.robot" : "lab.bidder", { number });
}
