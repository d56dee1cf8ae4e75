import type { JSX } from "preact";
import { axis } from "../../../classroom/plot/axes";
import { type Text, tone, useText } from "../../../classroom/text";
import { Scroller } from "../../../kit/Dialog";
import { isCompact, useFit } from "../../../kit/fit";
import type { Key } from "../../../kit/words";
import type { Treatment } from "../../../wire/classroom";
import type { Curse as Found, LiveState, Summary } from "../../../wire/live";
import { cursed, useTerms } from "../terms";
import { along, Rail, Ruler, useBounds } from "./Gauge";
import { Heading } from "./Heading";

const AXIS_DECIMALS = 6;

type Step = "value" | "signal" | "winningSignal" | "price";

/** A wallet, or a signal of the instructor's own drawing, is no estimate of the value. */
function estimates({ market, drawn }: Treatment): boolean {
  return market.kind === "common" && drawn == null;
}

function verdict({ t }: Text, { wins, losses, profit }: Found): string {
  if (wins > 1) return t("live.curse.losses", { count: losses, wins });
  const key = profit.mean < 0 ? "live.curse.lost" : profit.mean > 0 ? "live.curse.gained" : "live.curse.even";
  return t(key, { amount: Math.abs(profit.mean) });
}

/** Why it came about, as far as the figures bear that out. */
function moral({ t }: Text, terms: Treatment, { signal, winningSignal, value, profit }: Found): string {
  if (!estimates(terms)) {
    const key = terms.market.kind === "wallet" ? "live.curse.wallet" : "live.curse.drawn";
    return t(key, { winner: winningSignal, mean: signal });
  }
  const key: Key =
    winningSignal <= value
      ? "live.curse.modest"
      : profit.mean < 0
        ? "live.curse.cursed"
        : "live.curse.allowed";
  return t(key, { amount: winningSignal - value });
}

function Steps({ terms, curse, text }: { terms: Treatment; curse: Found; text: Text }): JSX.Element {
  const steps: Step[] = estimates(terms) ? ["value", "signal", "winningSignal", "price"] : ["value", "price"];
  const amounts = steps.map((step) => curse[step]);
  const [low, high] = [Math.min(...amounts), Math.max(...amounts)];
  const margin = 0.1 * (high - low) + 10 ** -terms.decimals;
  const count = isCompact(useFit()) ? 3 : 7;
  const scale = { ...axis([low - margin, high + margin], count), write: useText(AXIS_DECIMALS).short };
  return (
    <ul class="curse-steps">
      {steps.map((step) => {
        const [from, to] = [curse.value, curse[step]].sort((a, b) => a - b).map((it) => along(scale, it));
        return (
          <li key={step} data-step={step} data-over={curse[step] > curse.value}>
            <span>{text.t(`live.curse.${step}`)}</span>
            <Rail scale={scale}>
              <i class="excess" style={{ left: from, right: `calc(100% - ${to})` }} />
              <i class="truth" style={{ left: along(scale, curse.value) }} />
              <i class="found" style={{ left: along(scale, curse[step]) }} />
            </Rail>
            <b>{text.money(curse[step])}</b>
          </li>
        );
      })}
      <li>
        <Ruler scale={scale} />
      </li>
    </ul>
  );
}

/** Whether it paid to win a lot whose value nobody knew. */
export function Curse({ live }: { live: LiveState }): JSX.Element {
  const choices = cursed(live);
  const shown = choices.includes(live.scatter.treatment)
    ? live.scatter.treatment
    : (choices.at(-1) as number);
  const [terms, text] = useTerms(live, shown);
  const { t, signed } = text;
  const summary = live.summaries[shown - 1] as Summary;
  const curse = summary.curse as Found;
  const bounds = useBounds()(curse.profit, signed);
  return (
    <Scroller class="live-result curse panel" label={t("projector.screen.curse")}>
      <Heading live={live} shown={shown} choices={choices} />
      <div class="curse-verdict">
        <h3 class={curse.wins === 1 || curse.profit.mean < 0 ? tone(curse.profit.mean) : undefined}>
          {verdict(text, curse)}
        </h3>
        <p>
          {bounds && t("live.curse.profit", { profit: signed(curse.profit.mean), bounds })}{" "}
          {summary.revealed && (
            <span class="in-theory">
              {summary.theory
                ? t("live.curse.theory", { profit: signed(summary.theory.profit) })
                : t("live.curse.unknown")}
            </span>
          )}
        </p>
      </div>
      <Steps terms={terms} curse={curse} text={text} />
      <p class="moral">
        {moral(text, terms, curse)} {curse.wins > 1 && <span class="soft">{t("live.curse.means")}</span>}
      </p>
    </Scroller>
  );
}
