import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useWords } from "../../kit/context";
import type { Dot } from "../../wire/classroom";
import type { Frame, Placed } from "./frame";

/** How far a finger may miss a dot, in pixels. */
const REACH = 24;
const PAGE = 20;

interface Props {
  frame: Frame;
  placed: Placed[];
  describe: (it: Placed) => string;
  onPick: (dot: Dot) => void;
}

function nearest(placed: Placed[], { offsetX, offsetY }: MouseEvent): Placed | undefined {
  const away = ({ x, y }: Placed): number => Math.hypot(x - offsetX, y - offsetY);
  return placed.filter((it) => away(it) <= REACH).sort((a, b) => away(a) - away(b))[0];
}

/** Left and right go by the signal, the other keys by the bid. The first press finds the highest bid. */
function moved(placed: Placed[], from: Placed | undefined, key: string): Placed | undefined {
  const all = placed.length;
  const steps: Record<string, number> = {
    ...{ ArrowLeft: -1, ArrowRight: 1, ArrowDown: -1, ArrowUp: 1 },
    ...{ PageDown: -PAGE, PageUp: PAGE, End: -all, Home: all },
  };
  const step = steps[key];
  if (step == null) return undefined;
  const by = from && (key === "ArrowLeft" || key === "ArrowRight") ? "x" : "y";
  const order = [...placed].sort((a, b) => a.dot[by] - b.dot[by]);
  const at = from || key === "End" ? order.indexOf(from as Placed) + step : all;
  return order[Math.min(Math.max(at, 0), all - 1)];
}

/** One button over the whole plot, which picks the dot at the pointer or the one that the arrow keys have reached. */
export function Picker({ frame, placed, describe, onPick }: Props): JSX.Element {
  const { t } = useWords();
  const [id, setId] = useState<Dot["id"]>();
  const current = placed.find(({ dot }) => dot.id === id);
  const click = (event: MouseEvent): void => {
    const byKey = event.detail === 0;
    const picked = byKey ? (current ?? moved(placed, undefined, "Home")) : nearest(placed, event);
    setId(picked?.dot.id);
    if (picked && (current || !byKey)) onPick(picked.dot);
  };
  const keyDown = (event: KeyboardEvent): void => {
    const next = moved(placed, current, event.key);
    if (!next) return;
    event.preventDefault();
    setId(next.dot.id);
  };
  const side = current && current.x > frame.width / 2 ? "left" : "right";
  return (
    <>
      <button
        type="button"
        class={current ? "picker aimed" : "picker"}
        data-name="pick"
        aria-label={t("lab.pick")}
        onClick={click}
        onKeyDown={keyDown}
        onPointerMove={(event) => setId(nearest(placed, event)?.dot.id)}
        onPointerLeave={() => setId(undefined)}
        onBlur={() => setId(undefined)}
      />
      <div
        class={current ? `cursor ${side}` : "unseen"}
        style={current && { left: `${current.x}px`, top: `${current.y}px` }}
        aria-live="polite"
      >
        {current && <span>{describe(current)}</span>}
      </div>
    </>
  );
}
