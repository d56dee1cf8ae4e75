import type { JSX } from "preact";
import { useWords } from "../../kit/context";
import { Scroller } from "../../kit/Dialog";
import { colours } from "../art";
import { useScene } from "../scene";

/** Newest first, so that the latest line never needs scrolling to. */
export function Log(): JSX.Element {
  const { art, board, tell } = useScene();
  const { t } = useWords();
  return (
    <Scroller class="log panel" label={t("log")}>
      <ol>
        {board.log.toReversed().map((line) => (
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
