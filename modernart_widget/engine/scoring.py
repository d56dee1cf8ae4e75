"""Who is ranked, what a painting pays, and who is paid for a lot. A row has a number for each artist."""

from collections.abc import Sequence
from functools import cache, lru_cache

from modernart_widget.engine.phase import Lot
from modernart_widget.engine.rules import STEP, TILES, Rules

Row = tuple[int, ...]

EMPTY_ROW: Row = (0, 0, 0, 0, 0)


def ranking(played: Row) -> list[int]:
    """The columns of the artists with a card played, best first. A tie goes to the left."""
    return sorted((column for column, count in enumerate(played) if count), key=lambda c: -played[c])


@cache
def award_tiles(played: Row) -> Row:
    """The row of tiles that these counts earn."""
    tiles = dict(zip(ranking(played), TILES, strict=False))
    return tuple(tiles.get(column, 0) for column in range(len(played)))


def column_sums(tableau: Sequence[Row]) -> Row:
    return tuple(map(sum, zip(EMPTY_ROW, *tableau, strict=True)))


@lru_cache(maxsize=10_000)
def payouts(played: Row, columns: Row) -> Row:
    """What a painting by each artist pays if the round ends with these counts, on these earlier columns."""
    return tuple(tile and tile + earlier for tile, earlier in zip(award_tiles(played), columns, strict=True))


def proceeds(lot: Lot, price: int, rules: Rules) -> tuple[tuple[int, int], ...]:
    """Who the price is due to, as (seat, amount)."""
    if rules.split_double and lot.opener != lot.auctioneer:
        smaller_half = price // (2 * STEP) * STEP
        return (lot.auctioneer, price - smaller_half), (lot.opener, smaller_half)
    return ((lot.auctioneer, price),)
