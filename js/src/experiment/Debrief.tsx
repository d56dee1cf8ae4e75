import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../kit/Button";
import { Scroller } from "../kit/Dialog";
import { Chart } from "./Chart";
import { Ledger } from "./Ledger";
import { usePlay } from "./play";
import type { Lesson, Terms } from "./screen";
import { type Text, tone, useText } from "./text";

export function Debrief({ lessons }: { lessons: Lesson[] }): JSX.Element {
  const { screen, t } = usePlay();
  const [shown, setShown] = useState(0);
  const lesson = lessons[shown] as Lesson;
  const terms = screen.parts[shown] as Terms;
  const name = (part: Terms): string => t(`lab.format.${part.format}`);
  return (
    <div class="stage debrief">
      <div class="findings panel">
        {lessons.length > 1 ? (
          <div class="actions parts">
            {screen.parts.map((part, index) => (
              <Button
                key={index}
                name={`part-${index + 1}`}
                pressed={index === shown}
                onClick={() => setShown(index)}
              >
                {`${index + 1}. ${name(part)}`}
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
          dots={lesson.dots}
          curve={lesson.curve}
        />
        <Verdict lesson={lesson} terms={terms} />
      </div>
      <Ledger part={shown + 1} lesson={lesson} />
    </div>
  );
}

function robotsPlayed({ t }: Text, robots: string): string {
  const known = robots === "equilibrium" || robots === "truthful" || robots === "naive";
  return t(known ? `lab.robots.${robots}` : "lab.robots.other");
}

function Verdict({ lesson, terms }: { lesson: Lesson; terms: Terms }): JSX.Element {
  const text = useText(terms.decimals);
  const { t, money, signed } = text;
  const { profit, theoryProfit, expected } = lesson;
  const left = theoryProfit === null ? null : Number((theoryProfit - profit).toFixed(terms.decimals));
  const shared = terms.market.kind !== "private";
  return (
    <Scroller class="verdict" label={t("lab.debrief", { format: t(`lab.format.${terms.format}`) })}>
      <dl class="totals">
        <dt>{t("lab.total.own")}</dt>
        <dd class={tone(profit)}>{signed(profit)}</dd>
        {left !== null && (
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
        left !== null && left < 0 && <p>{t("lab.luck")}</p>
      )}
      <p>{lesson.curve ? t(shared ? "lab.why.shared" : `lab.why.${terms.format}`) : t("lab.why.unknown")}</p>
      <p class="soft">{robotsPlayed(text, lesson.robots)}</p>
    </Scroller>
  );
}
