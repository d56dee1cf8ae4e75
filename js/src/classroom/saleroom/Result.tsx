import type { ComponentChildren, JSX } from "preact";
import type { Sale } from "../../wire/classroom";
import type { Outcome } from "../outcome";
import { bestBid, isSequence, isShared, usePlay } from "../play";
import { reckoning, verdict } from "../sentences/results";
import { tone } from "../text";
import { Standings } from "./Awards";

interface Props {
  sale: Sale;
  outcome: Outcome;
  remark?: string;
  /** The way on. */
  children: ComponentChildren;
}

export function Result({ sale, outcome, remark, children }: Props): JSX.Element {
  const play = usePlay();
  const { t, signed, terms } = play;
  const ranked = !isSequence(terms) && Boolean(sale.result?.awards.length);
  return (
    <div class="moment result" data-absent={outcome.absent}>
      <h3>{verdict(play, sale, outcome)}</h3>
      <div class="prop">
        <p class={`outcome ${tone(outcome.profit)}`}>
          <span>{t("lab.profit")}</span>
          <b>{signed(outcome.profit)}</b>
        </p>
        {ranked ? <Standings sale={sale} /> : <Bars sale={sale} outcome={outcome} />}
      </div>
      <div class="notes">
        <p>{[remark, reckoning(play, sale, outcome)].filter(Boolean).join(" ")}</p>
      </div>
      <div class="actions">{children}</div>
    </div>
  );
}

function Bars({ sale, outcome: { entry } }: { sale: Sale; outcome: Outcome }): JSX.Element {
  const { t, money, terms } = usePlay();
  const posted = terms.price != null;
  const rival = bestBid(terms, sale.bids);
  const all: [string, string, number | null | undefined][] = [
    ["value", t(isShared(terms) ? "lab.trueValue" : `lab.card.${terms.market.kind}`), entry.value],
    ["own", t("lab.yourBid"), (!posted && entry.bid) || null],
    ["rival", t("lab.bestRival"), (!posted && rival) || null],
    ["price", t("lab.price"), entry.price ?? terms.price],
  ];
  const longest = Math.max(...all.map(([, , amount]) => amount ?? 0)) || 1;
  return (
    <dl class="bars">
      {all.map(
        ([kind, label, amount]) =>
          amount != null && (
            <div key={kind} data-bar={kind}>
              <dt>{label}</dt>
              <dd>
                <span class="track">
                  <i style={{ width: `${(100 * Math.max(amount, 0)) / longest}%` }} />
                </span>
                <b>{money(amount)}</b>
              </dd>
            </div>
          ),
      )}
    </dl>
  );
}
