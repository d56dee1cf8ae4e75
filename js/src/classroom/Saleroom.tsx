import type { JSX } from "preact";
import type { Sale } from "../wire/classroom";
import { Bidders } from "./Bidders";
import { ClockSale } from "./ClockSale";
import { usePlay } from "./play";
import { Result } from "./Result";
import { PostedSale, WrittenBid } from "./WrittenBid";

/** The saleroom: the bidders, and the moment of this format. */
export function Saleroom({ sale }: { sale: Sale }): JSX.Element {
  const { snapshot, terms } = usePlay();
  const entry = sale.result ? snapshot.ledger.at(-1) : undefined;
  return (
    <div class="saleroom panel">
      {!(entry && terms.rule) && <Bidders sale={sale} entry={entry} />}
      {entry ? (
        <Result sale={sale} entry={entry} />
      ) : sale.clock ? (
        <ClockSale sale={sale} clock={sale.clock} />
      ) : terms.price != null ? (
        <PostedSale sale={sale} price={terms.price} />
      ) : (
        <WrittenBid sale={sale} />
      )}
    </div>
  );
}
