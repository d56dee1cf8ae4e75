import type { Sale } from "../../wire/classroom";
import { outcomeOf } from "../outcome";
import { bestBid, formatName, type Scene } from "../play";
import { question } from "./asking";
import { cardTitle, signalsOf } from "./card";
import { reckoning, verdict } from "./results";
import { saleRules } from "./rules";

/** A running clock's price is left out: it would drown all else. */
export function clockNews({ t, terms }: Scene, { bids }: Sale): string {
  const price = bestBid(terms, bids);
  if (price == null) return t("lab.say.running");
  return t("lab.say.gone", { price, count: bids.filter((bid) => bid == null).length - 1 });
}

/** What a screen reader hears. */
export function announcement(scene: Scene): string {
  const { snapshot, terms, t, short } = scene;
  const { sale, phase } = snapshot;
  const outcome = outcomeOf(snapshot);
  if (phase === "debrief") return t("lab.say.debrief");
  if (phase === "rules")
    return `${formatName(scene, terms)}. ${saleRules(scene)} ${terms.rule?.description ?? ""}`;
  if (!sale) return "";
  if (outcome) return `${verdict(scene, sale, outcome)}. ${reckoning(scene, sale, outcome)}`;
  if (sale.clock?.state === "paused") return t("lab.say.paused", { price: sale.clock.price });
  if (sale.clock && sale.clock.state !== "ready") return clockNews(scene, sale);
  const round = t("lab.round", { round: snapshot.round, rounds: terms.rounds });
  return `${round}. ${cardTitle(scene)}: ${signalsOf(scene, sale).map(short).join("; ")}. ${question(scene, sale)}`;
}
