import type { JSX } from "preact";
import { Scroller } from "../../kit/Dialog";
import type { Sale } from "../../wire/classroom";
import { bestBid, bidderName, isOwn, isRobot, usePlay } from "../play";
import { crowdStatus, type Status, status } from "../sentences/status";

const CROWD = 6;
const PERSON = "M12 3a4.2 4.2 0 1 0 .01 0zM3.5 22c0-5.5 3.5-8.5 8.5-8.5s8.5 3 8.5 8.5z";
const ROBOT =
  "M11.2 5V3.8a1.5 1.5 0 1 1 1.6 0V5H17a2 2 0 0 1 2 2v2h1.5v4H19v2a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2v-2H3.5V9H5V7a2 2 0 0 1 2-2zM9 8.3a1.5 1.5 0 1 0 .01 0zM15 8.3a1.5 1.5 0 1 0 .01 0zM9 13.2v1.3h6v-1.3zM7 18.2h10a3 3 0 0 1 3 3V22H4v-.8a3 3 0 0 1 3-3z";

interface TileProps extends Status {
  name: string;
  turn: number;
  robot?: boolean;
  own?: boolean;
  wins?: boolean;
}

function Tile({ name, text, look, turn, robot, own = false, wins = false }: TileProps): JSX.Element {
  return (
    <li data-look={look} data-own={own} data-wins={wins} style={{ "--turn": turn }}>
      <svg class="face" viewBox="0 0 24 24" aria-hidden="true">
        <path d={robot ? ROBOT : PERSON} fill-rule="evenodd" />
      </svg>
      <span class="who">
        {name}
        {wins && <span aria-hidden="true"> ★</span>}
      </span>
      <span class="says" key={text}>
        {text}
      </span>
    </li>
  );
}

/** `own` is the student's bid, once it is made. A large group in a room is summed up. */
export function Bidders({ sale, own }: { sale: Sale; own?: number | null }): JSX.Element {
  const play = usePlay();
  const { t, terms, snapshot } = play;
  const { bids, result } = sale;
  function tile(seat: number, turn: number): JSX.Element {
    const mine = isOwn(play, sale, seat);
    return (
      <Tile
        key={seat}
        {...status(play, sale, seat, (mine ? own : bids[seat]) ?? null)}
        name={bidderName(play, sale, seat)}
        turn={turn}
        robot={isRobot(play, sale, seat)}
        own={mine}
        wins={seat === result?.winner}
      />
    );
  }
  const everybody = (): JSX.Element => <ol class="bidders">{bids.map((_, seat) => tile(seat, seat))}</ol>;
  if (bids.length <= CROWD) return everybody();
  if (!snapshot.room)
    return (
      <Scroller class="crowd" label={t("lab.bidders")}>
        {everybody()}
      </Scroller>
    );
  const standing = terms.format === "once-around" ? bestBid(terms, bids) : null;
  const named = [...new Set([sale.seat, result?.winner ?? (standing ? bids.indexOf(standing) : sale.seat)])];
  const others = bids.filter((_, seat) => !named.includes(seat));
  return (
    <ol class="bidders summary">
      {named.map(tile)}
      <Tile {...crowdStatus(play, sale, others)} name={t("lab.crowd", { count: others.length })} turn={2} />
    </ol>
  );
}
