import type { JSX } from "preact";
import { useWords } from "../../kit/context";
import { useSheet } from "../../kit/Frame";
import { isCompact, useFit } from "../../kit/fit";
import { Shape } from "../../kit/Icon";
import { memo } from "../../kit/memo";
import type { Column } from "../../wire/table";
import { colours } from "../art";
import type { CardId } from "../cards";
import { useBoard, useScene } from "../scene";
import { earlierTiles, paysByRank, rankingCounts } from "../worth";

const PIPS = [1, 2, 3, 4, 5];

/** In full, or on a phone as a summary that opens it. */
export function Tableau(): JSX.Element {
  const board = useBoard();
  const { artists, round, rules, lot, final } = board;
  const Look = isCompact(useFit()) ? Summary : Columns;
  return (
    <Look
      artists={artists}
      round={round}
      rounds={rules.rounds}
      lot={lot?.cards[0]}
      over={final != null}
      ranked={rankingCounts(board)}
    />
  );
}

interface Props {
  artists: Column[];
  round: number;
  rounds: number;
  lot?: CardId;
  over: boolean;
  /** Whether the ranking means something yet. */
  ranked: boolean;
}

const Summary = memo(({ artists, round, lot, over, ranked }: Props): JSX.Element => {
  const { art } = useScene();
  const { t } = useWords();
  const show = useSheet();
  const onSale = lot && art.painting(lot).artist;
  const open = (): void => show({ name: "tableau", title: t("tableau"), content: <Tableau /> });
  return (
    <button type="button" class="tableau summary" data-name="tableau" data-over={over} onClick={open}>
      <span class="unseen">{t("tableau")}</span>
      {artists.map((column, index) => {
        const artist = art.artists[index];
        const earlier = earlierTiles(column, over ? round + 1 : round);
        return (
          <span key={index} class="column" style={colours(artist)} data-on-sale={artist === onSale}>
            <span class="head">
              <Shape path={artist?.emblem ?? ""} />
              <span class="unseen">{artist?.name}</span>
              {earlier > 0 && <span class="tile">{t("thousands", { thousands: earlier / 1000 })}</span>}
            </span>
            <span class="played">
              <Pips played={column.played} />
              <span class="unseen">
                {column.played}/{PIPS.length}
              </span>
            </span>
            <span class="pays">
              {ranked && column.pays > 0 && column.rank != null && <Rank rank={column.rank} />}
              <Pays column={column} round={round} ranked={ranked} brief />
            </span>
          </span>
        );
      })}
    </button>
  );
});

function Pips({ played }: { played: number }): JSX.Element {
  return (
    <span class="pips" aria-hidden="true">
      {PIPS.map((pip) => (
        <i key={pip} data-on={pip <= played} />
      ))}
    </span>
  );
}

/** What a painting would pay now, or early in the round the least and the most that it may pay. */
function Pays(props: { column: Column; round: number; ranked: boolean; brief?: boolean }): JSX.Element {
  const { t, number } = useWords();
  const { pays } = props.column;
  const brief = (amount: number): string => t("thousands", { thousands: amount / 1000 });
  if (!props.ranked) return <span>0–{brief(Math.max(...paysByRank(props.column, props.round)))}</span>;
  return pays ? <b>{props.brief ? brief(pays) : number(pays)}</b> : <span>0</span>;
}

const Columns = memo(({ artists, round, rounds, lot, over, ranked }: Props): JSX.Element => {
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
    <div class="tableau panel" data-over={over} data-ranked={ranked}>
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
              {cells((column) => tile(column, row, ranked && row + 1 === round, number))}
            </tr>
          ))}
          <tr class="played">
            <th scope="row">{t("tableau.played")}</th>
            {cells(({ played }) => (
              <>
                <Pips played={played} />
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
            <th scope="row">{t(ranked ? "tableau.pays" : "tableau.mayPay")}</th>
            {cells((column) => (
              <Pays column={column} round={round} ranked={ranked} />
            ))}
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
