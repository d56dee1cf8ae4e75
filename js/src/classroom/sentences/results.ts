// How a round ended, and the sum behind its profit.
import type { Key } from "../../kit/words";
import type { Entry, Rule, Sale, Treatment } from "../../wire/classroom";
import type { Outcome } from "../outcome";
import { bidderName, hasSizes, isShared, type Scene } from "../play";
import { joined } from "./rules";

function hasCopies({ units, demand }: Treatment): boolean {
  return units > 1 || demand > 1;
}

/** What the student's winnings are worth, or cost to supply, and so what changed hands. */
function account({ market }: Treatment, { won, profit }: Outcome): { worth: number; paid: number } {
  const worth = won.reduce((sum, { prize, value }) => sum + (prize ?? 1) * value, 0);
  return { worth, paid: Number((market.kind === "cost" ? worth + profit : worth - profit).toFixed(9)) };
}

function prizeVerdict({ t, size }: Scene, rule: Rule, { won }: Outcome): string {
  const prize = won.reduce((sum, entry) => sum + (entry.prize ?? 0), 0);
  if (hasSizes(rule)) return t(prize ? "lab.result.prize" : "lab.result.noPrize", { prize: size(prize) });
  if (won.length > 1) return t("lab.result.paintings", { count: won.length });
  return t(prize ? "lab.result.painting" : "lab.result.none");
}

export function verdict(scene: Scene, sale: Sale, outcome: Outcome): string {
  const { t, terms } = scene;
  const count = outcome.won.length;
  const winner = sale.result?.winner ?? null;
  if (outcome.absent) return t("lab.result.absent");
  if (terms.rule && sale.result?.awards.length === 0) return t("lab.result.void");
  if (terms.rule) return prizeVerdict(scene, terms.rule, outcome);
  if (hasCopies(terms))
    return t(count ? "lab.result.copies" : "lab.result.noCopy", {
      count,
      price: account(terms, outcome).paid,
    });
  if (winner == null) return t("lab.result.unsold");
  const facts = { name: bidderName(scene, sale, winner), price: outcome.entry.price };
  return t(count ? "lab.result.won" : "lab.result.lost", facts);
}

function priceSum({ t, signed, terms }: Scene, outcome: Outcome): string {
  const { entry, won, profit } = outcome;
  const { worth, paid } = account(terms, outcome);
  const outrun = terms.price != null && entry.bid;
  if (won.length === 0)
    return joined([
      outrun ? t("lab.sum.outrun") : "",
      t(profit < 0 ? "lab.sum.forfeit" : "lab.sum.nothing", { bid: entry.bid }),
    ]);
  const key: Key =
    won.length > 1 ? "lab.sum.several" : isShared(terms) ? "lab.sum.shared" : "lab.sum.private";
  return t(key, { value: worth, price: paid, profit: signed(profit) });
}

function worthOf({ t, terms, money, size }: Scene, { value, prize }: Entry): string {
  const worth = t(isShared(terms) ? "lab.sum.value.shared" : "lab.sum.value.private", {
    value: money(value),
  });
  return hasSizes(terms.rule) ? t("lab.sum.times", { worth, prize: size(prize ?? 0) }) : worth;
}

function prizeSum(scene: Scene, outcome: Outcome): string {
  const { t, terms, payment, signed } = scene;
  const { entry, won, profit } = outcome;
  const { worth: total, paid } = account(terms, outcome);
  const amount = payment(Math.abs(paid));
  if (won.length === 0)
    return t(profit < 0 ? "lab.sum.charged" : profit > 0 ? "lab.sum.rewarded" : "lab.sum.nothing", {
      amount,
    });
  const worth =
    won.length > 1 ? t("lab.sum.value.several", { value: payment(total) }) : worthOf(scene, entry);
  return t(paid < 0 ? "lab.sum.plus" : "lab.sum.less", { worth, amount, profit: signed(profit) });
}

/** The sum behind the profit, or why there is none. It never hints at the equilibrium. */
export function reckoning(scene: Scene, sale: Sale, outcome: Outcome): string {
  const { t, terms } = scene;
  const { entry, won, absent } = outcome;
  const worth = isShared(terms) && won.length === 0 && t("lab.sum.worth", { value: entry.value });
  if (absent) return joined([t("lab.sum.absent"), worth]);
  return joined([
    sale.result?.tied && t("lab.result.tied"),
    (terms.rule ? prizeSum : priceSum)(scene, outcome),
    worth,
  ]);
}

export function nextLabel({ t, snapshot, terms }: Scene): string {
  if (snapshot.round < terms.rounds) return t("lab.next");
  return t(snapshot.treatment === snapshot.treatments.length ? "lab.next.debrief" : "lab.next.part");
}
