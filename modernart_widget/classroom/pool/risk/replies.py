"""What a bidder with utility profit ** (1 − ρ) bids at first price, for a whole range of ρ at once.

The range is one of `EAGERNESS`, 1 / (2 − ρ), which runs from 0 to 1, and in which bids are nearly linear.
Each table has a row for each value and a column for each eagerness.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from modernart_widget.lab._numbers import Array
from modernart_widget.lab.distributions import Distribution
from modernart_widget.lab.equilibria.curves import from_point, middles, running_mean
from modernart_widget.lab.strategies import Bidder

EAGERNESS = np.linspace(0.02, 1 - 1e-9, 99)

_MOST_NODES, _BIDS, _MOST_VALUES = 1500, 500, 300


class Rival(NamedTuple):
    """Rising bids, and the log of the chance that this rival bids no more."""

    bids: Array
    log_cdf: Array


def robot(bidder: Bidder, values: Distribution, reserve: float) -> Rival:
    grid = _grid(values, 0)
    if reserve > grid[0]:
        grid = np.union1d(grid, _grid(values, reserve))
    return Rival(np.maximum.accumulate(bidder.bids(grid, dropouts=())), values.log_cdf(grid))


def classmate(values: Distribution, bidders: int, reserve: float, eagerness: float) -> Rival:
    """One who bids the equilibrium. Some classmates bid more than its highest bid, so it is carried on."""
    grid = _grid(values, reserve)
    log_cdf = values.log_cdf(grid)
    bids = _equilibrium(grid, log_cdf, bidders, eagerness)
    if np.isfinite(values.high):
        # The first-order condition gives the density of bids at the top.
        density = (1 / eagerness - 1) / (bidders - 1) / max(grid[-1] - bids[-1], 1e-9 * grid[-1])
        further = np.linspace(0, grid[-1] - bids[-1], _BIDS)[1:]
        return Rival(np.append(bids, bids[-1] + further), np.append(log_cdf, np.log1p(density * further)))
    return Rival(bids, log_cdf)


def equilibria(values: Distribution, bidders: int, reserve: float, own: Array) -> Array:
    """The bids at the values `own`, if all bidders are as eager."""
    grid = _grid(values, reserve)
    log_cdf = values.log_cdf(grid)
    return np.column_stack(
        [np.interp(own, grid, _equilibrium(grid, log_cdf, bidders, each)) for each in EAGERNESS]
    )


def best_replies(rivals: Sequence[Rival], reserve: float, own: Array) -> Array:
    """The best bids against these rivals, at the values `own`."""
    values = np.unique(own)
    if len(values) > _MOST_VALUES:
        values = np.quantile(own, np.linspace(0, 1, _MOST_VALUES))
    low = max(reserve, *(rival.bids[0] for rival in rivals))
    high = max(min(max(rival.bids[-1] for rival in rivals), values[-1]), low * (1 + 1e-9) + 1e-12)
    bids = low + (high - low) * np.linspace(0, 1, _BIDS) ** 2  # the chance is steepest at the start
    with np.errstate(all="ignore"):
        chance = np.sum([np.log(np.interp(bids, each.bids, np.exp(each.log_cdf))) for each in rivals], axis=0)
        profits = np.log(np.maximum(values[:, None] - bids, 0))
        margins = np.diff(bids) / np.diff(chance)
        table = [
            _peaks(values, bids, (power * profits + chance).argmax(axis=1), power * margins)
            for power in 1 / EAGERNESS - 1
        ]
    return np.column_stack([np.interp(own, values, column) for column in table])


def _peaks(values: Array, bids: Array, best: Any, margins: Array) -> Array:
    """Each best bid on the grid, moved to where the first-order condition holds between its neighbours."""
    between = middles(bids)
    suited = between + margins  # the value for which each is the best
    # Where the peak is narrower than the grid, the best point may be one off.
    best = best + ((best < len(suited)) & (values > suited[np.minimum(best, len(suited) - 1)]))
    best = best - ((best > 0) & (values < suited[np.maximum(best - 1, 0)]))
    below, above = np.maximum(best - 1, 0), np.minimum(best, len(between) - 1)
    share = np.clip((values - suited[below]) / (suited[above] - suited[below]), 0, 1)
    moved = between[below] + share * (between[above] - between[below])
    inside = (below < above) & np.isfinite(moved)
    return np.asarray(np.minimum(np.where(inside, moved, bids[best]), values))


def _grid(values: Distribution, reserve: float) -> Array:
    grid = np.append(values.grid[: -1 : 1 + len(values.grid) // _MOST_NODES], values.grid[-1])
    return from_point(reserve, grid) if reserve > grid[0] else grid


def _equilibrium(grid: Array, log_cdf: Array, bidders: int, eagerness: float) -> Array:
    return running_mean(grid, (bidders - 1) / (1 / eagerness - 1) * log_cdf, grid[0])
