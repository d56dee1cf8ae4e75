import type { JSX } from "preact";
import { axis } from "../../../classroom/plot/axes";
import { useText, useTextFor } from "../../../classroom/text";
import { useWords } from "../../../kit/context";
import { Scroller } from "../../../kit/Dialog";
import { isCompact, useFit } from "../../../kit/fit";
import type { LiveState, Summary } from "../../../wire/live";
import { factsOf, played, termsOf, titleOf } from "../terms";
import { Gauge, Ruler, type Scale } from "./Gauge";
import { TheorySwitch } from "./Heading";
import { type Block, blocksOf, type Row } from "./scales";

const FEW_AUCTIONS = 10;
const MANY_ROBOTS = 0.25;
const AXIS_DECIMALS = 6;

/** What the figures rest on. Whatever makes them say little about the class stands out. */
function Evidence({ summary }: { summary: Summary }): JSX.Element {
  const { t, percent } = useWords();
  const { auctions, seats, robotSeats, revealed, theory } = summary;
  const few = auctions > 0 && auctions < FEW_AUCTIONS;
  const robots = robotSeats / seats;
  const notes: [string | false, boolean][] = [
    [t(few ? "live.auctions.few" : "live.auctions", { count: auctions }), few],
    [robots > 0 && t("live.robots", { share: percent(Math.max(robots, 0.01)) }), robots >= MANY_ROBOTS],
    [revealed && !theory && t("live.theory.none"), false],
    [theory != null && summary.approximate && t("live.theory.approximate"), false],
  ];
  return (
    <p class="evidence soft">
      {notes.map(
        ([note, warns], index) =>
          note && (
            <span key={index} class={warns ? "caveat" : undefined}>
              {note}
            </span>
          ),
      )}
    </p>
  );
}

function Outcome(props: { live: LiveState; row: Row; money: Scale; share: Scale }): JSX.Element {
  const { live, row, money, share } = props;
  const { revenue, efficiency, theory } = row.summary;
  const text = useTextFor(row.terms, true);
  return (
    <tr data-treatment={row.number}>
      <th scope="row">
        <bdi>{titleOf(text, live, row.number)}</bdi>
        <p class="soft">{factsOf(text, live, row.number)}</p>
        <Evidence summary={row.summary} />
      </th>
      <td data-measure="revenue">
        {revenue && <Gauge scale={money} found={revenue} theory={theory?.revenue} write={text.money} />}
      </td>
      <td data-measure="efficiency">
        {efficiency ? (
          <Gauge scale={share} found={efficiency} theory={theory?.efficiency} write={share.write} />
        ) : (
          revenue && <span class="soft">{text.t("live.efficiency.none")}</span>
        )}
      </td>
    </tr>
  );
}

function Comparison({ live, block }: { live: LiveState; block: Block }): JSX.Element {
  const { t, percent } = useWords();
  const compact = isCompact(useFit());
  const money = { ...axis(block.span, compact ? 2 : 6), write: useText(AXIS_DECIMALS).short };
  const share = { ...axis([0, 1], 2), write: percent };
  const isShared = block.rows.every(({ summary }) => !summary.efficiency);
  return (
    <table class="comparison" style={{ "--rows": block.rows.length }}>
      <thead>
        <tr>
          <td />
          <th scope="col">
            {t(block.buying ? "live.spent" : "lab.class.revenue")}
            <Ruler scale={money} />
          </th>
          <th scope="col">
            {t(block.buying ? "lab.class.cheapest" : "lab.class.efficient")}
            {!isShared && <Ruler scale={share} />}
          </th>
        </tr>
      </thead>
      <tbody>
        {block.rows.map((row) => (
          <Outcome key={row.number} live={live} row={row} money={money} share={share} />
        ))}
      </tbody>
    </table>
  );
}

/** Revenue and efficiency by treatment, against the theory. */
export function Outcomes({ live }: { live: LiveState }): JSX.Element {
  const { t } = useWords();
  const numbers = played(live);
  const rows = numbers.map((number) => ({
    number,
    terms: termsOf(live, number),
    summary: live.summaries[number - 1] as Summary,
  }));
  return (
    <div class="live-result panel">
      <div class="result-head actions">
        <header>
          <h2>{t("live.outcomes")}</h2>
        </header>
        <TheorySwitch live={live} numbers={numbers} />
      </div>
      <Scroller class="comparisons" label={t("live.outcomes")}>
        {blocksOf(rows).map((block, index) => (
          <Comparison key={index} live={live} block={block} />
        ))}
      </Scroller>
      <ul class="legend soft">
        <li>
          <i class="found" /> {t("live.key.found")}
        </li>
        {rows.some(({ summary }) => summary.auctions > 1 || summary.efficiency) && (
          <li>
            <i class="whisker" /> {t("live.key.interval")}
          </li>
        )}
        {rows.some(({ summary }) => summary.theory) && (
          <li>
            <i class="predicted" /> {t("live.key.theory")}
          </li>
        )}
      </ul>
    </div>
  );
}
