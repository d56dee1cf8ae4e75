import type { JSX } from "preact";
import { useWords } from "../../kit/context";
import { Icon } from "../../kit/Icon";
import { memo } from "../../kit/memo";
import type { Action, Board, Sale, Seat, SeatedBot } from "../../wire/table";
import type { CardId } from "../cards";
import { useBoard, useScene } from "../scene";
import { botLabel, shorten } from "../telling";
import { standingAction } from "./Bidders";
import { Miniature } from "./Card";
import { seatSelector, useFlight } from "./motion";

interface Props {
  bots?: (SeatedBot | null)[];
  /** By seat, what the bank has just paid. */
  collected?: number[];
}

export function Seats({ bots, collected }: Props): JSX.Element {
  const board = useBoard();
  const { t } = useWords();
  return (
    <ol class="seats" aria-label={t("seats")}>
      {board.seats.map((seat, number) => (
        <SeatTile
          key={number}
          number={number}
          seat={seat}
          bot={bots?.[number]}
          collected={collected?.[number]}
          sale={board.sale}
          last={board.final ? null : standingAction(board, number)}
          money={number === board.seat && !seat.hand && !board.final ? null : seat.money}
          acting={board.toAct.includes(number)}
          own={number === board.seat}
          selling={number === board.lot?.auctioneer}
        />
      ))}
    </ol>
  );
}

function gainFrom(sale: Sale | null | undefined, seat: number): number {
  const received = sale?.paid.find(({ to }) => to === seat)?.amount ?? 0;
  return received - (sale?.seat === seat ? sale.amount : 0);
}

interface TileProps {
  number: number;
  seat: Seat;
  bot?: SeatedBot | null;
  collected?: number;
  sale: Board["sale"];
  last?: Action | null;
  money?: number | null;
  acting: boolean;
  own: boolean;
  selling: boolean;
}

const SeatTile = memo((props: TileProps): JSX.Element => {
  const { number, seat, bot, collected, sale, last, money, acting, own, selling } = props;
  const { tell } = useScene();
  const words = useWords();
  const gain = collected ?? gainFrom(sale, number);
  const role = bot && botLabel(words, bot);
  const payer = sale && sale.seat !== number ? seatSelector(sale.seat) : collected ? ".tableau" : undefined;
  return (
    <li class="seat panel" data-seat={number} data-acting={acting} data-own={own}>
      <div class="who">
        {selling && (
          <span class="gavel" role="img" aria-label={words.t("auctioneer")} title={words.t("auctioneer")}>
            <Icon name="hammer" />
          </span>
        )}
        <b class="name" title={role ?? undefined}>
          <bdi>{tell.fullName(number)}</bdi>
        </b>

        <span
          class="count"
          role="img"
          aria-label={words.t("handSize", { count: seat.cards })}
          title={words.t("handSize", { count: seat.cards })}
        >
          <Icon name="cards" />
          {seat.cards}
        </span>
      </div>
      <div class="latest">
        {gain !== 0 ? (
          <Gain key={sale?.n} amount={gain} from={payer} />
        ) : (
          <span class="soft">{last && tell.action("did", last)}</span>
        )}
        {money != null && <b class="purse">{words.number(money)}</b>}
      </div>
      {seat.gallery.length > 0 ? (
        <Strip kind="gallery" cards={seat.gallery} bought={sale?.cards} title={tell.of(number, "gallery")} />
      ) : (
        <div class="strip gallery role">{role && role !== seat.name && shorten(role, 22)}</div>
      )}
      {seat.hand && <Strip kind="open-hand" cards={seat.hand} title={tell.of(number, "hand")} />}
    </li>
  );
});

function Gain({ amount, from }: { amount: number; from?: string }): JSX.Element {
  const words = useWords();
  return (
    <b class={`gain ${amount > 0 ? "good" : "bad"}`} ref={useFlight(from)}>
      {words.signed(amount)}
    </b>
  );
}

interface StripProps {
  kind: "gallery" | "open-hand";
  cards: CardId[];
  /** The lot just sold, which flies in. */
  bought?: CardId[];
  title: string;
}

const Strip = memo(({ kind, cards, bought, title }: StripProps): JSX.Element => {
  const { art, enlarge } = useScene();
  const words = useWords();
  if (cards.length === 0) return <div class={`strip ${kind}`} />;
  const counts = art.artists
    .map((artist) => ({
      artist: artist.name,
      count: cards.filter((card) => art.painting(card).artist === artist).length,
    }))
    .filter(({ count }) => count > 0);
  const label = `${title}: ${counts.map((facts) => words.t("lot", facts)).join(", ")}`;
  return (
    <button
      type="button"
      class={`strip ${kind}`}
      aria-label={label}
      title={label}
      onClick={() => enlarge(cards, title)}
    >
      {cards.map((card) => (
        <Miniature
          key={card}
          card={card}
          badge={kind === "open-hand"}
          from={bought?.includes(card) ? ".easel" : undefined}
        />
      ))}
    </button>
  );
});
