// What a student in a room is told while it is up to the others.
import { bidderName, isSequence, type Scene } from "../../classroom/play";
import { announcement, clockNews } from "../../classroom/sentences/announcement";
import { stakes } from "../../classroom/sentences/asking";
import { joined } from "../../classroom/sentences/rules";
import type { GroupSale, Sale } from "../../wire/classroom";

export function isReplaced({ seat }: Sale, { robots }: GroupSale): boolean {
  return robots.includes(seat);
}

export function pendingTitle(scene: Scene, sale: Sale, group: GroupSale): string {
  const { t, terms } = scene;
  const { own, turn, prices, boughtIn } = group;
  if (boughtIn != null) return t("lab.result.copies", { count: 1, price: prices[boughtIn - 1] });
  if (isReplaced(sale, group)) return t("room.lab.replaced");
  if (own == null) return t("room.lab.turn", { name: bidderName(scene, sale, turn ?? sale.seat) });
  if (terms.price != null) return t(own[0] ? "room.lab.accepted" : "room.lab.declined");
  if (!own.some(Boolean)) return t("room.lab.passed");
  return t(turn == null ? "room.lab.sealed" : "room.lab.made", { count: own.filter(Boolean).length });
}

export function pendingNote(scene: Scene, sale: Sale, group: GroupSale): string {
  const { t } = scene;
  const { own, turn, boughtIn } = group;
  if (boughtIn != null) return t("room.lab.bought");
  if (isReplaced(sale, group)) return t("room.lab.replaced.more");
  if (own == null) return t("room.lab.turn.more", { count: sale.seat - (turn ?? 0) });
  return own.length === 1 && own[0] ? stakes(scene, sale, own[0]) : "";
}

function lastSale({ t, terms }: Scene, { prices }: GroupSale): string {
  if (!isSequence(terms) || prices.length === 0) return "";
  const price = prices.at(-1);
  return t(price == null ? "room.lab.say.unsold" : "room.lab.say.sold", { number: prices.length, price });
}

/** What a screen reader hears. */
export function groupAnnouncement(scene: Scene): string {
  const { t, snapshot } = scene;
  const { room, sale, phase } = snapshot;
  const group = room?.sale;
  if (room?.paused) return t("room.lab.paused.more");
  if (phase === "late") return t("room.lab.late");
  if (group?.clock && sale && !room?.asked)
    return group.clock.state === "ready" ? t("room.lab.awaiting") : clockNews(scene, sale);
  if (!group || !sale || sale.result)
    return room?.asked || phase !== "rules" ? announcement(scene) : t("room.lab.awaiting");
  return joined([
    lastSale(scene, group),
    room.asked ? announcement(scene) : pendingTitle(scene, sale, group),
  ]);
}
