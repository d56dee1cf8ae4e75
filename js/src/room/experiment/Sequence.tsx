import type { JSX } from "preact";
import { usePlay } from "../../classroom/play";
import type { GroupSale } from "../../wire/classroom";

const MOST_SHOWN = 4;

/** The sales of a sequence, in the bidders' place. Of a long one, those up to the present. */
export function Sequence({ group: { prices, boughtIn } }: { group: GroupSale }): JSX.Element {
  const { t, money, terms } = usePlay();
  const now = prices.length + 1;
  const last = Math.min(Math.max(now, MOST_SHOWN), terms.units);
  const numbers = Array.from({ length: last }, (_, index) => index + 1).slice(-MOST_SHOWN);
  function state(number: number): [look: string, text: string] {
    const price = prices[number - 1];
    if (number < now) return price == null ? ["out", t("room.lab.sale.unsold")] : ["bid", money(price)];
    return number === now ? ["in", t("room.lab.sale.now")] : ["waits", t("room.lab.sale.later")];
  }
  return (
    <ol class="bidders sequence">
      {numbers.map((number) => {
        const [look, text] = state(number);
        return (
          <li key={number} data-look={look} data-wins={number === boughtIn} style={{ "--turn": 0 }}>
            <span class="who">
              {t("room.lab.sale", { number, sales: terms.units })}
              {number === boughtIn && (
                <span role="img" aria-label={t("lab.won")}>
                  {" ★"}
                </span>
              )}
            </span>
            <span class="says" key={text}>
              {text}
            </span>
          </li>
        );
      })}
    </ol>
  );
}
