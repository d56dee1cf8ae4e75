import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { memo } from "../kit/memo";
import type { Key } from "../kit/words";
import type { Dot, Draws } from "../wire/classroom";
import { extent, type Point } from "./plot/axes";
import { useBox } from "./plot/box";
import { type Frame, frameOf, markSize, type Placed, place } from "./plot/frame";
import { Legend } from "./plot/Legend";
import { Marks } from "./plot/Marks";
import { Picker } from "./plot/Picker";
import { isPass, type Sale } from "./plot/reading";
import { tint } from "./plot/shapes";
import { type Text, useText } from "./text";

export type { Point };

const AXIS_DECIMALS = 6;

interface Props extends Sale {
  dots: Dot[];
  /** The equilibrium of each series. */
  curves?: Point[][];
  approximate?: boolean;
  /** Amounts that the axes must reach, so that they stand still when the curves appear. */
  reach?: Point[];
  /** Each seat's draws, by which the key names unlike bidders. */
  draws?: Draws[];
  /** Makes the dots that have an `id` pressable. */
  onPick?: (dot: Dot) => void;
}

function bidName({ format, market }: Sale): Key {
  if (format === "english" || format === "posted-price") return `lab.axis.${format}`;
  return market === "cost" ? "lab.axis.offer" : "lab.column.bid";
}

/** A dot in words: "Value 40, Bid 655". */
export function describeDot({ t, short }: Text, sale: Sale, dot: Dot): string {
  const bid = isPass(sale, dot) ? t("lab.key.pass") : `${t(bidName(sale))} ${short(dot.y)}`;
  return [dot.name, `${t(`lab.column.${sale.market}`)} ${short(dot.x)}`, bid, dot.aside && t("lab.key.aside")]
    .filter(Boolean)
    .join(", ");
}

function Axes({ frame, names }: { frame: Frame; names: string[] }): JSX.Element {
  const { short } = useText(AXIS_DECIMALS);
  const { across, up, left, right, top, bottom, height, em, x, y } = frame;
  const [from, to] = [Math.max(across.low, up.low), Math.min(across.high, up.high)];
  return (
    <g>
      {up.steps.map((step) => (
        <g key={step} class="step-y" transform={`translate(0 ${y(step)})`}>
          <path class="grid" d={`M${left} 0H${right}`} />
          <text x={left - 0.5 * em} dy="0.35em" text-anchor="end">
            {short(step)}
          </text>
        </g>
      ))}
      {across.steps.map((step) => (
        <text key={step} x={x(step)} y={bottom + 1.45 * em} text-anchor="middle">
          {short(step)}
        </text>
      ))}
      <text class="label" x={(left + right) / 2} y={height - 0.3 * em} text-anchor="middle">
        {names[0]}
      </text>
      <text
        class="label"
        transform={`translate(${em} ${(top + bottom) / 2}) rotate(-90)`}
        text-anchor="middle"
      >
        {names[1]}
      </text>
      {from < to && <path class="same" d={`M${x(from)} ${y(from)}L${x(to)} ${y(to)}`} />}
    </g>
  );
}

const Plot = memo((props: Props): JSX.Element => {
  const { format, market, series, dots, curves = [], reach = [], onPick } = props;
  const sale = { format, market, series };
  const text = useText(AXIS_DECIMALS);
  const { t, short } = text;
  const [element, box] = useBox();
  const shown = extent(dots, [...reach, ...curves.flat()], (dot) => isPass(sale, dot));
  const frame = frameOf(box, shown, short);
  const placed = dots.map((dot) => place(frame, sale, dot));
  const pressable = placed.filter(({ dot }) => dot.id != null);
  const names = [t(`lab.column.${market}`), t(bidName(sale))];
  const scaled = (name: string): string => (shown.knee == null ? name : t("lab.axis.log", { name }));
  const describe = ({ dot }: Placed): string => describeDot(text, sale, dot);
  return (
    <figure class="chart">
      <div class="plot" ref={element}>
        <svg role="img" aria-label={t("lab.chart", { count: dots.length, x: names[0], y: names[1] })}>
          <Axes frame={frame} names={names.map(scaled)} />
          <Marks frame={frame} sale={sale} placed={placed} size={markSize(box, dots.length)} write={short} />
          {curves.map(
            (curve, index) =>
              curve.length > 0 && (
                <polyline
                  key={index}
                  class={series ? `curve ${tint(index)}` : "curve"}
                  points={curve.map(([signal, bid]) => `${frame.x(signal)},${frame.y(bid)}`).join(" ")}
                />
              ),
          )}
        </svg>
        {onPick && pressable.length > 0 && (
          <Picker frame={frame} placed={pressable} describe={describe} onPick={onPick} />
        )}
      </div>
      <Legend sale={sale} dots={dots} curves={curves} approximate={props.approximate} draws={props.draws} />
    </figure>
  );
});

/** Bids against values or signals, and the equilibrium. It is drawn again only when those change. */
export function Chart({ onPick, ...props }: Props): JSX.Element {
  const latest = useRef(onPick);
  latest.current = onPick;
  const pick = useRef((dot: Dot) => latest.current?.(dot)).current;
  return <Plot {...props} onPick={onPick && pick} />;
}
