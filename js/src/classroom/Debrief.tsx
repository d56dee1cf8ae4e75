import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../kit/Button";
import { Scroller } from "../kit/Dialog";
import type { Findings, Treatment } from "../wire/classroom";
import { Chart } from "./Chart";
import { Ledger } from "./Ledger";
import { briefName, formatName, usePlay } from "./play";
import { robotsPlayed, why } from "./sentences/debrief";
import { tone, useTextFor } from "./text";

export function Debrief({ debrief }: { debrief: Findings[] }): JSX.Element {
  const play = usePlay();
  const { snapshot, t } = play;
  const played = snapshot.ledger.filter((entry) => !entry.absent).map((entry) => entry.treatment - 1);
  const [shown, setShown] = useState(played[0] ?? 0);
  const findings = debrief[shown] as Findings;
  const terms = snapshot.treatments[shown] as Treatment;
  const name = (part: Treatment): string => formatName(play, part);
  return (
    <div class="layout debrief">
      <div class="findings panel">
        {debrief.length > 1 ? (
          <div class="actions parts">
            {snapshot.treatments.map((part, index) => (
              <Button
                key={index}
                name={`part-${index + 1}`}
                pressed={index === shown}
                label={`${index + 1}. ${name(part)}`}
                onClick={() => setShown(index)}
              >
                {index + 1}
                <span class="format">. {briefName(play, part)}</span>
              </Button>
            ))}
          </div>
        ) : (
          <h3 class="parts">{t("lab.debrief", { format: name(terms) })}</h3>
        )}
        {played.includes(shown) ? (
          <>
            <Chart
              key={shown}
              format={terms.format}
              market={terms.market.kind}
              dots={findings.dots}
              curves={findings.curves}
              series={terms.series}
              draws={terms.market.kind === "common" ? undefined : terms.market.draws}
              approximate={findings.approximate}
            />
            <Verdict findings={findings} terms={terms} />
          </>
        ) : (
          <p class="unplayed soft">{t("lab.unplayed")}</p>
        )}
      </div>
      <Ledger part={shown + 1} findings={findings} />
    </div>
  );
}

function Verdict({ findings, terms }: { findings: Findings; terms: Treatment }): JSX.Element {
  const decimals = terms.rule?.decimals ?? terms.decimals;
  const { room } = usePlay().snapshot;
  const text = useTextFor(terms, room != null);
  const { t, payment, signed } = text;
  const { profit, theoryProfit, expected } = findings;
  const left = theoryProfit == null ? null : Number((theoryProfit - profit).toFixed(decimals));
  return (
    <Scroller class="verdict" label={t("lab.debrief", { format: formatName(text, terms) })}>
      <dl class="totals">
        {room?.standing && (
          <>
            <dt>{t("lab.total.place")}</dt>
            <dd data-total="place">{t("lab.total.place.of", { ...room.standing })}</dd>
          </>
        )}
        <dt>{t("lab.total.own")}</dt>
        <dd class={tone(profit)}>{signed(profit)}</dd>
        {left != null && (
          <>
            <dt>{t("lab.total.theory")}</dt>
            <dd>{signed(profit + left)}</dd>
            <dt class="sum">{t(left < 0 ? "lab.total.ahead" : "lab.total.left")}</dt>
            <dd class="sum" data-total="left">
              {payment(Math.abs(left))}
            </dd>
          </>
        )}
      </dl>
      {expected ? (
        <p>{t("lab.expected", { own: signed(expected.own), theory: signed(expected.theory) })}</p>
      ) : (
        left != null && left < 0 && !room && <p>{t("lab.luck")}</p>
      )}
      <p>{why(text, findings, terms)}</p>
      {!room && <p class="soft">{robotsPlayed(text, findings)}</p>}
      {room && findings.curves.length > 0 && <p class="soft">{t("lab.robots.classmates")}</p>}
    </Scroller>
  );
}
