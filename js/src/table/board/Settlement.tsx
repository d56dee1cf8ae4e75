import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { useKit } from "../../kit/context";
import { Scroller } from "../../kit/Dialog";
import type { Board, Settlement } from "../../wire/table";
import { useBoard, useScene } from "../scene";
import { Emblem, Miniature } from "./Card";
import { Name } from "./Name";
import { Rank } from "./Tableau";

export function total(lots: Settlement["lots"][number], field: "cost" | "paid"): number {
  return lots.reduce((sum, lot) => sum + lot[field], 0);
}

/** The game has moved on to the next deal. While the settlement shows, the board shows the round that ended. */
export function asSettled(board: Board, { round, ranking, lots }: Settlement): Board {
  const dealtSince = board.deal.slice(round, board.round).reduce((sum, cards) => sum + cards, 0);
  return {
    ...board,
    round,
    hand: [],
    toAct: [],
    final: null,
    artists: board.artists.map(({ tiles }, artist) => {
      const place = ranking.findIndex((row) => row.artist === artist);
      const { played = 0, pays = 0 } = ranking[place] ?? {};
      return { played, pays, rank: place + 1 || null, tiles: tiles.slice(0, round) };
    }),
    seats: board.seats.map((seat, number) => ({
      ...seat,
      last: null,
      money: board.final && number !== board.seat ? null : seat.money,
      cards: Math.max(0, seat.cards - dealtSince),
      hand: seat.hand && [],
      gallery: lots[number]?.flatMap(({ cards }) => cards) ?? [],
    })),
  };
}

export function SettlementPanel({
  settlement,
  isLast,
  person,
  onward,
}: {
  settlement: Settlement;
  isLast: boolean;
  person: number;
  onward?: ComponentChildren;
}): JSX.Element {
  const board = useBoard();
  const { art, tell } = useScene();
  const { words, link } = useKit();
  const { t } = words;
  const [seat, setSeat] = useState(person);
  const { round } = settlement;
  const artist = art.painting(settlement.card).artist.name;
  return (
    <section class="outcome settlement panel" aria-label={t("settlement", { round })}>
      <div>
        <h2>{t("settlement", { round })}</h2>
        <p class="soft">
          {tell.of(settlement.seat, settlement.fifth ? "settlement.fifth" : "settlement.last", { artist })}
        </p>
      </div>
      <div class="halves">
        <Ranking settlement={settlement} />
        <Paintings lots={settlement.lots[seat] ?? []} seat={seat} />
      </div>
      <div class="actions">
        <div class="owners">
          {board.seats.map((_, number) => (
            <Button
              key={number}
              name="paintings-of"
              look="quiet"
              pressed={number === seat}
              onClick={() => setSeat(number)}
            >
              <Name seat={number} />
            </Button>
          ))}
        </div>
        {onward || (
          <Button
            name="dismiss"
            look="main"
            primary
            shortcut="B"
            onClick={() => link.send({ type: "dismiss", round })}
          >
            {isLast ? t("settlement.toResult") : t("settlement.next", { round: round + 1 })}
          </Button>
        )}
      </div>
    </section>
  );
}

export function Ranking({ settlement }: { settlement: Settlement }): JSX.Element {
  const { art } = useScene();
  const { t, number } = useKit().words;
  return (
    <table class="figures ranking">
      <thead>
        <tr>
          <th scope="col">{t("artist")}</th>
          <th scope="col">{t("tableau.played")}</th>
          <th scope="col">{t("settlement.tile")}</th>
          <th scope="col">{t("settlement.earlier")}</th>
          <th scope="col">{t("settlement.pays")}</th>
        </tr>
      </thead>
      <tbody>
        {settlement.ranking.map(({ artist, played, tile, earlier, pays }, place) => (
          <tr key={artist} class={pays ? "" : "soft"}>
            <th scope="row">
              <Rank rank={place + 1} /> <Emblem artist={art.artists[artist]} />{" "}
              <span class="title">{art.artists[artist]?.name}</span>
            </th>
            <td>{played}</td>
            <td>{tile ? number(tile) : "–"}</td>
            <td>{earlier ? pays ? number(earlier) : <s>{number(earlier)}</s> : "–"}</td>
            <td>
              <b>{number(pays)}</b>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Paintings({ lots, seat }: { lots: Settlement["lots"][number]; seat: number }): JSX.Element {
  const { tell } = useScene();
  const { t, number, signed } = useKit().words;
  const [cost, paid] = [total(lots, "cost"), total(lots, "paid")];
  const title = tell.of(seat, "settlement.paintings");
  const figures = (cost: number, paid: number): JSX.Element => (
    <>
      <td>{number(cost)}</td>
      <td>{number(paid)}</td>
      <td class={paid < cost ? "bad" : "good"}>{signed(paid - cost)}</td>
    </>
  );
  return (
    <Scroller class="paintings" label={title}>
      <table class="figures">
        <thead>
          <tr>
            <th scope="col">{title}</th>
            <th scope="col">{t("settlement.cost")}</th>
            <th scope="col">{t("settlement.paid")}</th>
            <th scope="col">{t("settlement.profit")}</th>
          </tr>
        </thead>
        <tbody>
          {lots.map((lot) => (
            <tr key={lot.cards[0]}>
              <th scope="row">
                {lot.cards.map((card) => (
                  <Miniature key={card} card={card} />
                ))}
                <span class="title">{tell.lot(lot.cards)}</span>
              </th>
              {figures(lot.cost, lot.paid)}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">{t(lots.length > 0 ? "settlement.total" : "settlement.none")}</th>
            {figures(cost, paid)}
          </tr>
        </tfoot>
      </table>
    </Scroller>
  );
}
