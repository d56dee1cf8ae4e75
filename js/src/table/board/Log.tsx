import type { JSX } from "preact";
import { useContext, useState } from "preact/hooks";
import { useWords } from "../../kit/context";
import { Scroller } from "../../kit/Dialog";
import { memo } from "../../kit/memo";
import type { LogLine } from "../../wire/table";
import { colours } from "../art";
import { PastLogContext, useBoard, useScene } from "../scene";
import { kindOf } from "../telling";

const FIRST_SCREENFUL = 16;

/** Newest first, so that the latest line never needs scrolling to. */
export function Log(): JSX.Element {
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
  return (
    <li
      data-kind={kindOf(line)}
      style={line.sale ? colours(art.painting(line.sale.cards[0]).artist) : undefined}
    >
      {tell.line(line)}
    </li>
  );
});
