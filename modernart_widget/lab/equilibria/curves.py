"""Numerical tools that the equilibria share."""

from collections.abc import Callable

import numpy as np

from modernart_widget.lab._numbers import Array

Curve = Callable[[Array], Array]

_ZOOM_POINTS = 65
_ZOOMS = 8
_SERIES_BELOW = 1e-5


def running_mean(heights: Array, log_weight: Array, start: float) -> Array:
    """Solve db = (height − b) d(log weight), from b = `start`: the mean height so far, under that weight.

    Each step is exact for a height that is linear in the log weight. So it stays stable with any number
    of bidders, where the weight itself, a power of F, would underflow.
    """
    with np.errstate(all="ignore"):
        steps = np.diff(log_weight)
        steps = np.where(np.isnan(steps), np.inf, np.maximum(steps, 0))
        fresh = -np.expm1(-steps)
        late = np.where(steps < _SERIES_BELOW, steps / 2, 1 - fresh / steps)
    gains = fresh * heights[:-1] + late * np.diff(heights)
    means = [start]
    for keep, gain in zip(np.exp(-steps).tolist(), gains.tolist(), strict=True):
        means.append(means[-1] * keep + gain)
    return np.array(means)


def from_point(start: float, grid: Array) -> Array:
    """The grid from `start` on, with more points where the bids bend away from the reserve."""
    later = grid[grid > start]
    if not len(later):
        return np.array([start])
    reach = later[min(len(later) - 1, 50)] - start
    return np.unique(np.concatenate([[start], start + reach * np.geomspace(1e-6, 1, 300), later]))


def crossing(rising: Curve, level: float, grid: Array) -> float:
    """The first point at which `rising` reaches `level`; infinite if it never does."""
    for _ in range(_ZOOMS):
        reached = rising(grid) >= level
        first = int(reached.argmax())
        if not reached[first]:
            return np.inf
        if first == 0:
            return float(grid[0])
        grid = np.linspace(grid[first - 1], grid[first], _ZOOM_POINTS)
    return float(grid[-1])


def peak(height: Curve, grid: Array, zooms: int = 4) -> float:
    """Where `height` is greatest, of all its peaks; the last such point of a level stretch."""
    for _ in range(zooms):
        best = len(grid) - 1 - int(height(grid)[::-1].argmax())
        point = float(grid[best])
        around = np.linspace(grid[max(best - 2, 0)], grid[min(best + 2, len(grid) - 1)], _ZOOM_POINTS)
        grid = np.union1d(around, [point])
    return point


def middles(points: Array) -> Array:
    return (points[:-1] + points[1:]) / 2


def total(steps: Array) -> Array:
    """The running sum, from 0."""
    return np.concatenate([[0.0], np.cumsum(steps)])
