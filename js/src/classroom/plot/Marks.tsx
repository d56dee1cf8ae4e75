import type { JSX } from "preact";
import type { Frame, Placed } from "./frame";
import { beyond, isEarly, type Sale } from "./reading";
import { arrow, cross, shape, tick, tint, triangle } from "./shapes";

interface Props {
  frame: Frame;
  sale: Sale;
  placed: Placed[];
  size: number;
  write: (amount: number) => string;
}

function outline({ dot, x, y, pass }: Placed, sale: Sale, size: number): string {
  if (pass) return tick(x, y, size);
  if (dot.bound && !sale.series) return triangle(x, y, size, beyond(sale));
  return shape(dot.series ?? 0, x, y, size) + (dot.bound ? arrow(x, y, size, beyond(sale)) : "");
}

function look({ dot, pass }: Placed, sale: Sale): string {
  const outcome = pass ? "pass" : dot.won ? "won" : dot.won == null && !dot.bound ? "plain" : "";
  return ["dot", outcome, sale.series && tint(dot.series ?? 0), dot.aside && "aside"]
    .filter(Boolean)
    .join(" ");
}

/** The amounts of pinned bids, the farthest first, as far as they have room above their marks. */
function Amounts({ frame, placed, size, write }: Omit<Props, "sale">): JSX.Element {
  const labels: { text: string; x: number; y: number; half: number }[] = [];
  for (const { dot, x, y, pinned } of [...placed].sort((a, b) => b.pinned * b.dot.y - a.pinned * a.dot.y)) {
    const text = `${pinned > 0 ? "↑" : "↓"}${write(dot.y)}`;
    const half = 0.34 * frame.em * text.length;
    const label = { text, half, x: Math.min(Math.max(x, frame.left), frame.width - half), y: y - 1.9 * size };
    if (!labels.some((it) => it.y === label.y && Math.abs(it.x - label.x) < it.half + half))
      labels.push(label);
  }
  return (
    <g>
      {labels.map(({ text, x, y }, index) => (
        <text key={index} class="pinned" x={x} y={y} text-anchor="middle">
          {text}
        </text>
      ))}
    </g>
  );
}

/** Every bid, with the way to its own theory where it has one. */
export function Marks({ frame, sale, placed, size, write }: Props): JSX.Element {
  const compared = placed.flatMap(({ dot, x, y, pass }) =>
    dot.theory == null || dot.aside ? [] : [{ x, y, aim: frame.y(dot.theory), exact: !dot.bound && !pass }],
  );
  const gaps = compared.filter(({ exact }) => exact).map(({ x, y, aim }) => `M${x} ${y}V${aim}`);
  const aims = isEarly(sale) ? compared.map(({ x, aim }) => `M${x - size * 1.3} ${aim}h${size * 2.6}`) : [];
  const winnersOnTop = [...placed].sort((a, b) => Number(a.dot.won ?? 0) - Number(b.dot.won ?? 0));
  const struck = placed.filter(({ dot }) => dot.aside).map(({ x, y }) => cross(x, y, size));
  return (
    <g style={{ "--stroke": `${Math.max(size / 3.5, 1)}px` }}>
      {gaps.length > 0 && <path class="gap" d={gaps.join("")} />}
      {aims.length > 0 && <path class="aim" d={aims.join("")} />}
      {winnersOnTop.map((it, index) => (
        <path key={index} class={look(it, sale)} d={outline(it, sale, size)}>
          {it.dot.name && <title>{it.dot.name}</title>}
        </path>
      ))}
      {struck.length > 0 && <path class="struck" d={struck.join("")} />}
      <Amounts frame={frame} placed={placed.filter(({ pinned }) => pinned)} size={size} write={write} />
    </g>
  );
}
