"""Quick stand-ins for a cdf or its inverse, where SciPy would integrate or find a root for every point."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

import numpy as np
from numpy.polynomial import chebyshev

from modernart_widget.lab._numbers import Array

Curve = Callable[[Array], Array]

_DEGREE = 16
_NODES = chebyshev.chebpts2(_DEGREE + 1)  # with both ends, so that no jump hides beside an edge
_FIT = np.linalg.inv(chebyshev.chebvander(_NODES, _DEGREE))
_TOLERANCE = 1e-11
_ROUNDING = 8 * np.finfo(float).eps
_NOTHING = 1e-290
_MOST_LOST = 1e-7
_MOST_HALVINGS = 60
_MOST_AT_ONCE = 1000
_MOST_STEPS = 200
_LAST_MISS = 1e-9  # one more of Newton's steps squares it


class _Numerical(BaseException):
    """Not an Exception, which the code under watch might catch."""


def is_numerical(job: Callable[[], object]) -> bool:
    """Whether `job` enters SciPy's integrators or root finders. If so, it is stopped there.

    A distribution does not say how it computes, and may wrap another to any depth. Timing it would let
    the load on the machine decide which numbers a seed gives.
    """

    def watch(frame: FrameType, event: str, argument: object) -> None:
        if frame.f_globals.get("__name__", "").startswith(("scipy.integrate", "scipy.optimize")):
            raise _Numerical

    profiler: Any = sys.getprofile()
    try:
        sys.setprofile(watch)
        job()
    except _Numerical:
        return True
    finally:
        if hasattr(profiler, "enable"):  # cProfile's, which is not a function
            profiler.enable()
        else:
            sys.setprofile(profiler)
    return False


def edges(low: float, high: float, median: float, spread: float) -> Array:
    """Points that cut a distribution into pieces: even in the middle, geometric towards the ends."""
    outwards = spread * np.concatenate([np.arange(0, 4, 0.5), 4.0 ** np.arange(1, 60)])
    inwards = spread * 8.0 ** -np.arange(21)
    x = np.concatenate([median - outwards, median + outwards, [low, high], low + inwards, high - inwards])
    return np.unique(x[np.isfinite(x) & (x >= low) & (x <= high)])


class Integral:
    """A density, integrated once, as a polynomial on each piece. It is precise in both tails."""

    def __init__(self, pdf: Curve, edges: Array) -> None:
        self._starts, self._widths, density = _pieces(pdf, edges)
        self._within = chebyshev.chebint(density, lbnd=-1) * self._widths / 2
        masses = np.maximum(self._within.sum(axis=0), 0)
        self._masses = masses
        self._below = np.append(0, np.cumsum(masses))
        self._above = np.append(np.cumsum(masses[::-1])[::-1], 0)

    @property
    def is_whole(self) -> bool:
        """False if a narrow peak fell between the nodes, or the density is not one."""
        return bool(abs(self._below[-1] - 1) < _MOST_LOST)

    def cdf(self, x: Array) -> Array:
        piece, part = self._place(x)
        return np.asarray((self._below[piece] + part) / self._below[-1])

    def sf(self, x: Array) -> Array:
        piece, part = self._place(x)
        return np.asarray((self._above[piece + 1] + (self._masses[piece] - part)) / self._above[0])

    def _place(self, x: Array) -> tuple[Any, Array]:
        """The piece of each point, and the mass in that piece below the point."""
        piece = np.maximum(np.searchsorted(self._starts, x, side="right") - 1, 0)
        share = np.clip((x - self._starts[piece]) / self._widths[piece], 0, 1)
        part, mass = chebyshev.chebval(2 * share - 1, self._within[:, piece], False), self._masses[piece]
        return piece, np.where(share % 1 == 0, share * mass, np.clip(part, 0, mass))


def _pieces(pdf: Curve, edges: Array) -> tuple[Array, Array, Array]:
    """Starts, widths and Chebyshev coefficients. A piece is halved until its polynomial fits."""
    starts, ends, done = edges[:-1], edges[1:], []
    for halvings_left in reversed(range(_MOST_HALVINGS)):
        widths = ends - starts
        heights = np.nan_to_num(pdf(starts + widths * (_NODES[:, None] + 1) / 2), posinf=0)
        fitted = _FIT @ heights
        # The nodes are rounded, which is noise wherever the density is steep.
        noise = _ROUNDING * np.maximum(np.abs(starts), np.abs(ends)) / widths * heights.max(axis=0)
        split = np.abs(fitted[-2:]).sum(axis=0) > _TOLERANCE * heights.min(axis=0) + noise + _NOTHING
        split &= halvings_left > 0 and split.sum() <= _MOST_AT_ONCE
        done.append(np.vstack([starts, widths, fitted])[:, ~split])
        if not split.any():
            break
        middles = (starts + widths / 2)[split]
        starts, ends = np.append(starts[split], middles), np.append(middles, ends[split])
    table = np.hstack(done)
    table = table[:, np.argsort(table[0])]
    return table[0], table[1], table[2:]


def inverse(rising: Curve, slope: Curve, levels: Array, edges: Array) -> Array:
    """Where `rising` reaches each of `levels`: by Newton's steps, and by halving where those stray."""
    heights = np.fmax.accumulate(np.nan_to_num(rising(edges), nan=-np.inf))
    piece = np.clip(np.searchsorted(heights, levels), 1, len(edges) - 1)
    low, high = edges[piece - 1], edges[piece]
    x, last = (low + high) / 2, high - low
    left = np.arange(len(levels))
    for _ in range(_MOST_STEPS):
        if not len(left):
            break
        here = x[left]
        miss = rising(here) - levels[left]
        low[left], high[left] = np.where(miss < 0, (here, high[left]), (low[left], here))
        step = -miss / slope(here)
        sound = (low[left] <= here + step) & (here + step <= high[left]) & (2 * np.abs(step) <= last[left])
        step = np.where(sound, step, (low[left] + high[left]) / 2 - here)
        x[left], last[left] = here + step, np.abs(step)
        arrived = sound & (np.abs(miss) <= _LAST_MISS * np.abs(levels[left]))
        left = left[~arrived & (np.abs(step) > _ROUNDING * np.abs(here))]
    return x
