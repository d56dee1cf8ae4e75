"""Guerre, Perrigne and Vuong's inversion: the value for which each first-price bid is the best reply.

Their value = bid + G / ((n − 1)·g) is computed by rank u, as bid + u·Q′(u) / (n − 1), where Q is the bids'
quantile function. Its slope is smoothed over ranks, so the window follows skewed bids, and the density
that has no bound at a reserve is only a slope of 0.
"""

from typing import NamedTuple

import numpy as np

from modernart_widget.lab._numbers import Array, Mask

FEWEST_TO_TRUST = 30

_MOST_CELLS, _POINTS = 2000, 201
# As shares of the bids: the window's half-width at one bid, and the edge that is not trusted.
_WINDOW, _EDGE = 0.7, 0.75
_NARROWING, _MOST_REACH = 3.5, 0.8
_HEAPS_IN_WINDOW, _HEAPS_IN_EDGE = 2.5, 1.5
_ERRORS_IN_FALL = 2.2
_SPANS_TO_STRAY = 3


class Inverted(NamedTuple):
    """Each has an item for each bid."""

    values: Array
    errors: Array
    near_edge: Mask
    falling: Mask  # the values fall within its window


def invert(bids: Array, passes: int, bidders: int) -> Inverted:
    size = len(bids)
    amounts, which, counts = np.unique(bids, return_inverse=True, return_counts=True)
    # Equal bids share their middle rank, which spreads a heap over the stretch that was rounded to it.
    ranks, heap = (np.cumsum(counts) - counts / 2) / size, counts.max() / size
    edge = max(_EDGE * size ** (-1 / 3), _HEAPS_IN_EDGE * heap) if size >= FEWEST_TO_TRUST else 0.5
    window = max(_WINDOW * size ** (-1 / 5), _HEAPS_IN_WINDOW * heap)

    at = np.linspace(ranks[0], ranks[-1], _POINTS)
    # The window narrows towards the ends, where the slope may have no bound, and never reaches them.
    reach = min(_NARROWING * window, _MOST_REACH)
    widths = np.minimum(window, reach * np.maximum(np.minimum(at, 1 - at), edge))
    low, high = np.quantile(bids, [0.05, 0.95])
    stray = amounts > high + _SPANS_TO_STRAY * (high - low)  # such as a slip of the pen
    slopes, noise = _slopes(ranks, np.minimum(amounts, amounts[~stray][-1]), at, widths, size)
    beaten = (passes + at * size) / size  # a rival who passes is beaten too
    margins = beaten * slopes / (bidders - 1)
    inside = np.minimum(at, 1 - at) > edge
    falls = at[inside][_falls((np.interp(at, ranks, amounts) + margins)[inside], (margins * noise)[inside])]
    falling = (np.abs(at[:, None] - falls) < widths[:, None]).any(axis=1).astype(float)

    def by_bid(curve: Array) -> Array:
        return np.interp(ranks, at, curve)[which]

    near_edge = ((np.minimum(ranks, 1 - ranks) <= edge) | stray)[which]
    return Inverted(bids + by_bid(margins), by_bid(margins * noise), near_edge, by_bid(falling) > 0.5)


def _slopes(ranks: Array, amounts: Array, at: Array, widths: Array, size: int) -> tuple[Array, Array]:
    """The mean slope under Epanechnikov's kernel, and its standard error as a share of it."""
    cuts, step = np.linspace(ranks[0], ranks[-1], min(size, _MOST_CELLS), retstep=True)
    weights = np.maximum(1 - ((cuts[1:] - step / 2 - at[:, None]) / widths[:, None]) ** 2, 0)
    weights /= weights.sum(axis=1, keepdims=True)
    # The distance between neighbouring bids is about exponential: its deviation equals its mean.
    noise = np.sqrt((weights**2).sum(axis=1) / (step * size))
    return weights @ np.diff(np.interp(cuts, ranks, amounts)) / step, noise


def _falls(values: Array, errors: Array) -> Mask:
    """Both ends of each fall that is more than noise, and all between them."""
    least, most = values - _ERRORS_IN_FALL * errors, values + _ERRORS_IN_FALL * errors
    return np.asarray(np.maximum.accumulate(least) > np.minimum.accumulate(most[::-1])[::-1])
