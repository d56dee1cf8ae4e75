import type { JSX } from "preact";
import { useWords } from "../../kit/context";
import { Icon, Shape } from "../../kit/Icon";
import { memo } from "../../kit/memo";
import type { Action, Board } from "../../wire/table";
import type { Auction } from "../cards";
import { useBoard, useScene } from "../scene";
import { useFlourish } from "./motion";
import { Name } from "./Name";

interface Props {
  auction: Auction;
  order: number[];
  /** Who leads, or has bought. */
  best?: number | null;
  auctioneer: number;
  sold: boolean;
}

/** A seat's last action in this lot. A pass no longer stands once that seat is asked again. */
export function standingAction({ seats, lot, toAct }: Board, seat: number): Action | null {
  const last = seats[seat]?.last ?? null;
  return lot && last?.kind === "pass" && toAct.includes(seat) ? null : last;
}

/** The room: paddles going up, the bid on its way round, fists, or the queue for a price or a card. */
export function Bidders({ auction, order, best, auctioneer, sold }: Props): JSX.Element {
  const board = useBoard();
  const { t } = useWords();
  const asked = sold ? [] : board.toAct;
  const travels = auction !== "open" && auction !== "sealed";
  const reached = order.indexOf(asked[0] ?? best ?? auctioneer);
  return (
    <div class="bidders" data-auction={auction} style={{ "--count": order.length }}>
      {travels && !sold && <span class="marker" style={{ "--reached": reached }} />}
      <ol aria-label={t("bidders")}>
        {order.map((seat) => (
          <Bidder
            key={seat}
            seat={seat}
            auction={auction}
            action={standingAction(board, seat)}
            best={seat === best}
            asked={asked.includes(seat)}
            selling={seat === auctioneer}
          />
        ))}
      </ol>
    </div>
  );
}

interface BidderProps {
  seat: number;
  auction: Auction;
  action: Action | null;
  best: boolean;
  asked: boolean;
  selling: boolean;
}

const Bidder = memo(({ seat, auction, action, best, asked, selling }: BidderProps): JSX.Element => {
  return (
    <li data-best={best} data-awaited={asked}>
      <Token auction={auction} action={action} />
      <span class="name">
        {selling && <Icon name="hammer" />}
        <Name seat={seat} />
      </span>
    </li>
  );
});

function Token({ auction, action }: { auction: Auction; action: Action | null }): JSX.Element {
  const { art } = useScene();
  const { t, number } = useWords();
  const kind = action?.kind ?? "none";
  const calledOut = auction === "sealed" ? null : (action?.amount ?? null);
  const paddle = useFlourish(calledOut, { translate: "0 -0.5em" });
  if (kind === "fist") {
    return (
      <span key={kind} class="token fist" role="img" aria-label={t("did.fist")}>
        <Shape path={art.icons.sealed} />
      </span>
    );
  }
  if (kind === "bid" || kind === "price") {
    return (
      <span ref={paddle} class="token amount">
        {number(action?.amount ?? 0)}
      </span>
    );
  }
  if (kind === "pass" || kind === "buy") {
    const word = kind === "buy" ? "token.buy" : auction === "sealed" ? "token.empty" : "token.pass";
    return (
      <span key={kind} class={`token ${kind}`}>
        {t(word)}
      </span>
    );
  }
  return <span class="token undecided" />;
}
