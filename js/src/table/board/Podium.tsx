import type { ComponentChildren, JSX } from "preact";
import { useWords } from "../../kit/context";
import { memo } from "../../kit/memo";
import type { Board, HandCard, Lot } from "../../wire/table";
import type { Auction, CardId } from "../cards";
import { useBoard, useScene } from "../scene";
import { Bidders } from "./Bidders";
import { AuctionIcon, Card } from "./Card";
import { seatSelector, useFlourish } from "./motion";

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
          picked={picked?.card}
          sold={shown != null && shown === sale}
          wantsSecond={lot?.auction === "double" && cards.length === 1}
          from={lot && lot.auctioneer !== board.seat ? seatSelector(lot.auctioneer) : ".hand"}
        />
        <div class="about">
          {picked ? (
            <Preview picked={picked} />
          ) : lot ? (
            <>
              <Heading auction={lot.auction} />
              <Standing lot={lot} call={call} />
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
  picked?: CardId;
  sold: boolean;
  wantsSecond: boolean;
  /** Selects where a new card flies in from. */
  from: string;
}

const Easel = memo(({ cards, picked, sold, wantsSecond, from }: EaselProps): JSX.Element => {
  const { tell, enlarge } = useScene();
  const { t } = useWords();
  return (
    <div class="easel" data-count={cards.length + Number(wantsSecond)}>
      <svg class="legs" viewBox="0 0 100 120" preserveAspectRatio="none" aria-hidden="true">
        <path d="M50 2v110M44 4L20 118M56 4l24 114M25 96h50" />
      </svg>
      <div class="ledge">
        {cards.map((card) => (
          <button
            key={card}
            type="button"
            aria-label={t("enlarge", { card: tell.card(card) })}
            data-picked={card === picked}
            onClick={() => enlarge(cards, tell.lot(cards))}
          >
            <Card card={card} from={sold ? undefined : from} />
          </button>
        ))}
        {wantsSecond && <span class="gap">?</span>}
        {sold && <span class="red-dot" />}
      </div>
    </div>
  );
});

const Heading = memo(({ auction }: { auction: Auction }): JSX.Element => {
  const { tell } = useScene();
  const { t } = useWords();
  return (
    <div class="heading">
      <h3>
        <AuctionIcon auction={auction} /> {t(`auction.${auction}`)}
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
function Standing({ lot, call }: { lot: Lot; call: number }): JSX.Element {
  const board = useBoard();
  const { art, tell } = useScene();
  const { t, number } = useWords();
  const figure = useFlourish(lot.highBid, { scale: 1.12 });
  let main: JSX.Element;
  if (lot.price != null) {
    main = <p class="price-tag">{number(lot.price)}</p>;
  } else if (lot.highBidder != null) {
    main = (
      <p class="leading">
        <b ref={figure} class="figure">
          {number(lot.highBid)}
        </b>{" "}
        {call > 0 ? (
          <em class="call">{t(call === 1 ? "call.once" : "call.twice")}</em>
        ) : (
          tell.of(lot.highBidder, "leads")
        )}
      </p>
    );
  } else if (lot.auction === "sealed") {
    const closed = board.seats.length - board.toAct.length;
    main = <p class="headline">{t("fists", { closed, all: board.seats.length })}</p>;
  } else {
    const key = lot.auction === "double" ? "wanted" : lot.auction === "fixed-price" ? "noPrice" : "noBid";
    main = <p class="headline">{t(key, { artist: art.painting(lot.cards[0]).artist.name })}</p>;
  }
  return (
    <div class="standing">
      {main}
      <p class="worth soft">{t("worth", { amount: lot.value, count: lot.cards.length })}</p>
    </div>
  );
}
