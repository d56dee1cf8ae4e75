"""One interface to SciPy's two kinds of continuous distribution."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np
from scipy import stats

from modernart_widget._spelling import brief
from modernart_widget.lab._numbers import Array
from modernart_widget.lab.distributions import tabulation

_TAILS = np.array([10.0**-power for power in range(1, 13)])
_RAREST = 1e-9
_SPAN_TAIL = 0.002
_QUARTILES = np.array([0.25, 0.5, 0.75])
# Neighbours in the grid differ by at most these, in the log odds and as a share of their scale.
_ODDS_STEP = 0.01
_VALUE_STEP = 0.004
_LOG_ODDS_RANGE = (-28.0, 14.0)
_MOST_HALVINGS = 60
_MOST_NODES = 100_000
_EXAMPLE = "such as scipy.stats.uniform(0, 100)"


@contextmanager
def _far_tails() -> Iterator[None]:
    """SciPy warns of underflow in tails that we visit on purpose."""
    with np.errstate(all="ignore"), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield


class Distribution:
    """A continuous distribution: frozen (`stats.norm(50, 10)`) or a random variable (`stats.Normal()`)."""

    def __init__(self, source: Any, name: str) -> None:
        self.source = _frozen(source, name)
        self._classic = hasattr(self.source, "rvs")
        low, high = self.source.support()
        if np.ndim(low) or np.ndim(high):
            raise ValueError(f"{name} has arrays as parameters. Give a list, with one for each bidder.")
        self.low, self.high = float(low), float(high)
        if not self.low < self.high:
            raise ValueError(f"{name} has parameters that SciPy does not allow: {self}.")
        family = getattr(self.source, "dist", self.source)
        self.is_uniform = type(family) in (type(stats.uniform), getattr(stats, "Uniform", None))

    def __repr__(self) -> str:
        if self._classic:
            parts = [brief(part) for part in self.source.args]
            parts += [f"{key}={brief(part)}" for key, part in self.source.kwds.items()]
            family = self.source.dist
            name = type(family).__name__ if family.name == "Distribution" else family.name
            return f"{name}({', '.join(parts)})"
        return brief(self.source)

    def fill(self, out: Array, rng: np.random.Generator) -> None:
        """Draw into `out`."""
        if self.is_uniform:
            rng.random(out=out)
            out *= self.high - self.low
            if self.low:
                out += self.low
        elif self._draws_slowly:
            out[:] = np.interp(rng.random(len(out)), *self._inverse_cdf)
        else:
            out[:] = self._sample(len(out), rng)

    def cdf(self, x: Array | float) -> Array:
        return self._integral.cdf(np.asarray(x, float)) if self._integral else self._call("cdf", "cdf", x)

    def sf(self, x: Array | float) -> Array:
        return self._integral.sf(np.asarray(x, float)) if self._integral else self._call("sf", "ccdf", x)

    def pdf(self, x: Array | float) -> Array:
        return self._call("pdf", "pdf", x)

    def ppf(self, share: Array | float) -> Array:
        if self._inverts_slowly:
            return self._invert(share, 1 - np.asarray(share))
        return self._call("ppf", "icdf", share)

    def isf(self, share: Array | float) -> Array:
        if self._inverts_slowly:
            return self._invert(1 - np.asarray(share), share)
        return self._call("isf", "iccdf", share)

    def log_cdf(self, x: Array) -> Array:
        """Precise in both tails."""
        above = self.sf(x)
        with _far_tails():
            result = np.log1p(-above)
            lower = above > 0.5
            result[lower] = np.log(self.cdf(x[lower]))
            # The random variables' own logcdf can be a slow integral, so it is kept for where it is needed.
            lost = np.isinf(result) & (x > self.low)
            if lost.any() and not (self._classic and self._integral):  # its integral underflows too
                result[lost] = self._call("logcdf", "logcdf", x[lost])
        return np.where(np.isnan(result), -np.inf, result)

    def same_as(self, other: "Distribution") -> bool:
        if self.source is other.source:
            return True
        if (self.low, self.high) != (other.low, other.high):
            return False
        return bool(np.allclose(self.cdf(self.grid), other.cdf(self.grid), rtol=1e-9, atol=1e-14))

    def span(self) -> tuple[float, float]:
        """Its range, without a tail that has no end."""
        low, high = self.ppf(np.array([_SPAN_TAIL, 1 - _SPAN_TAIL])).tolist()
        return self.low if np.isfinite(self.low) else low, self.high if np.isfinite(self.high) else high

    @property
    def grid(self) -> Array:
        """Points from the lowest value that is not negative into the far tail, dense wherever F changes."""
        return self._log_cdf_on_grid[0]

    def quantiles(self, shares: Array) -> Array:
        """A quick `ppf` for many points. Negative values come out as 0: neither would ever bid."""
        grid, log_cdf = self._log_cdf_on_grid
        return np.asarray(np.interp(shares, np.exp(log_cdf), grid))

    @cached_property
    def _log_cdf_on_grid(self) -> tuple[Array, Array]:
        return self._tabulate(max(self.low, 0.0))

    @cached_property
    def _inverse_cdf(self) -> tuple[Array, Array]:
        """Shares, and their quantiles: the negative ones too."""
        grid, log_cdf = self._log_cdf_on_grid if self.low >= 0 else self._tabulate(float(self.ppf(_RAREST)))
        return np.exp(log_cdf), grid

    def _tabulate(self, start: float) -> tuple[Array, Array]:
        lower, median, upper = self.ppf(_QUARTILES)
        x = self._landmarks(start, median, upper - lower)
        log_cdf = self.log_cdf(x)
        for _ in range(_MOST_HALVINGS):
            middle = (x[:-1] + x[1:]) / 2
            with _far_tails():
                odds = np.clip(log_cdf - np.log(np.abs(np.expm1(log_cdf))), *_LOG_ODDS_RANGE)
            wide = np.diff(x) > _VALUE_STEP * (np.abs(middle - median) + upper - lower)
            split = (wide | (np.diff(odds) > _ODDS_STEP)) & (x[:-1] < middle) & (middle < x[1:])
            if not split.any() or len(x) > _MOST_NODES:
                break
            places = np.flatnonzero(split) + 1
            x = np.insert(x, places, middle[split])
            log_cdf = np.insert(log_cdf, places, self.log_cdf(middle[split]))
        return x, np.maximum.accumulate(log_cdf)

    def _landmarks(self, start: float, median: float, spread: float) -> Array:
        near_start = start + spread * np.geomspace(1e-14, 1e-2, 1200)
        tails = [self.ppf(_TAILS), self.isf(_TAILS)]
        x = np.concatenate([[start, median, self.high], near_start, *tails])
        x = np.unique(x[np.isfinite(x) & (x >= start) & (x <= self.high)])
        return x if len(x) > 1 else np.array([start, start + spread])

    def _is_numerical(self, *jobs: Callable[[], object]) -> bool:
        return not self.is_uniform and any(map(tabulation.is_numerical, jobs))

    @cached_property
    def _draws_slowly(self) -> bool:
        return self._is_numerical(lambda: self._sample(len(_QUARTILES), np.random.default_rng(0)))

    @cached_property
    def _inverts_slowly(self) -> bool:
        return self._is_numerical(
            lambda: self._call("ppf", "icdf", _TAILS), lambda: self._call("isf", "iccdf", _TAILS)
        )

    @cached_property
    def _integral(self) -> tabulation.Integral | None:
        """None if the source's own cdf and sf are quick, or the only ones that are right."""
        if self.is_uniform:
            return None
        median, spread = self._middle
        probes = median + spread * np.array([-4, 0, 4])
        if not self._is_numerical(
            lambda: self._call("cdf", "cdf", probes), lambda: self._call("sf", "ccdf", probes)
        ):
            return None
        with _far_tails():
            integral = tabulation.Integral(self.pdf, self._edges)
        return integral if integral.is_whole else None

    @cached_property
    def _middle(self) -> tuple[float, float]:
        """The median, and the distance between the quartiles."""
        lower, median, upper = self._call("ppf", "icdf", _QUARTILES).tolist()
        return median, upper - lower

    @cached_property
    def _edges(self) -> Array:
        return tabulation.edges(self.low, self.high, *self._middle)

    def _invert(self, below: Array | float, above: Array | float) -> Array:
        """The points with these shares on either side. The smaller share is the precise one."""
        below, above = np.asarray(below, float), np.asarray(above, float)
        x = np.select([below == 0, above == 0], [self.low, self.high], np.nan)
        lower, upper = (below > 0) & (below <= above), (above > 0) & (above < below)
        with _far_tails():
            x[lower] = tabulation.inverse(self.cdf, self.pdf, below[lower], self._edges)
            x[upper] = tabulation.inverse(lambda x: -self.sf(x), self.pdf, -above[upper], self._edges)
        return x

    def _sample(self, size: int, rng: np.random.Generator) -> Any:
        return (
            self.source.rvs(size=size, random_state=rng)
            if self._classic
            else self.source.sample(size, rng=rng)
        )

    def _call(self, classic: str, modern: str, x: Array | float) -> Array:
        with _far_tails():
            return np.asarray(getattr(self.source, classic if self._classic else modern)(x), dtype=float)


def _frozen(source: Any, name: str) -> Any:
    if isinstance(source, stats.rv_continuous):
        if source.numargs:
            raise TypeError(f"{name} needs its parameters: scipy.stats.{source.name}({source.shapes}).")
        return source()
    kinds = [kind.__name__ for kind in type(getattr(source, "dist", source)).__mro__]
    if "rv_discrete" in kinds or "DiscreteDistribution" in kinds:
        raise TypeError(
            f"{name} is discrete. This market needs a continuous distribution, {_EXAMPLE}. "
            "lab.DrawnMarket takes any draws."
        )
    is_variable = hasattr(source, "icdf") and not isinstance(source, type)
    if "rv_continuous" not in kinds and not is_variable:
        raise TypeError(f"{name} must be a continuous SciPy distribution, {_EXAMPLE}, not {brief(source)}.")
    return source
