import type { JSX } from "preact";
import { useWords } from "../../kit/context";
import { useSheet } from "../../kit/Frame";
import { isCompact, useFit } from "../../kit/fit";
import { Icon, Shape } from "../../kit/Icon";
import { memo } from "../../kit/memo";
import type { Words } from "../../kit/words";
import type { Action, Artist, Board, Sale, Seat, SeatedBot } from "../../wire/table";
import { type Art, colours } from "../art";
import type { CardId } from "../cards";
import type { Mark } from "../guest";
import { useBoard, useScene } from "../scene";
import { botLabel, botLevel, botManner } from "../telling";
import { standingAction } from "./Bidders";
import { Miniature } from "./Card";
import { seatSelector, useFlight } from "./motion";
import { Name } from "./Name";

interface Props {
  bots?: (SeatedBot | null)[];
  marks?: (Mark | undefined)[];
  /** By seat, what the bank has just paid. */
  collected?: number[];
}

export function Seats({ bots, marks, collected }: Props): JSX.Element {
  const board = useBoard();
  const { t } = useWords();
  const show = useSheet();
  const compact = isCompact(useFit());
  const Look = compact ? SeatChip : SeatTile;
  const list = (
    <ol class="seats" aria-label={t("seats")}>
      {board.seats.map((seat, number) => (
        <Look
          key={number}
          number={number}
          seat={seat}
          bot={bots?.[number]}
          mark={marks?.[number]}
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
  if (!compact) return list;
  const open = (): void =>
    show({
      name: "players",
      title: t("seats"),
      content: <Seats bots={bots} marks={marks} collected={collected} />,
    });
  return (
    <div class="company">
      {list}
      <button type="button" data-name="players" aria-label={t("seats.more")} onClick={open} />
    </div>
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
  mark?: Mark;
  collected?: number;
  sale: Board["sale"];
  last?: Action | null;
  money?: number | null;
  acting: boolean;
  own: boolean;
  selling: boolean;
}

const SeatTile = memo((props: TileProps): JSX.Element => {
  const { number, seat, bot, mark, sale, last, money, acting, own, selling } = props;
  const { tell } = useScene();
  const words = useWords();
  const manner = bot && botManner(words, bot, money != null);
  const role = mark?.label ?? (manner || bot?.name);
  return (
    <li class="seat panel" data-mark={mark?.name} data-seat={number} data-acting={acting} data-own={own}>
      <div class="who">
        {selling && <Gavel />}
        {mark && <Marked mark={mark} />}
        <b class="name" title={tell.fullName(number)}>
          <Name seat={number} />
        </b>
        {bot && manner && <span class="level">{botLevel(words, bot)}</span>}
        <HandSize count={seat.cards} />
      </div>
      <div class="means">
        <span
          class="role"
          title={bot && manner ? `${botLabel(words, bot)}: ${botManner(words, bot)}` : undefined}
        >
          {role !== seat.name && role}
        </span>
        {money != null && <b class="purse">{words.number(money)}</b>}
      </div>
      <div class="latest">
        {gainOf(props) ?? <span class="soft">{last && tell.action("did", last)}</span>}
      </div>
      <Strip kind="gallery" cards={seat.gallery} bought={sale?.cards} title={tell.of(number, "gallery")} />
      {seat.hand && <Strip kind="open-hand" cards={seat.hand} title={tell.of(number, "hand")} />}
    </li>
  );
});

/** A seat on a phone, where its last action shows among the bidders. */
const SeatChip = memo((props: TileProps): JSX.Element => {
  const { number, seat, bot, mark, money, acting, own, selling } = props;
  const { art, tell } = useScene();
  const words = useWords();
  const level = mark?.brief ?? (bot && botLevel(words, bot));
  const owned = byArtist(art, seat.gallery);
  return (
    <li class="seat chip panel" data-mark={mark?.name} data-seat={number} data-acting={acting} data-own={own}>
      <div class="who">
        {selling && <Gavel />}
        <b class="name">
          <Name seat={number} />
        </b>
      </div>
      <div class="means">
        {gainOf(props) ?? (
          <>
            <HandSize count={seat.cards} />
            {money == null ? (
              <span class="role">{level !== seat.name && level}</span>
            ) : (
              <b class="purse">{words.t("thousands", { thousands: money / 1000 })}</b>
            )}
          </>
        )}
        {mark && <Marked mark={mark} />}
      </div>
      {bot && <div class="manner">{botManner(words, bot, true)}</div>}
      <div class="holdings" role="img" aria-label={describe(words, tell.of(number, "gallery"), owned)}>
        {owned.map(({ artist, count }) => (
          <span key={`${artist.id}-${count}`} style={colours(artist)}>
            <Shape path={artist.emblem} />
            {count}
          </span>
        ))}
      </div>
    </li>
  );
});

function Gavel(): JSX.Element {
  const label = useWords().t("auctioneer");
  return (
    <span class="gavel" role="img" aria-label={label} title={label}>
      <Icon name="hammer" />
    </span>
  );
}

function Marked({ mark: { label, icon } }: { mark: Mark }): JSX.Element {
  return (
    <span class="mark" role="img" aria-label={label} title={label}>
      <svg class="icon stroked" viewBox="0 0 24 24" aria-hidden="true">
        <path d={icon} />
      </svg>
    </span>
  );
}

function HandSize({ count }: { count: number }): JSX.Element {
  const label = useWords().t("handSize", { count });
  return (
    <span class="count" role="img" aria-label={label} title={label}>
      <Icon name="cards" />
      {count}
    </span>
  );
}

/** What the seat has just won or spent, if anything. */
function gainOf({ number, sale, collected }: TileProps): JSX.Element | null {
  const gain = collected ?? gainFrom(sale, number);
  const payer = sale && sale.seat !== number ? seatSelector(sale.seat) : collected ? ".tableau" : undefined;
  return gain === 0 ? null : <Gain key={sale?.n} amount={gain} from={payer} />;
}

function Gain({ amount, from }: { amount: number; from?: string }): JSX.Element {
  const words = useWords();
  const brief = isCompact(useFit());
  return (
    <b class={`gain ${amount > 0 ? "good" : "bad"}`} ref={useFlight(from)}>
      {brief ? words.t("thousands", { thousands: words.signed(amount / 1000) }) : words.signed(amount)}
    </b>
  );
}

type Holding = { artist: Artist; count: number };

function byArtist(art: Art, cards: CardId[]): Holding[] {
  return art.artists
    .map((artist) => ({ artist, count: cards.filter((card) => art.painting(card).artist === artist).length }))
    .filter(({ count }) => count > 0);
}

function describe({ t }: Words, title: string, holdings: Holding[]): string {
  const lots = holdings.map(({ artist, count }) => t("lot", { artist: artist.name, count }));
  return `${title}: ${lots.join(", ") || t("settlement.none")}`;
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
  const label = describe(words, title, byArtist(art, cards));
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
