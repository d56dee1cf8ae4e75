import type { JSX } from "preact";
import { Button } from "../../kit/Button";
import { useKit } from "../../kit/context";
import { Dialog } from "../../kit/Dialog";
import type { Column, TableSnapshot } from "../../wire/table";
import { AuctionIcon, Card } from "../board/Card";
import { Paintings, Ranking } from "../board/Settlement";
import { Tableau } from "../board/Tableau";
import type { Auction } from "../cards";
import { BoardContext, useBoard } from "../scene";
import { KeepGame } from "./Leaving";
import { howItRuns } from "./RulesSheet";

type Topic = TableSnapshot["explained"][number];

const EXAMPLE: Column[] = [
  { played: 2, rank: 3, pays: 10_000, tiles: [] },
  { played: 4, rank: 1, pays: 30_000, tiles: [] },
  { played: 0, rank: null, pays: 0, tiles: [] },
  { played: 3, rank: 2, pays: 20_000, tiles: [] },
  { played: 1, rank: 4, pays: 0, tiles: [] },
];

/** What the table shows now, in the order in which it is explained. */
function topicsOf({ board, settlement }: TableSnapshot): Topic[] {
  if (settlement) return settlement.round === 1 ? ["end", "rank", "payout"] : ["column"];
  if (board.final) return [];
  const now = board.lot?.auction ?? (board.decision === "reveal" ? "mystery" : "turn");
  return ["aim", "value", "turn", now];
}

/** The next explanation that is due, as a dialog: each comes once, when its subject first appears. */
export function useGuide(snapshot: TableSnapshot): JSX.Element | null {
  if (snapshot.leaving) return <KeepGame leaving={snapshot.leaving} />;
  const topic = snapshot.options.guide && topicsOf(snapshot).find((it) => !snapshot.explained.includes(it));
  return topic ? <Lesson topic={topic} snapshot={snapshot} /> : null;
}

function Lesson({ topic, snapshot }: { topic: Topic; snapshot: TableSnapshot }): JSX.Element {
  const { words, link } = useKit();
  const { t } = words;
  const onRead = (): unknown => link.send({ type: "explained", topic });
  const isAuction = topic === snapshot.board.lot?.auction;
  const title = isAuction ? t(`auction.${topic}`) : t(`guide.${topic as Exclude<Topic, Auction>}`);
  return (
    <Dialog
      name={`guide-${topic}`}
      title={title}
      onClose={onRead}
      actions={
        <>
          <Button name="end-guide" look="quiet" onClick={() => link.send({ type: "guide", on: false })}>
            {t("guide.stop")}
          </Button>
          <Button name="read" look="main" primary onClick={onRead}>
            {t("guide.next")}
          </Button>
        </>
      }
    >
      <div class="lesson" aria-live="polite">
        <Explanation topic={topic} snapshot={snapshot} />
      </div>
    </Dialog>
  );
}

function Explanation({ topic, snapshot }: { topic: Topic; snapshot: TableSnapshot }): JSX.Element {
  const board = useBoard();
  const { words } = useKit();
  const { t } = words;
  const { settlement } = snapshot;
  const seat = snapshot.people[0]?.seat ?? 0;
  const illustrated = (card: string | undefined, ...paragraphs: (string | JSX.Element)[]): JSX.Element => (
    <div class="illustrated">
      {card && <Card key={card} card={card} />}
      <div>
        {paragraphs.map((paragraph, index) => (
          <p key={index}>{paragraph}</p>
        ))}
      </div>
    </div>
  );
  switch (topic) {
    case "aim":
      return illustrated(
        board.hand[0]?.card,
        t("how.aim", { money: board.rules.money, count: board.rules.rounds }),
        t("tip.aim"),
      );
    case "value":
      return (
        <>
          <p>{t("tip.value")}</p>
          <BoardContext.Provider value={{ ...board, round: 1, lot: null, artists: EXAMPLE }}>
            <Tableau />
          </BoardContext.Provider>
        </>
      );
    case "turn":
      return illustrated(board.hand.at(-1)?.card, t("how.turn"), t("how.pay"));
    case "mystery":
      return illustrated(undefined, t("how.mystery"));
    case "end":
      return illustrated(settlement?.card, t("how.end"));
    case "rank":
    case "column":
      return (
        <>
          <p>{t(topic === "rank" ? "how.rank" : "tip.column")}</p>
          {settlement && <Ranking settlement={settlement} />}
        </>
      );
    case "payout":
      return (
        <>
          <p>{t("how.payout")}</p>
          <Paintings lots={settlement?.lots[seat] ?? []} seat={seat} />
        </>
      );
    default:
      return illustrated(
        board.lot?.cards.at(-1),
        <>
          <AuctionIcon auction={topic} /> {howItRuns(topic, board.rules, words)}
        </>,
        t(`tip.${topic}`),
      );
  }
}
