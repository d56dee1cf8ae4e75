// The rules in plain words.
import type { Draws, InRoom, Rule, Treatment } from "../../wire/classroom";
import { hasSizes, type Scene } from "../play";
import type { Text } from "../text";

const SEVERAL_UNITS = /^(uniform-price|discriminatory|vickrey|sequential-)/;

export function joined(sentences: (string | false | null | undefined)[]): string {
  return sentences.filter(Boolean).join(" ");
}

function howDrawn({ t }: Text, { low, high, law }: Draws): string {
  return t(law ? "lab.draws.law" : "lab.draws.uniform", { low, high, law });
}

export function areUnlike({ market }: Treatment): boolean {
  return market.kind !== "common" && market.draws.length > 1;
}

function prizeRules({ t, size, language }: Text, rule: Rule, seatIsOpen: boolean): string {
  const { threshold, prizes } = rule;
  const count = prizes.length;
  if (threshold != null)
    return joined([t("lab.rules.optimal"), !seatIsOpen && t("lab.rules.threshold", { threshold })]);
  if (!hasSizes(rule)) return t("lab.rules.copies", { count });
  return t("lab.rules.prizes", { count, prizes: new Intl.ListFormat(language).format(prizes.map(size)) });
}

export function reserveRule({ t }: Text, { reserve, price, rule }: Treatment): string {
  return reserve > 0 && price == null ? t(rule ? "lab.rules.floor" : "lab.rules.reserve", { reserve }) : "";
}

/** How a clock works that is not the student's alone. */
export function clockRules({ t, size, snapshot: { room }, terms }: Scene): string {
  if (!room || (terms.format !== "english" && terms.format !== "dutch")) return "";
  return joined([t("lab.rules.clock.text"), t("lab.rules.allowance", { seconds: size(room.allowance) })]);
}

/** Who wins and what they pay. In a room, the reader may get any seat. */
export function formatRules(text: Text, terms: Treatment, inRoom: boolean): string {
  const { t } = text;
  const { format, rule, reserve, units, demand } = terms;
  const standIn = reserve > 0 && rule?.threshold == null && t("lab.rules.standIn", { reserve });
  return joined([
    SEVERAL_UNITS.test(format) && t("lab.rules.units", { count: units }),
    demand > 1 && t("lab.rules.demand", { count: demand }),
    t(rule && demand > 1 ? "lab.rules.sealed" : `lab.rules.${format}`),
    ...(rule ? [prizeRules(text, rule, inRoom && areUnlike(terms)), t("lab.rules.pass"), standIn] : []),
    reserveRule(text, terms),
  ]);
}

export function saleRules(scene: Scene): string {
  const { t, terms, snapshot } = scene;
  const { rule } = terms;
  return joined([
    formatRules(scene, terms, snapshot.room != null),
    rule && !rule.description && rule.threshold == null && t("lab.rules.undescribed"),
  ]);
}

/** In a room the student may get any seat, so each kind of bidder is named by its seats. */
function drawsBySeat({ t, language }: Text, draws: string[]): string {
  const seatsOf = (kind: string): string[] => draws.flatMap((it, seat) => (it === kind ? `${seat + 1}` : []));
  const name = (kind: string): string =>
    t("lab.bidders.numbered", {
      count: seatsOf(kind).length,
      numbers: new Intl.ListFormat(language).format(seatsOf(kind)),
    });
  return [...new Set(draws)].map((kind) => `${name(kind)}: ${kind}`).join("; ");
}

export function marketRules(scene: Scene): string {
  const { t, terms, snapshot } = scene;
  const { market, bidders, demand } = terms;
  if (terms.drawn != null) {
    if (market.kind === "common") return t("lab.market.drawn.common", { ...market });
    return t("lab.market.drawn.private", { ...market.draws[0] });
  }
  if (market.kind === "common") return t("lab.market.common", { ...market });
  const draws = market.draws.map((each) => howDrawn(scene, each));
  const [own = "", ...others] = draws;
  const several = demand > 1 && t("lab.market.demand");
  if (others.length === 0) return joined([t(`lab.market.${market.kind}`, { draws: own, bidders }), several]);
  if (snapshot.room) return joined([t("lab.market.seats", { seats: drawsBySeat(scene, draws) }), several]);
  const list = others.map((each, index) => `${t("lab.robot", { number: index + 1 })}: ${each}`);
  return t("lab.market.unequal", { draws: own, others: list.join("; ") });
}

export function groupRules({ t }: Text, { bidders }: Treatment, groups: InRoom["groups"]): string {
  return joined([t(`lab.rules.group.${groups}`, { bidders }), t("lab.rules.group.silent")]);
}

export function aim({ t }: Text, { rule, units, demand, bidders }: Treatment): string {
  return t(rule || units > 1 || demand > 1 ? "lab.rules.aim.own" : "lab.rules.aim.text", {
    count: bidders - 1,
  });
}
