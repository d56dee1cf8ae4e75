import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../kit/Button";
import { Scroller } from "../kit/Dialog";
import type { Findings, Treatment } from "../wire/classroom";
import { Chart } from "./Chart";
import { Ledger } from "./Ledger";
import { usePlay } from "./play";
import { type Text, tone, useText } from "./text";

export function Debrief({ debrief }: { debrief: Findings[] }): JSX.Element {
  const { snapshot, t } = usePlay();
  const [shown, setShown] = useState(0);
  const findings = debrief[shown] as Findings;
  const terms = snapshot.treatments[shown] as Treatment;
  const name = (part: Treatment): string => t(`lab.format.${part.format}`);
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
                <span class="format">. {name(part)}</span>
              </Button>
            ))}
          </div>
        ) : (
          <h3 class="parts">{t("lab.debrief", { format: name(terms) })}</h3>
        )}
        <Chart
          key={shown}
          format={terms.format}
          market={terms.market.kind}
          dots={findings.dots}
          curve={findings.curve}
        />
        <Verdict findings={findings} terms={terms} />
      </div>
      <Ledger part={shown + 1} findings={findings} />
    </div>
  );
}

function robotsPlayed({ t }: Text, robots: string): string {
  const known = robots === "equilibrium" || robots === "truthful" || robots === "naive";
  return t(known ? `lab.robots.${robots}` : "lab.robots.other");
}

function Verdict({ findings, terms }: { findings: Findings; terms: Treatment }): JSX.Element {
  const text = useText(terms.decimals);
  const { t, money, signed } = text;
  const { profit, theoryProfit, expected } = findings;
  const left = theoryProfit == null ? null : Number((theoryProfit - profit).toFixed(terms.decimals));
  const shared = terms.market.kind !== "private";
  return (
    <Scroller class="verdict" label={t("lab.debrief", { format: t(`lab.format.${terms.format}`) })}>
      <dl class="totals">
        <dt>{t("lab.total.own")}</dt>
        <dd class={tone(profit)}>{signed(profit)}</dd>
        {left != null && (
          <>
            <dt>{t("lab.total.theory")}</dt>
            <dd>{signed(profit + left)}</dd>
            <dt class="sum">{t(left < 0 ? "lab.total.ahead" : "lab.total.left")}</dt>
            <dd class="sum" data-total="left">
              {money(Math.abs(left))}
            </dd>
          </>
        )}
      </dl>
      {expected ? (
        <p>{t("lab.expected", { own: signed(expected.own), theory: signed(expected.theory) })}</p>
      ) : (
        left != null && left < 0 && <p>{t("lab.luck")}</p>
      )}
      <p>
        {findings.curve ? t(shared ? "lab.why.shared" : `lab.why.${terms.format}`) : t("lab.why.unknown")}
      </p>
      <p class="soft">{robotsPlayed(text, findings.robots)}</p>
    </Scroller>
  );
}
