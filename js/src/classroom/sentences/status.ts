import type { Sale } from "../../wire/classroom";
import { isOwn, type Scene } from "../play";

export interface Status {
  text: string;
  look: "sealed" | "in" | "out" | "bid" | "waits";
}

/** For a bidder whose bid is not public. */
function hiddenStatus(scene: Scene, sale: Sale, seat: number): Status {
  const { t, terms, snapshot } = scene;
  const { format } = terms;
  const inTurn = format === "once-around" || format === "posted-price";
  const turn = snapshot.room?.sale?.turn;
  if (format === "dutch") return { text: t(sale.result ? "lab.waited" : "lab.waits"), look: "waits" };
  if (sale.result && inTurn) return { text: t("lab.unasked"), look: "waits" };
  if (!sale.result && (turn == null ? isOwn(scene, sale, seat) : seat === turn))
    return { text: t("lab.toAct"), look: "in" };
  if (!inTurn || (snapshot.room && turn == null)) return { text: t("lab.sealed"), look: "sealed" };
  return { text: t(seat > sale.seat ? "lab.later" : "lab.waits"), look: "waits" };
}

/** What the room knows of one bidder. `bid` is null until it is public. */
export function status(scene: Scene, sale: Sale, seat: number, bid: number | null): Status {
  const { t, money, terms } = scene;
  const posted = terms.format === "posted-price";
  const wins = seat === sale.result?.winner;
  if (bid === 0) return { text: t(posted ? "lab.declines" : "lab.passes"), look: "out" };
  if (terms.format === "english") {
    if (bid == null || wins) return { text: t("lab.in"), look: "in" };
    return { text: t("lab.out", { price: bid }), look: "out" };
  }
  if (bid == null) return hiddenStatus(scene, sale, seat);
  return { text: posted ? t(wins ? "lab.buys" : "lab.accepts") : money(bid), look: "bid" };
}

/** The same for all of a large group's `others` together. */
export function crowdStatus({ t, terms }: Scene, sale: Sale, others: (number | null)[]): Status {
  const hidden = others.filter((bid) => bid == null).length;
  const passes = others.filter((bid) => bid === 0).length;
  if (terms.format === "english" && sale.result) return { text: t("lab.crowd.out"), look: "out" };
  if (terms.format === "english") return { text: t("lab.crowd.in", { count: hidden }), look: "in" };
  if (terms.format === "dutch") return { text: t(sale.result ? "lab.waited" : "lab.waits"), look: "waits" };
  if (hidden === others.length && terms.format !== "once-around")
    return { text: t("lab.sealed"), look: "sealed" };
  if (terms.format === "posted-price")
    return { text: t("lab.crowd.declined", { count: passes }), look: "out" };
  return { text: t("lab.crowd.bids", { count: others.length - hidden - passes }), look: "waits" };
}
