import type { JSX } from "preact";
import type { PriceClock, Sale } from "../../wire/classroom";
import { usePlay } from "../play";

const LAMPS = 51;
const SWEEP = 280;
const RADIUS = 44;
const LONG = 6;

function turn(share: number): string {
  return `rotate(${(share - 0.5) * SWEEP})`;
}

interface Props {
  clock: Pick<PriceClock, "price" | "start" | "end">;
  sale: Sale;
  /** Says why the price stands still. */
  caption?: string;
}

/** A ring of lamps, as in a flower auction, with a mark at the student's value and at each dropout. */
export function Dial({ clock, sale, caption }: Props): JSX.Element {
  const { t, money, short, terms } = usePlay();
  const low = Math.min(clock.start, clock.end);
  const high = Math.max(clock.start, clock.end, low + terms.step);
  const share = (price: number): number => Math.min(Math.max((price - low) / (high - low), 0), 1);
  const now = share(clock.price);
  const write = Number.isInteger(terms.step) ? short : money;
  return (
    <div class="dial" role="timer" aria-label={t("lab.price")}>
      <svg viewBox="-60 -60 120 120" aria-hidden="true">
        <circle class="case" r={58} />
        {Array.from({ length: LAMPS }, (_, lamp) => lamp / (LAMPS - 1)).map((at) => (
          <circle
            key={at}
            class={at <= now ? "lamp lit" : "lamp"}
            cy={-RADIUS}
            r={1.6}
            transform={turn(at)}
          />
        ))}
        {[...new Set(sale.bids)].map((bid) =>
          bid ? <path key={bid} class="left" d="M0-49v-6" transform={turn(share(bid))} /> : null,
        )}
        {terms.market.kind !== "wallet" && (
          <path class="mine" d="M0-48l-4-7.5h8z" transform={turn(share(sale.signal))} />
        )}
        <circle class="now" cy={-RADIUS} r={3.8} transform={turn(now)} />
      </svg>
      <span>{caption ?? t("lab.price")}</span>
      <b data-price={clock.price} data-long={write(high).length > LONG}>
        {write(clock.price)}
      </b>
    </div>
  );
}
