import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { useWords } from "../../kit/context";
import { Shape } from "../../kit/Icon";
import { colours } from "../art";
import { useScene } from "../scene";
import type { Column } from "../types";

const PIPS = [1, 2, 3, 4, 5];

export function Tableau(): JSX.Element {
  const { art, board } = useScene();
  const { t, number } = useWords();
  const onSale = board.lot && art.painting(board.lot.cards[0]).artist;
  const rounds = Array.from({ length: board.rules.rounds }, (_, row) => row);

  function cells(draw: (column: Column) => JSX.Element | string | null): JSX.Element[] {
    return board.artists.map((column, index) => (
      <td key={index} style={colours(art.artists[index])} data-on-sale={art.artists[index] === onSale}>
        {draw(column)}
      </td>
    ));
  }

  // Most moves are bids, which leave the tableau as it is.
  const shown = JSON.stringify([board.artists, board.round, rounds, onSale?.id, board.final !== null]);
  return useMemo(
    () => (
      <div class="tableau panel" data-over={board.final !== null}>
        <table aria-label={t("tableau")}>
          <thead>
            <tr>
              <td />
              {art.artists.map((artist) => (
                <th key={artist.id} scope="col" style={colours(artist)}>
                  <Shape path={artist.emblem} />
                  <span>{artist.name}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rounds.map((row) => (
              <tr key={row} class="tiles" data-now={row + 1 === board.round && !board.final}>
                <th scope="row">{t("round", { round: row + 1 })}</th>
                {cells((column) => tile(column, row, row + 1 === board.round, number))}
              </tr>
            ))}
            <tr class="played">
              <th scope="row">{t("tableau.played")}</th>
              {cells(({ played }) => (
                <>
                  <span class="pips" aria-hidden="true">
                    {PIPS.map((pip) => (
                      <i key={pip} data-on={pip <= played} />
                    ))}
                  </span>
                  <span class={played === PIPS.length - 1 ? "bad tally last" : "tally"}>
                    {played}/{PIPS.length}
                  </span>
                </>
              ))}
            </tr>
            <tr class="ranks">
              <th scope="row">{t("tableau.rank")}</th>
              {cells(({ rank }) => (rank ? <Rank rank={rank} /> : "–"))}
            </tr>
            <tr class="pays">
              <th scope="row">{t("tableau.pays")}</th>
              {cells(({ pays }) => (pays ? <b>{number(pays)}</b> : "0"))}
            </tr>
          </tbody>
        </table>
      </div>
    ),
    [shown, t],
  );
}

/** A tile that lies there, or the outline of the one that this round would bring if it ended now. */
function tile(
  { tiles, pays }: Column,
  row: number,
  now: boolean,
  number: (value: number) => string,
): JSX.Element | null {
  const laid = tiles[row];
  if (laid) return <span class="tile">{number(laid)}</span>;
  if (!now || !pays) return null;
  return (
    <span class="tile likely" aria-hidden="true">
      {number(tiles.reduce((left, earlier) => left - earlier, pays))}
    </span>
  );
}

export function Rank({ rank }: { rank: number }): JSX.Element {
  return (
    <span class="rank" data-rank={rank}>
      {rank}
    </span>
  );
}
