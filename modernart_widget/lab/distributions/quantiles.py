"""Any distribution as a table of its quantiles, which can be stored, compared and rebuilt."""

import functools
from typing import Any, NamedTuple

import numpy as np
from scipy import stats

from modernart_widget.lab._numbers import Array
from modernart_widget.lab.distributions import Distribution

# Results files hold tables for these shares, so they must never change. None is a round number, at which a
# mixture's gap might lie.
_TAIL = np.geomspace(1.37e-6, 0.037, 34)
_SHARES = np.concatenate([_TAIL, np.linspace(0.0437, 0.9571, 150), 1 - _TAIL[::-1]])
_QUARTILES = _SHARES.searchsorted([0.25, 0.5, 0.75])
_DIGITS = 5
# Round numbers are common, and half of them would sit just where rounding turns.
_NUDGE = 0.0137


class Table(NamedTuple):
    """The ends of the support, with the quantiles between them."""

    points: tuple[float, ...]

    def __str__(self) -> str:
        return " ".join(f"{point:.15g}" for point in self.points)


def steady(numbers: Array, sizes: Array | float) -> list[float]:
    """Rounded to a few digits of `sizes`, so that the last bits, which differ between machines, are lost."""
    with np.errstate(all="ignore"):
        steps = 10 ** (np.floor(np.log10(sizes) + _NUDGE) + 1 - _DIGITS)
        rounded = np.floor(numbers / steps + 0.5 + _NUDGE) * steps
    return [float(f"{each:.14g}") for each in np.where(np.isfinite(rounded), rounded, numbers).ravel() + 0.0]


@functools.lru_cache(maxsize=1024)
def table_of(distribution: Distribution) -> Table:
    if isinstance(family := getattr(distribution.source, "dist", None), _Interpolated):
        return family.table
    quantiles = distribution.ppf(_SHARES)
    lower, median, upper = quantiles[_QUARTILES]
    points = np.array([distribution.low, *quantiles, distribution.high])
    return Table(tuple(steady(points, np.maximum(upper - lower, np.abs(points - median)))))


def from_text(text: str) -> Any:
    """The SciPy distribution whose table this is. Raises `ValueError`."""
    points = tuple(map(float, text.split()))
    if len(points) != len(_SHARES) + 2 or not np.isfinite(points[1:-1]).all() or not points[1] < points[-2]:
        raise ValueError("That is no table of quantiles.")
    return _Interpolated(Table(points), a=points[0], b=points[-1])()


class _Interpolated(stats.rv_continuous):  # type: ignore[misc]
    """Uniform between two quantiles. An endless tail is empty beyond the last."""

    def __init__(self, table: Table, **options: Any) -> None:
        self.table = table
        points, shares = np.maximum.accumulate(table.points), np.array([0, *_SHARES, 1])
        self._points, first = np.unique(points[np.isfinite(points)], return_index=True)
        self._shares = shares[np.isfinite(points)][first]
        self._shares[[0, -1]] = 0, 1
        super().__init__(**options)

    def _updated_ctor_param(self) -> dict[str, Any]:
        """SciPy makes a copy from these when it freezes a distribution."""
        return {**super()._updated_ctor_param(), "table": self.table}

    def _cdf(self, x: Array) -> Array:
        return np.asarray(np.interp(x, self._points, self._shares))

    def _ppf(self, share: Array) -> Array:
        return np.asarray(np.interp(share, self._shares, self._points))

    def _pdf(self, x: Array) -> Array:
        heights = np.array([0, *np.diff(self._shares) / np.diff(self._points), 0])
        return np.asarray(heights[self._points.searchsorted(x)])
