import type { JSX } from "preact";
import { useWords } from "../../kit/context";
import { Shape } from "../../kit/Icon";
import { memo } from "../../kit/memo";
import type { Column } from "../../wire/table";
import { colours } from "../art";
import type { CardId } from "../cards";
import { useBoard, useScene } from "../scene";

const PIPS = [1, 2, 3, 4, 5];

export function Tableau(): JSX.Element {
  const { artists, round, rules, lot, final } = useBoard();
  return (
    <Columns artists={artists} round={round} rounds={rules.rounds} lot={lot?.cards[0]} over={final != null} />
  );
}

interface Props {
  artists: Column[];
  round: number;
  rounds: number;
  lot?: CardId;
  over: boolean;
}

const Columns = memo(({ artists, round, rounds, lot, over }: Props): JSX.Element => {
  const { art } = useScene();
  const { t, number } = useWords();
  const onSale = lot && art.painting(lot).artist;
  const rows = Array.from({ length: rounds }, (_, row) => row);

  function cells(draw: (column: Column) => JSX.Element | string | null): JSX.Element[] {
    return artists.map((column, index) => (
      <td key={index} style={colours(art.artists[index])} data-on-sale={art.artists[index] === onSale}>
        {draw(column)}
      </td>
    ));
  }

  return (
    <div class="tableau panel" data-over={over}>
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
          {rows.map((row) => (
            <tr key={row} class="tiles" data-now={row + 1 === round && !over}>
              <th scope="row">{t("round", { round: row + 1 })}</th>
              {cells((column) => tile(column, row, row + 1 === round, number))}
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
  );
});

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
