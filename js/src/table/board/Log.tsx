import type { JSX } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { useBase, useWords } from "../../kit/context";
import { Scroller } from "../../kit/Dialog";
import { useSheet } from "../../kit/Frame";
import { useFit } from "../../kit/fit";
import { memo } from "../../kit/memo";
import type { LogLine } from "../../wire/table";
import { colours } from "../art";
import { PastLogContext, useBoard, useScene } from "../scene";
import { kindOf } from "../telling";
import { Unseen } from "./Counting";

const FIRST_SCREENFUL = 16;

/** The log, below what bots have printed. Where it has no room, `LogButton` opens it. */
export function Log(): JSX.Element | null {
  const snapshot = useBase();
  if (useFit() !== "wide") return null;
  return (
    <>
      {"printed" in snapshot && snapshot.printed && <Printed text={String(snapshot.printed)} />}
      <Lines />
    </>
  );
}

export function LogButton(): JSX.Element | null {
  const { t } = useWords();
  const show = useSheet();
  if (useFit() === "wide") return null;
  const content = (
    <>
      <Unseen />
      <Log />
    </>
  );
  const open = (): void => show({ name: "log", title: t("log.title"), content });
  return <Button name="log" look="quiet" icon="log" label={t("log.title")} shortcut="L" onClick={open} />;
}

/** Newest first, so that the latest line never needs scrolling to. */
function Lines(): JSX.Element {
  const board = useBoard();
  const past = useContext(PastLogContext);
  const { t } = useWords();
  // Older lines are drawn once somebody scrolls or tabs to them, so that a long game is as quick as a short one.
  const [whole, setWhole] = useState(false);
  return (
    <Scroller class="log panel" label={t("log")} onExplore={() => setWhole(true)}>
      <ol>
        {board.log.toReversed().map((line) => (
          <Line key={line.n} line={line} />
        ))}
        <Past lines={past} whole={whole} />
      </ol>
    </Scroller>
  );
}

const Past = memo(
  ({ lines, whole }: { lines: LogLine[]; whole: boolean }): JSX.Element => (
    <>
      {lines
        .slice(whole ? 0 : -FIRST_SCREENFUL)
        .toReversed()
        .map((line) => (
          <Line key={line.n} line={line} />
        ))}
    </>
  ),
);

const Line = memo(({ line }: { line: LogLine }): JSX.Element => {
  const { art, tell } = useScene();
  const { t } = useWords();
  return (
    <li
      data-kind={kindOf(line)}
      style={line.sale ? colours(art.painting(line.sale.cards[0]).artist) : undefined}
    >
      {tell.line(line)}
      {line.sale?.fists && <p class="fists">{t("log.fists", { bids: tell.fists(line.sale).join(" · ") })}</p>}
    </li>
  );
});

function Printed({ text }: { text: string }): JSX.Element {
  const { t } = useWords();
  const lines = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => lines.current?.parentElement?.scrollTo(0, lines.current.scrollHeight), [text]);
  return (
    <Scroller class="printed panel" label={t("printed")}>
      <pre ref={lines}>{text}</pre>
    </Scroller>
  );
}
