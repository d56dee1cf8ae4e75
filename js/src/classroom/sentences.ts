import type { Draws, Entry, Rule, Sale, Treatment } from "../wire/classroom";
import { bidderName, formatName, hasSizes, type Play } from "./play";
import type { Text } from "./text";

function howDrawn({ t }: Text, { low, high, law }: Draws): string {
  return t(law ? "lab.draws.law" : "lab.draws.uniform", { low, high, law });
}

function prizeRules({ t, size, language }: Text, rule: Rule): string {
  const count = rule.prizes.length;
  if (rule.threshold != null) return t("lab.rules.optimal", { threshold: rule.threshold });
  if (!hasSizes(rule)) return t("lab.rules.copies", { count });
  return t("lab.rules.prizes", {
    count,
    prizes: new Intl.ListFormat(language).format(rule.prizes.map(size)),
  });
}

export function reserveRule({ t }: Text, { reserve, price, rule }: Treatment): string {
  return reserve > 0 && price == null ? t(rule ? "lab.rules.floor" : "lab.rules.reserve", { reserve }) : "";
}

export function saleRules(text: Text, terms: Treatment): string {
  const { t } = text;
  const { format, rule, reserve } = terms;
  const standIn = reserve > 0 && rule?.threshold == null && t("lab.rules.standIn", { reserve });
  const own = rule ? [prizeRules(text, rule), t("lab.rules.pass"), standIn] : [];
  const unsaid = rule && !rule.description && rule.threshold == null && t("lab.rules.undescribed");
  return [t(`lab.rules.${format}`), ...own, reserveRule(text, terms), unsaid].filter(Boolean).join(" ");
}

export function marketRules(text: Text, terms: Treatment): string {
  const { t } = text;
  const { market, bidders } = terms;
  if (terms.drawn != null) {
    if (market.kind === "common") return t("lab.market.drawn.common", { ...market });
    return t("lab.market.drawn.private", { ...market.draws[0] });
  }
  if (market.kind === "common") return t("lab.market.common", { ...market });
  const [own = "", ...others] = market.draws.map((draws) => howDrawn(text, draws));
  if (others.length === 0) return t(`lab.market.${market.kind}`, { draws: own, bidders });
  const list = others.map((draws, index) => `${t("lab.robot", { number: index + 1 })}: ${draws}`);
  return t("lab.market.unequal", { draws: own, others: list.join("; ") });
}

/** What the student may conclude from their card. */
export function cardNote({ t }: Text, { market, bidders, rule, drawn }: Treatment, signal: number): string {
  if (market.kind === "private" && hasSizes(rule)) return t("lab.card.prizes.note");
  if (market.kind !== "common") return t(`lab.card.${market.kind}.note`, { count: bidders - 1 });
  if (drawn != null) return t("lab.card.drawn.note");
  const low = Math.max(market.low, signal - market.noise);
  return t("lab.card.common.note", { low, high: Math.min(market.high, signal + market.noise) });
}

function prizeVerdict({ t, size }: Text, rule: Rule, prize: number): string {
  if (!hasSizes(rule)) return t(prize ? "lab.result.painting" : "lab.result.none");
  return t(prize ? "lab.result.prize" : "lab.result.noPrize", { prize: size(prize) });
}

export function verdict(text: Play, sale: Sale, entry: Entry): string {
  if (text.terms.rule) return prizeVerdict(text, text.terms.rule, entry.prize ?? 0);
  const winner = sale.result?.winner ?? null;
  if (winner == null) return text.t("lab.result.unsold");
  const facts = { name: bidderName(text, sale, winner), price: entry.price };
  return text.t(entry.won ? "lab.result.won" : "lab.result.lost", facts);
}

function priceSum({ t, signed }: Text, { won, value, price, bid, profit }: Entry, shared: boolean): string {
  if (!won) return t(profit < 0 ? "lab.sum.forfeit" : "lab.sum.nothing", { bid });
  return t(shared ? "lab.sum.shared" : "lab.sum.private", { value, price, profit: signed(profit) });
}

function prizeSum(play: Play, { prize, payment, value, profit }: Entry, shared: boolean): string {
  const { t } = play;
  const paid = payment ?? 0;
  const amount = play.payment(Math.abs(paid));
  if (!prize)
    return t(paid > 0 ? "lab.sum.charged" : paid < 0 ? "lab.sum.rewarded" : "lab.sum.nothing", { amount });
  const one = t(shared ? "lab.sum.value.shared" : "lab.sum.value.private", { value: play.money(value) });
  const worth = hasSizes(play.terms.rule) ? t("lab.sum.times", { worth: one, prize: play.size(prize) }) : one;
  return t(paid < 0 ? "lab.sum.plus" : "lab.sum.less", { worth, amount, profit: play.signed(profit) });
}

/** The sum behind the profit, or why there is none. It never hints at the equilibrium. */
export function reckoning(play: Play, sale: Sale, entry: Entry): string {
  const { t, terms } = play;
  const shared = terms.market.kind !== "private";
  const sum = (terms.rule ? prizeSum : priceSum)(play, entry, shared);
  const worth = shared && !entry.won ? t("lab.sum.worth", { value: entry.value }) : "";
  return [sale.result?.tied ? t("lab.result.tied") : "", sum, worth].filter(Boolean).join(" ");
}

/** What a screen reader hears. A running clock's price is left out: it would drown all else. */
export function announcement(play: Play): string {
  const { snapshot, terms, t } = play;
  const { sale, phase } = snapshot;
  const entry = snapshot.ledger.at(-1);
  if (phase === "debrief") return t("lab.say.debrief");
  if (phase === "rules")
    return `${formatName(play, terms)}. ${saleRules(play, terms)} ${terms.rule?.description ?? ""}`;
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
