import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../../kit/Button";
import { useKit } from "../../kit/context";
import { Scroller } from "../../kit/Dialog";
import type { Words } from "../../kit/words";
import type { Board, Hint, TableSnapshot } from "../../wire/table";
import { colours } from "../art";
import { AUCTIONS } from "../cards";
import { useBoard, useScene } from "../scene";
import type { Telling } from "../telling";
import { AuctionIcon, Emblem } from "./Card";
import { Log } from "./Log";

/** The column beside the podium: the log, below whatever else has been asked for. */
export function Aside({ snapshot }: { snapshot: TableSnapshot }): JSX.Element {
  const { words, link } = useKit();
  const { t } = words;
  const { board, hint } = snapshot;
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
          <Button name="keep-edition" look="quiet" onClick={() => link.send({ type: "keep-edition" })}>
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
            <Button name="no-guide" look="quiet" onClick={() => link.send({ type: "guide", on: false })}>
              {t("guide.decline")}
            </Button>
          </div>
        )
      )}
      {board.unseen && <Unseen counts={board.unseen} />}
      {snapshot.printed && <Printed text={snapshot.printed} />}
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

function Unseen({ counts }: { counts: number[][] }): JSX.Element {
  const { art } = useScene();
  const { t } = useKit().words;
  return (
    <div class="counting panel">
      <table>
        <caption>{t("counting.unseen")}</caption>
        <thead>
          <tr>
            <td />
            {AUCTIONS.map((auction) => (
              <th key={auction} scope="col" title={t(`auction.${auction}`)}>
                <AuctionIcon auction={auction} />
                <span class="unseen">{t(`auction.${auction}`)}</span>
              </th>
            ))}
            <th scope="col">
              <abbr title={t("settlement.total")}>Σ</abbr>
            </th>
          </tr>
        </thead>
        <tbody>
          {counts.map((row, index) => (
            <tr key={index}>
              <th scope="row" title={art.artists[index]?.name}>
                <Emblem artist={art.artists[index]} />
                <span class="unseen">{art.artists[index]?.name}</span>
              </th>
              {row.map((count, column) => (
                <td key={column}>{count}</td>
              ))}
              <td>
                <b>{row.reduce((sum, count) => sum + count)}</b>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Printed({ text }: { text: string }): JSX.Element {
  const { t } = useKit().words;
  const lines = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => lines.current?.parentElement?.scrollTo(0, lines.current.scrollHeight), [text]);
  return (
    <Scroller class="printed panel" label={t("printed")}>
      <pre ref={lines}>{text}</pre>
    </Scroller>
  );
}
