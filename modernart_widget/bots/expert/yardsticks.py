"""Two public measures of a painting: `valuation.prospects`, and what it would pay if the round ended now."""

from itertools import product

import numpy as np

from modernart_widget.bots.expert.position import COLUMNS, TILE_BY_PLACE, Array, places
from modernart_widget.bots.valuation import prospects
from modernart_widget.engine.rules import CARDS_TO_END_ROUND, STEP

YARDSTICKS = ESTIMATE, AS_IT_STANDS = 0, 1

# Every way that the counts can stand while a round is still going, in the order of `count_code`.
_COUNTS = list(product(range(CARDS_TO_END_ROUND), repeat=len(COLUMNS)))
ALL_COUNTS = np.array(_COUNTS)
_DIGITS = CARDS_TO_END_ROUND ** COLUMNS[::-1]

_PROSPECTS = np.array([prospects(counts) for counts in _COUNTS])
_TILES_NOW = TILE_BY_PLACE[places(ALL_COUNTS)]
# Both are (counts, artist, yardstick).
RANKED = np.stack([_PROSPECTS[..., 0], _TILES_NOW > 0], axis=-1).astype(np.float32)
TILE = np.stack([_PROSPECTS[..., 1] / STEP, _TILES_NOW], axis=-1).astype(np.float32)


def count_code(played: Array) -> Array:
    """The row of ALL_COUNTS that holds these counts."""
    code: Array = played.astype(np.intp) @ _DIGITS
    return code


def _after_more_cards() -> Array:
    """(counts, artist played, one card or two, chance of a tile or expected tile, artist)."""
    more = np.eye(len(COLUMNS), dtype=np.intp)[:, None] * np.array([1, 2])[:, None]
    counts = np.minimum(ALL_COUNTS[:, None, None] + more, CARDS_TO_END_ROUND).reshape(-1, len(COLUMNS))
    tiles, code = TILE_BY_PLACE[places(counts)], count_code(counts % CARDS_TO_END_ROUND)
    going_on = np.stack([RANKED[code, :, ESTIMATE], TILE[code, :, ESTIMATE]], axis=1)
    is_over = counts.max(1)[:, None, None] == CARDS_TO_END_ROUND
    after = np.where(is_over, np.stack([tiles > 0, tiles], axis=1), going_on)
    return after.reshape(*ALL_COUNTS.shape, *more.shape[1:2], *after.shape[1:])


AFTER = _after_more_cards()


def worth_after_one_more(played: Array, columns: Array, artist: Array) -> Array:
    """The estimate of a painting, once another card by its artist is played."""
    ranked, tile = AFTER[count_code(played), artist, 0, :, artist].T
    worth: Array = tile + ranked * columns[np.arange(len(artist)), artist]
    return worth


def lot_yardsticks(played: Array, columns: Array, artist: Array, size: Array) -> Array:
    """(yardstick): what a lot pays by each."""
    code = count_code(played)
    earlier = columns[np.arange(len(code)), artist]
    worth: Array = (TILE[code, artist] + RANKED[code, artist] * earlier[:, None]) * size[:, None]
    return worth.astype(np.float32)
