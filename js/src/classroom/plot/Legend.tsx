import type { JSX } from "preact";
import type { Key } from "../../kit/words";
import type { Dot, Draws } from "../../wire/classroom";
import { type Text, useText } from "../text";
import type { Point } from "./axes";
import { beyond, isEarly, isPass, type Sale } from "./reading";
import { arrow, cross, shape, tick, tint, triangle } from "./shapes";

const LINE = "M0 6h16";
const DOT = shape(0, 8, 6, 4);

interface Props {
  sale: Sale;
  dots: Dot[];
  curves: Point[][];
  approximate?: boolean;
  draws?: Draws[];
}

function curveName(sale: Sale, approximate?: boolean): Key {
  if (isEarly(sale)) return sale.format === "english" ? "lab.key.english" : "lab.key.once-around";
  return approximate ? "lab.key.approximate" : "lab.key.theory";
}

/** Unlike bidders go by the range of their draws, if that tells them apart. */
function seriesNames({ t }: Text, { series, market }: Sale, count: number, draws: Draws[]): string[] {
  if (!series) return [];
  const range = market === "cost" ? "lab.key.costs" : "lab.key.values";
  const kinds = [...new Set(draws.map(({ low, high }) => t(range, { low, high })))];
  const laws = new Set(draws.map((it) => JSON.stringify(it)));
  if (series === "seat" && kinds.length >= count && kinds.length === laws.size) return kinds.slice(0, count);
  return Array.from({ length: count }, (_, index) => t(`lab.key.${series}`, { number: index + 1 }));
}

/** Explains the marks that are on the chart, and no others. */
export function Legend({ sale, dots, curves, approximate, draws = [] }: Props): JSX.Element {
  const text = useText(2);
  const { t } = text;
  const bids = dots.filter((dot) => !dot.bound && !isPass(sale, dot));
  const up = beyond(sale);
  const english = sale.format === "english";
  const hasCurve = curves.some((curve) => curve.length > 0);
  const entries: [shown: boolean, look: string, label: Key, path: string][] = [
    [bids.some((dot) => dot.won), "dot won", "lab.won", DOT],
    [bids.some((dot) => dot.won === false), "dot", "lab.lost", DOT],
    [
      bids.some((dot) => dot.won == null),
      "dot plain",
      sale.market === "cost" ? "lab.axis.offer" : "lab.column.bid",
      DOT,
    ],
    [
      dots.some((dot) => dot.bound),
      english ? "dot won" : "dot",
      english ? "lab.key.above" : "lab.key.below",
      sale.series ? shape(0, 8, 6 + up, 3) + arrow(8, 6 + up, 3, up) : triangle(8, 6, 4, up),
    ],
    [dots.some((dot) => isPass(sale, dot)), "dot pass", "lab.key.pass", tick(8, 6, 4)],
    [dots.some((dot) => dot.aside), "struck", "lab.key.aside", cross(8, 6, 3)],
    [hasCurve, "curve", curveName(sale, approximate), LINE],
    [isEarly(sale) && dots.some((dot) => dot.theory != null), "aim", "lab.key.aim", "M3 6h10"],
    [true, "same", `lab.key.${sale.market}`, LINE],
  ];
  const count = dots.reduce((most, dot) => Math.max(most, (dot.series ?? 0) + 1), curves.length);
  return (
    <ul class="key">
      {seriesNames(text, sale, count, draws).map((name, series) => (
        <li key={name} data-series={series}>
          <svg class="wide" viewBox="0 0 32 12" aria-hidden="true">
            {hasCurve && <path class={`curve ${tint(series)}`} d="M0 6h32" />}
            <path class={`dot won ${tint(series)}`} d={shape(series, hasCurve ? 16 : 26, 6, 4)} />
          </svg>
          {name}
        </li>
      ))}
      {entries.map(
        ([shown, look, label, path]) =>
          shown && (
            <li key={label} class={sale.series ? "any-series" : undefined}>
              <svg viewBox="0 0 16 12" aria-hidden="true">
                <path class={look} d={path} />
              </svg>
              {t(label)}
            </li>
          ),
      )}
    </ul>
  );
}
