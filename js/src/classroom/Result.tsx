import type { JSX } from "preact";
import { Button } from "../kit/Button";
import type { Entry, Sale } from "../wire/classroom";
import { Standings } from "./Awards";
import { usePlay } from "./play";
import { reckoning, verdict } from "./sentences";
import { tone } from "./text";

export function Result({ sale, entry }: { sale: Sale; entry: Entry }): JSX.Element {
  const play = usePlay();
  const { t, act, snapshot, terms, signed } = play;
  const last = snapshot.treatment === snapshot.treatments.length ? "lab.next.debrief" : "lab.next.part";
  return (
    <div class="moment result">
      <h3>{verdict(play, sale, entry)}</h3>
      <div class="prop">
        <p class={`outcome ${tone(entry.profit)}`}>
          <span>{t("lab.profit")}</span>
          <b>{signed(entry.profit)}</b>
        </p>
        {terms.rule ? <Standings rule={terms.rule} sale={sale} /> : <Bars sale={sale} entry={entry} />}
      </div>
      <div class="notes">
        <p>{reckoning(play, sale, entry)}</p>
      </div>
      <div class="actions">
        <Button name="next" look="main" primary shortcut="N" onClick={() => act({ type: "next" })}>
          {t(snapshot.round < terms.rounds ? "lab.next" : last)}
        </Button>
      </div>
    </div>
  );
}

function Bars({ sale, entry }: { sale: Sale; entry: Entry }): JSX.Element {
  const { t, money, terms } = usePlay();
  const shared = terms.market.kind !== "private";
  const posted = terms.price != null;
  const rival = Math.max(0, ...sale.bids.map((bid) => bid ?? 0));
  const all: [string, string, number | null | undefined][] = [
    ["value", t(shared ? "lab.trueValue" : "lab.card.private"), entry.value],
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
