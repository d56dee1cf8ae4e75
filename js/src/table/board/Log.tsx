import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useWords } from "../../kit/context";
import { Scroller } from "../../kit/Dialog";
import { colours } from "../art";
import { useScene } from "../scene";

const FIRST_SCREENFUL = 16;

/** Newest first, so that the latest line never needs scrolling to. */
export function Log(): JSX.Element {
  const { art, board, tell } = useScene();
  const { t } = useWords();
  // Older lines are drawn once somebody scrolls or tabs to them, so that a long game is as quick as a short one.
  const [whole, setWhole] = useState(false);
  const lines = whole ? board.log : board.log.slice(-FIRST_SCREENFUL);
  return (
    <Scroller class="log panel" label={t("log")} onExplore={() => setWhole(true)}>
      <ol>
        {lines.toReversed().map((line) => (
          <li
            key={line.n}
            data-kind={line.kind}
            style={line.kind === "sold" ? colours(art.painting(line.cards[0]).artist) : undefined}
          >
            {tell.line(line)}
          </li>
        ))}
      </ol>
    </Scroller>
  );
}
