import type { JSX } from "preact";
import { Scroller } from "../kit/Dialog";
import type { Entry, Sale } from "../wire/classroom";
import { bidderName, type Play, usePlay } from "./play";

const CROWD = 6;
const PERSON = "M12 3a4.2 4.2 0 1 0 .01 0zM3.5 22c0-5.5 3.5-8.5 8.5-8.5s8.5 3 8.5 8.5z";
const ROBOT =
  "M11.2 5V3.8a1.5 1.5 0 1 1 1.6 0V5H17a2 2 0 0 1 2 2v2h1.5v4H19v2a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2v-2H3.5V9H5V7a2 2 0 0 1 2-2zM9 8.3a1.5 1.5 0 1 0 .01 0zM15 8.3a1.5 1.5 0 1 0 .01 0zM9 13.2v1.3h6v-1.3zM7 18.2h10a3 3 0 0 1 3 3V22H4v-.8a3 3 0 0 1 3-3z";

interface Status {
  text: string;
  look: "sealed" | "in" | "out" | "bid" | "waits";
}

/** What the room knows of one bidder. `bid` is null until it is public. */
function status({ t, money, terms }: Play, sale: Sale, seat: number, bid: number | null): Status {
  const { format } = terms;
  const own = seat === sale.seat;
  if (bid === 0) return { text: t(format === "posted-price" ? "lab.declines" : "lab.passes"), look: "out" };
  if (format === "english") {
    if (bid == null || seat === sale.result?.winner) return { text: t("lab.in"), look: "in" };
    return { text: t("lab.out", { price: bid }), look: "out" };
  }
  if (bid != null) return { text: format === "posted-price" ? t("lab.buys") : money(bid), look: "bid" };
  if (format === "dutch") return { text: t(sale.result ? "lab.waited" : "lab.waits"), look: "waits" };
  if (sale.result) return { text: t("lab.unasked"), look: "waits" };
  if (own) return { text: t("lab.toAct"), look: "in" };
  const inTurn = format === "once-around" || format === "posted-price";
  return inTurn ? { text: t("lab.later"), look: "waits" } : { text: t("lab.sealed"), look: "sealed" };
}

export function Bidders({ sale, entry }: { sale: Sale; entry?: Entry }): JSX.Element {
  const play = usePlay();
  const seats = (
    <ol class="bidders">
      {sale.bids.map((bid, seat) => {
        const own = seat === sale.seat;
        const { text, look } = status(play, sale, seat, own ? (entry?.bid ?? null) : bid);
        const wins = seat === sale.result?.winner;
        return (
          <li key={seat} data-look={look} data-own={own} data-wins={wins} style={{ "--turn": seat }}>
            <svg class="face" viewBox="0 0 24 24" aria-hidden="true">
              <path d={own ? PERSON : ROBOT} fill-rule="evenodd" />
            </svg>
            <span class="who">
              {bidderName(play, sale, seat)}
              {wins && <span aria-hidden="true"> ★</span>}
            </span>
            <span class="says" key={text}>
              {text}
            </span>
          </li>
        );
      })}
    </ol>
  );
  if (sale.bids.length <= CROWD) return seats;
  return (
    <Scroller class="crowd" label={play.t("lab.bidders")}>
      {seats}
    </Scroller>
  );
}
