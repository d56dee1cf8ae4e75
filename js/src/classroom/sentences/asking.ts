// What is said to a student who is to bid.
import type { Sale, Treatment } from "../../wire/classroom";
import { bestBid, isShared, type Scene } from "../play";
import { reserveRule } from "./rules";

export function wayOf({ format }: Treatment): "english" | "dutch" {
  return format === "english" ? "english" : "dutch";
}

export function standingBid({ t, terms }: Scene, bids: Sale["bids"]): string {
  const standing = bestBid(terms, bids);
  return standing ? t("lab.ask.standing", { standing }) : t("lab.ask.opening");
}

export function question(scene: Scene, sale: Sale): string {
  const { t, terms } = scene;
  if (terms.format !== "once-around") return t(`lab.ask.${terms.format}`, { price: terms.price });
  const count = sale.bids.length - 1 - sale.seat;
  return `${standingBid(scene, sale.bids)} ${count ? t("lab.ask.toCome", { count }) : t("lab.ask.last")}`;
}

/** What a bid stands to win or lose, so that nobody has to do sums. */
export function stakes(scene: Scene, sale: Sale, bid: number | null): string {
  const { t, signed, terms } = scene;
  const { format, market } = terms;
  if (!bid || terms.rule) return reserveRule(scene, terms);
  if (format.endsWith("second-price")) return t("lab.stakes.second", { bid });
  if (format === "uniform-price" || format === "vickrey") return t("lab.stakes.losing", { bid });
  const profit = signed(market.kind === "cost" ? bid - sale.signal : sale.signal - bid);
  const win = isShared(terms) ? t("lab.stakes.blind", { bid }) : t("lab.stakes.win", { profit });
  return format === "all-pay" ? `${win} ${t("lab.stakes.lose", { profit: signed(-bid) })}` : win;
}

/** A limit of 0 is one that the clock never shows. */
export function limitNote({ t, terms }: Scene, limit: number): string {
  return limit ? t(`lab.limit.${wayOf(terms)}.set`, { limit }) : t("lab.limit.unreachable");
}
