import type { JSX } from "preact";
import { Bidders } from "./Bidders";
import { ClockSale } from "./ClockSale";
import { usePlay } from "./play";
import { Result } from "./Result";
import type { Sale } from "./screen";
import { PostedSale, WrittenBid } from "./WrittenBid";

/** The saleroom: the bidders, and the moment of this format. */
export function Room({ sale }: { sale: Sale }): JSX.Element {
  const { screen, terms } = usePlay();
  const entry = sale.result ? screen.ledger.at(-1) : undefined;
  return (
    <div class="room panel">
      <Bidders sale={sale} entry={entry} />
      {entry ? (
        <Result sale={sale} entry={entry} />
      ) : sale.clock ? (
        <ClockSale sale={sale} clock={sale.clock} />
      ) : terms.price !== null ? (
        <PostedSale sale={sale} price={terms.price} />
      ) : (
        <WrittenBid sale={sale} />
      )}
    </div>
  );
}
