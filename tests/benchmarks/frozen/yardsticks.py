"""Two public measures of a painting: its prospects, and what it would pay if the round ended now."""

from functools import cache
from itertools import product

import numpy as np

from modernart_widget.engine.rules import CARDS_TO_END_ROUND, STEP
from modernart_widget.engine.scoring import award_tiles
from tests.benchmarks.frozen.position import COLUMNS, TILE_BY_PLACE, Array, places

YARDSTICKS = ESTIMATE, AS_IT_STANDS = 0, 1


@cache
def prospects(played):
    """For each artist, the chance of a tile and the expected tile, over all ways for the round to go on."""
    if CARDS_TO_END_ROUND in played:
        return np.array([(tile > 0, tile) for tile in award_tiles(played)], float)
    odds = np.arange(12, 17) * (1 + 0.35 * np.array(played))
    after = [tuple(count + (column == card) for column, count in enumerate(played)) for card in range(5)]
    return np.einsum("n,nak->ak", odds / odds.sum(), [prospects(counts) for counts in after])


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


def lot_yardsticks(played: Array, columns: Array, artist: Array, size: Array) -> Array:
    """(yardstick): what a lot pays by each."""
    code = count_code(played)
    earlier = columns[np.arange(len(code)), artist]
    worth: Array = (TILE[code, artist] + RANKED[code, artist] * earlier[:, None]) * size[:, None]
    return worth.astype(np.float32)
