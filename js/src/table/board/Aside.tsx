import type { JSX } from "preact";
import { Button } from "../../kit/Button";
import { useKit } from "../../kit/context";
import { Scroller } from "../../kit/Dialog";
import { useFit } from "../../kit/fit";
import type { Words } from "../../kit/words";
import type { Board, Hint, TableSnapshot } from "../../wire/table";
import { colours } from "../art";
import { useBoard, useScene } from "../scene";
import type { Telling } from "../telling";
import { Emblem } from "./Card";
import { Unseen } from "./Counting";
import { Log } from "./Log";

/** The column beside the podium: the log, below whatever else has been asked for. Only `wide` has room for all. */
export function Aside({ snapshot }: { snapshot: TableSnapshot }): JSX.Element {
  const { words, link } = useKit();
  const { t } = words;
  const { hint } = snapshot;
  const wide = useFit() === "wide";
  if (hint) {
    return (
      <div class="aside">
        <HintCard hint={hint} />
      </div>
    );
  }
  return (
    <div class="aside">
      {snapshot.offersClassic ? (
        <div class="note panel" data-note="classic">
          <p>{t("classic.offer")}</p>
          <Button
            name="classic"
            onClick={() => link.send({ type: "again", classic: true, sameDeal: true, epoch: snapshot.epoch })}
          >
            {t("classic.switch")}
          </Button>
          <Button name="keep-edition" onClick={() => link.send({ type: "keep-edition" })}>
            {t("classic.keep")}
          </Button>
        </div>
      ) : (
        snapshot.offersGuide && (
          <div class="note panel" data-note="guide">
            <p>{t("guide.offer")}</p>
            <Button name="guide" onClick={() => link.send({ type: "guide", on: true })}>
              {t("guide.start")}
            </Button>
            <Button name="no-guide" onClick={() => link.send({ type: "guide", on: false })}>
              {t("guide.decline")}
            </Button>
          </div>
        )
      )}
      {wide && <Unseen />}
      <Log />
    </div>
  );
}

export function hintSentence(hint: Hint, board: Board, tell: Telling, { t }: Words): string {
  const parts = [hint.move && t("hint.move", { move: tell.action("do", hint.move) })];
  if (board.lot) parts.push(t("hint.payout", { payout: hint.payout, spread: hint.spread }));
  if (hint.limit != null) parts.push(t("hint.limit", { limit: hint.limit }));
  return parts.filter(Boolean).join(" ");
}

function HintCard({ hint }: { hint: Hint }): JSX.Element {
  const board = useBoard();
  const { art, tell } = useScene();
  const { words } = useKit();
  const { t, percent } = words;
  return (
    <Scroller class="hint panel" label={t("hint")}>
      <p>{hintSentence(hint, board, tell, words)}</p>
      <p class="soft caption">{t("hint.chances")}</p>
      <ul>
        {hint.chances.map(([first = 0, second = 0, third = 0], index) => {
          const artist = art.artists[index];
          const label = t("hint.places", {
            artist: artist?.name,
            first: percent(first),
            second: percent(second),
            third: percent(third),
          });
          return (
            <li key={artist?.id} style={colours(artist)} title={label}>
              <Emblem artist={artist} />
              <span class="chances" role="img" aria-label={label}>
                {[first, second, third].map((chance, place) => (
                  <i key={place} style={{ width: `${100 * chance}%` }} />
                ))}
              </span>
              <span>{percent(Math.min(1, first + second + third))}</span>
            </li>
          );
        })}
      </ul>
    </Scroller>
  );
}
