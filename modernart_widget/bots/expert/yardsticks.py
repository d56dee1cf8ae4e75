"""Two public measures of a painting: `valuation.prospects`, and what it would pay if the round ended now."""

from itertools import product

import numpy as np

from modernart_widget.bots.expert.position import COLUMNS, TILE_BY_PLACE, Array, one_hot, places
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


def worth_after_one_more(played: Array, columns: Array, artist: Array) -> Array:
    """The estimate of a painting, once another card by its artist is played."""
    rows, after = np.arange(len(artist)), played + one_hot(artist, len(COLUMNS))
    code = count_code(after % CARDS_TO_END_ROUND)
    is_fifth = after[rows, artist] == CARDS_TO_END_ROUND
    ranked = np.where(is_fifth, 1, RANKED[code, artist, ESTIMATE])
    tile = np.where(is_fifth, TILE_BY_PLACE[0], TILE[code, artist, ESTIMATE])
    worth: Array = tile + ranked * columns[rows, artist]
    return worth


def lot_yardsticks(played: Array, columns: Array, artist: Array, size: Array) -> Array:
    """(yardstick): what a lot pays by each."""
    code = count_code(played)
    earlier = columns[np.arange(len(code)), artist]
    worth: Array = (TILE[code, artist] + RANKED[code, artist] * earlier[:, None]) * size[:, None]
    return worth.astype(np.float32)
