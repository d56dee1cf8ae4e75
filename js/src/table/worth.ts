// What a painting may pay, before the round's ranking is known.
import type { Board, Column } from "../wire/table";

const TILES = [30_000, 20_000, 10_000];
/** A double brings two cards, so from here on a single lot can end the round. */
const NEAR_FIFTH = 3;
const LARGEST_LOT = 2;

/** Whether the ranking says anything yet. On a round's first cards every artist who is played leads. */
export function rankingCounts({
  artists,
  seats,
  round,
}: Pick<Board, "artists" | "seats" | "round">): boolean {
  return (
    artists.some(({ played, tiles }) => played >= NEAR_FIFTH || tiles.length >= round) ||
    seats.reduce((sum, { cards }) => sum + cards, 0) <= LARGEST_LOT
  );
}

/** The tiles of the rounds before `round`. */
export function earlierTiles({ tiles }: Column, round: number): number {
  return tiles.slice(0, round - 1).reduce((sum, tile) => sum + tile, 0);
}

/** What one painting pays if its artist comes first, second and third. */
export function paysByRank(column: Column, round: number): number[] {
  return TILES.map((tile) => tile + earlierTiles(column, round));
}
