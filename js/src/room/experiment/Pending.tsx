import type { JSX } from "preact";
import { usePlay } from "../../classroom/play";
import { PriceTag } from "../../classroom/saleroom/PostedSale";
import { holderOf } from "../../classroom/saleroom/WrittenBid";
import { standingBid } from "../../classroom/sentences/asking";
import type { GroupSale, Sale } from "../../wire/classroom";
import { pendingNote, pendingTitle } from "./sentences";

/** Takes a button's place while it is up to the others. */
export function Awaiting({ text }: { text?: string }): JSX.Element {
  const { t } = usePlay();
  return <p class="awaiting soft">{text ?? t("room.lab.awaiting")}</p>;
}

/** A sale in which the student has nothing to do: their bid is in, or it is not their turn. */
export function Pending({ sale, group }: { sale: Sale; group: GroupSale }): JSX.Element {
  const play = usePlay();
  const { t, terms, money } = play;
  const price = group.boughtIn == null ? terms.price : group.prices[group.boughtIn - 1];
  const bids = group.own?.filter(Boolean) ?? [];
  return (
    <div class="moment pending">
      <h3>{pendingTitle(play, sale, group)}</h3>
      <div class="prop">
        {price != null ? (
          <PriceTag price={price} />
        ) : bids.length > 0 ? (
          <p class={bids.length > 1 ? "slip" : holderOf(terms)}>
            <span class="amount">
              {t(bids.length > 1 ? "lab.yourBids" : "lab.yourBid")}
              <b>{bids.map(money).join(" · ")}</b>
            </span>
          </p>
        ) : (
          terms.format === "once-around" && <p class="standing">{standingBid(play, sale.bids)}</p>
        )}
      </div>
      <div class="notes">
        <p class="soft">{pendingNote(play, sale, group)}</p>
      </div>
      <div class="actions">
        <Awaiting />
      </div>
    </div>
  );
}
