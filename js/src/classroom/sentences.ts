import type { Draws, Entry, Sale, Treatment } from "../wire/classroom";
import { bidderName, type Play } from "./play";
import type { Text } from "./text";

function drawn({ t }: Text, { low, high, law }: Draws): string {
  return t(law ? "lab.draws.law" : "lab.draws.uniform", { low, high, law });
}

export function marketRules(text: Text, { market, bidders }: Treatment): string {
  const { t } = text;
  if (market.kind === "common") return t("lab.market.common", { ...market });
  const [own = "", ...others] = market.draws.map((draws) => drawn(text, draws));
  if (others.length === 0) return t(`lab.market.${market.kind}`, { draws: own, bidders });
  const list = others.map((draws, index) => `${t("lab.robot", { number: index + 1 })}: ${draws}`);
  return t("lab.market.unequal", { draws: own, others: list.join("; ") });
}

/** What the student may conclude from their card. */
export function cardNote({ t }: Text, { market, bidders }: Treatment, signal: number): string {
  if (market.kind !== "common") return t(`lab.card.${market.kind}.note`, { count: bidders - 1 });
  const low = Math.max(market.low, signal - market.noise);
  return t("lab.card.common.note", { low, high: Math.min(market.high, signal + market.noise) });
}

export function verdict(text: Text, sale: Sale, entry: Entry): string {
  const winner = sale.result?.winner ?? null;
  if (winner == null) return text.t("lab.result.unsold");
  const facts = { name: bidderName(text, sale, winner), price: entry.price };
  return text.t(entry.won ? "lab.result.won" : "lab.result.lost", facts);
}

/** The sum behind the profit, or why there is none. It never hints at the equilibrium. */
export function reckoning({ t, signed, terms }: Play, sale: Sale, entry: Entry): string {
  const { value, price, bid, profit } = entry;
  const shared = terms.market.kind !== "private";
  const sum = entry.won
    ? t(shared ? "lab.sum.shared" : "lab.sum.private", { value, price, profit: signed(profit) })
    : t(profit < 0 ? "lab.sum.forfeit" : "lab.sum.nothing", { bid });
  const worth = shared && !entry.won ? t("lab.sum.worth", { value }) : "";
  return [sale.result?.tied ? t("lab.result.tied") : "", sum, worth].filter(Boolean).join(" ");
}

/** What a screen reader hears. A running clock's price is left out: it would drown all else. */
export function announcement(play: Play): string {
  const { snapshot, terms, t } = play;
  const { sale, phase } = snapshot;
  const entry = snapshot.ledger.at(-1);
  if (phase === "debrief") return t("lab.say.debrief");
  if (phase === "rules") return `${t(`lab.format.${terms.format}`)}. ${t(`lab.rules.${terms.format}`)}`;
  if (!sale) return "";
  if (sale.result && entry) return `${verdict(play, sale, entry)}. ${reckoning(play, sale, entry)}`;
  if (sale.clock?.state === "paused") return t("lab.say.paused", { price: sale.clock.price });
  if (sale.clock && sale.clock.state !== "ready") {
    const gone = sale.bids.filter((bid) => bid != null);
    if (gone.length === 0) return t("lab.say.running");
    return t("lab.say.gone", { price: Math.max(...gone), count: terms.bidders - 1 - gone.length });
  }
  const round = t("lab.round", { round: snapshot.round, rounds: terms.rounds });
  return `${round}. ${t(`lab.card.${terms.market.kind}`)}: ${play.short(sale.signal)}. ${question(play, sale)}`;
}

export function question({ t, terms }: Play, sale: Sale): string {
  if (terms.format !== "once-around") return t(`lab.ask.${terms.format}`, { price: terms.price });
  const standing = Math.max(0, ...sale.bids.map((bid) => bid ?? 0));
  const count = terms.bidders - 1 - sale.seat;
  const before = standing ? t("lab.ask.standing", { standing }) : t("lab.ask.opening");
  return `${before} ${count ? t("lab.ask.toCome", { count }) : t("lab.ask.last")}`;
}
