import type { ComponentChildren, JSX } from "preact";
import { useWords } from "../../kit/context";
import { memo } from "../../kit/memo";
import type { Board, HandCard, Lot } from "../../wire/table";
import type { Auction, CardId } from "../cards";
import { useBoard, useScene } from "../scene";
import { paysByRank, rankingCounts } from "../worth";
import { Bidders } from "./Bidders";
import { AuctionIcon, Card } from "./Card";
import { seatSelector, useFlourish } from "./motion";
import { Rank } from "./Tableau";

interface Props {
  /** The card that the person has picked but not yet played. */
  picked?: HandCard;
  /** "Going once" is 1 and "going twice" is 2. */
  call?: number;
  countdown?: ComponentChildren;
  controls?: ComponentChildren;
}

/** With no countdown, the call follows the passes. */
export function callFromPasses({ lot, toAct }: Board): number {
  return lot?.auction === "open" && lot.highBid > 0 ? Math.max(0, 3 - toAct.length) : 0;
}

/** The middle of the table: the easel, the auction under way or just ended, and the controls. */
export function Podium({ picked, call = 0, countdown, controls }: Props): JSX.Element {
  const board = useBoard();
  const { tell } = useScene();
  const { t } = useWords();
  const { lot, sale } = board;
  const shown = lot ?? (picked ? null : sale);
  const cards = [...(shown?.cards ?? []), ...(picked ? [picked.card] : [])];
  return (
    <section class="podium panel" aria-label={t("podium")}>
      <div class="show">
        <Easel
          cards={cards}
          sold={shown != null && shown === sale}
          wantsSecond={lot?.auction === "double" && cards.length === 1}
          from={lot && lot.auctioneer !== board.seat ? seatSelector(lot.auctioneer) : ".hand, .fan"}
        />
        <div class="about">
          {picked ? (
            <Preview picked={picked} />
          ) : lot ? (
            <>
              <Heading auction={lot.auction} call={call} />
              <Standing lot={lot} />
              {countdown}
              <Bidders {...lot} order={board.order} best={lot.highBidder} sold={false} />
            </>
          ) : sale ? (
            <>
              <h3 class="sold-call">{t(sale.amount ? "call.sold" : "call.free")}</h3>
              <div class="standing result">
                <p class="headline">{tell.bought(sale)}</p>
                <p>{tell.paid(sale)}</p>
              </div>
              <Bidders {...sale} order={board.order} best={sale.seat} sold />
            </>
          ) : (
            <div class="standing">
              <h3>{t("log.round", { round: board.round })}</h3>
              <p class="soft">{t("podium.empty")}</p>
            </div>
          )}
        </div>
      </div>
      {controls != null && <div class="controls">{controls}</div>}
    </section>
  );
}

interface EaselProps {
  cards: CardId[];
  sold: boolean;
  wantsSecond: boolean;
  /** Selects where a new card flies in from. */
  from: string;
}

const Easel = memo(({ cards, sold, wantsSecond, from }: EaselProps): JSX.Element => {
  const { tell, enlarge } = useScene();
  const { t, list } = useWords();
  return (
    <div class="easel" data-count={cards.length + Number(wantsSecond)}>
      <svg class="legs" viewBox="0 0 100 120" preserveAspectRatio="none" aria-hidden="true">
        <path d="M50 2v110M44 4L20 118M56 4l24 114M25 96h50" />
      </svg>
      <div class="ledge">
        {cards.length > 0 && (
          <button
            type="button"
            aria-label={t("enlarge", { card: list(cards.map((card) => tell.card(card))) })}
            onClick={() => enlarge(cards, tell.lot(cards))}
          >
            {cards.map((card) => (
              <Card key={card} card={card} from={sold ? undefined : from} />
            ))}
          </button>
        )}
        {wantsSecond && <span class="gap">?</span>}
        {sold && <span class="red-dot" />}
      </div>
    </div>
  );
});

/** The auction's name gives way to the calls, so that "Sold!" follows them in the same place. */
const Heading = memo(({ auction, call }: { auction: Auction; call?: number }): JSX.Element => {
  const { tell } = useScene();
  const { t } = useWords();
  return (
    <div class="heading">
      <h3>
        <AuctionIcon auction={auction} />{" "}
        {call ? <em class="call">{t(call === 1 ? "call.once" : "call.twice")}</em> : t(`auction.${auction}`)}
      </h3>
      <p class="rule soft">{tell.rule(auction)}</p>
    </div>
  );
});

function Preview({ picked }: { picked: HandCard }): JSX.Element {
  const { art, tell } = useScene();
  const { t } = useWords();
  const artist = art.painting(picked.card).artist.name;
  if (!picked.ends) return <Heading auction={tell.auctionOf(picked.card)} />;
  return (
    <div class="heading ends-round">
      <h3 class="bad">{t("ends.title")}</h3>
      <p>{t(`ends.${picked.ends}`, { artist })}</p>
    </div>
  );
}

/** Where the auction stands, in large type. */
function Standing({ lot }: { lot: Lot }): JSX.Element {
  const board = useBoard();
  const { art, tell } = useScene();
  const { t, number } = useWords();
  const figure = useFlourish(lot.highBid, { scale: 1.12 });
  const { artist } = art.painting(lot.cards[0]);
  const column = board.artists[art.artists.indexOf(artist)];
  let main: JSX.Element;
  if (lot.price != null) {
    main = <p class="price-tag">{number(lot.price)}</p>;
  } else if (lot.highBidder != null) {
    main = (
      <p class="leading">
        <b ref={figure} class="figure">
          {number(lot.highBid)}
        </b>{" "}
        <span class="leader">{tell.of(lot.highBidder, "leads")}</span>
      </p>
    );
  } else if (lot.auction === "sealed") {
    const closed = board.seats.length - board.toAct.length;
    main = <p class="headline">{t("fists", { closed, all: board.seats.length })}</p>;
  } else {
    const key = lot.auction === "double" ? "wanted" : lot.auction === "fixed-price" ? "noPrice" : "noBid";
    main = <p class="headline">{t(key, { artist: artist.name })}</p>;
  }
  return (
    <div class="standing">
      {main}
      <Worth
        pays={column ? paysByRank(column, board.round) : []}
        count={lot.cards.length}
        rank={rankingCounts(board) ? column?.rank : null}
      />
    </div>
  );
}

/** What each rank would bring. The present `rank` is given only once it means something. */
const Worth = memo(
  ({ pays, count, rank }: { pays: number[]; count: number; rank?: number | null }): JSX.Element => {
    const { t, number } = useWords();
    return (
      <div class="worth">
        <p class="soft">{rank ? t("worth.ranked", { count, rank }) : t("worth", { count })}</p>
        <ul>
          {pays.map((amount, place) => (
            <li key={place} aria-current={rank === place + 1}>
              <Rank rank={place + 1} /> {number(count * amount)}
            </li>
          ))}
          <li aria-current={rank != null && rank > pays.length}>{t("worth.else")}</li>
        </ul>
      </div>
    );
  },
);
