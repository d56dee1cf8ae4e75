// What is written on the card that only the student sees.
import type { Sale } from "../../wire/classroom";
import { hasSizes, type Scene } from "../play";
import { areUnlike, joined } from "./rules";

export function signalsOf({ snapshot }: Scene, sale: Sale): number[] {
  return snapshot.room?.sale?.signals ?? [sale.signal];
}

export function cardTitle({ t, terms }: Scene): string {
  return t(terms.demand > 1 ? "lab.card.several" : `lab.card.${terms.market.kind}`);
}

function meaning({ t, terms }: Scene, { signal, bids }: Sale): string {
  const { market, rule, drawn, demand } = terms;
  if (demand > 1) return t("lab.card.several.note");
  if (market.kind !== "common" && market.kind !== "wallet" && hasSizes(rule))
    return t("lab.card.prizes.note");
  if (market.kind !== "common") return t(`lab.card.${market.kind}.note`, { count: bids.length - 1 });
  if (drawn != null) return t("lab.card.drawn.note");
  const low = Math.max(market.low, signal - market.noise);
  return t("lab.card.common.note", { low, high: Math.min(market.high, signal + market.noise) });
}

/** What the student may conclude from their card. */
export function cardNote(scene: Scene, sale: Sale): string {
  const { t, terms, snapshot } = scene;
  const seat = snapshot.room && areUnlike(terms) && t("lab.card.seat", { number: sale.seat + 1 });
  return joined([meaning(scene, sale), seat]);
}
