"""Who the bidders are: what each knows, and what the lot is worth to each."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy import stats

from modernart_widget._numbers import count
from modernart_widget._spelling import checks_keywords
from modernart_widget.lab._numbers import Array, amount
from modernart_widget.lab.distributions import Distribution

MOST_BIDDERS = 200
_DEFAULT_BIDDERS = 4


class Draw(NamedTuple):
    """Both have a row for each seat and a column for each auction."""

    signals: Array  # what the seat sees: its private value, or its signal
    values: Array  # what the lot is really worth to it


class Market(ABC):
    _bidders: int
    _signal_name = "signal"
    _private = False  # whether each bidder knows their own value
    _risk_aversion: tuple[float, ...] = (0,)

    @property
    def bidders(self) -> int:
        return self._bidders

    @cached_property
    def _same_values(self) -> bool:
        return True

    def _draw(self, rng: np.random.Generator, size: int, out: Array | None = None) -> Draw:
        signals = np.empty((self.bidders, size)) if out is None else out
        common = self._fill(signals, rng)
        return Draw(signals, signals if common is None else np.broadcast_to(common, signals.shape))

    def _utility(self, seat: int, profit: Array) -> Array:
        return profit

    @abstractmethod
    def _fill(self, signals: Array, rng: np.random.Generator) -> Array | None:
        """Draw into `signals`, and return the common value, if there is one."""

    @abstractmethod
    def _given(self, seat: int, signal: float, shares: Array) -> Draw:
        """The auctions in which `seat` sees `signal`, made from uniform `shares` of a Draw's shape."""

    @abstractmethod
    def _quantiles(self, seat: int, shares: Array) -> Array:
        """Signals that spread over the seat's range as `shares` do over 0 to 1."""

    @abstractmethod
    def _signal_range(self) -> tuple[float, float]:
        """That of the first seat, without a tail that has no end."""

    @abstractmethod
    def _value_range(self) -> tuple[float, float]:
        """That of all seats, likewise."""


class PrivateValues(Market):
    """Each bidder knows what the lot is worth to them, and the values are independent.

    `values` is a continuous SciPy distribution, by default uniform from 0 to 100. `risk_aversion` is
    ρ, from 0 to below 1, in the utility profit ** (1 − ρ). Either may be a list with one for each seat.
    """

    _signal_name = "value"
    _private = True

    @checks_keywords
    def __init__(
        self, bidders: int | None = None, values: Any = None, *, risk_aversion: float | Sequence[float] = 0
    ) -> None:
        if bidders is None:
            lists = (len(given) for given in (values, risk_aversion) if _is_list(given))  # type: ignore[arg-type]
            bidders = next(lists, _DEFAULT_BIDDERS)
        self._bidders = count("bidders", bidders, 2, MOST_BIDDERS)
        sources = self._by_seat("values", stats.uniform(0, 100) if values is None else values)
        wrapped = {id(source): Distribution(source, "values") for source in sources}
        self._distributions = tuple(wrapped[id(source)] for source in sources)
        self._risk_aversion = tuple(map(_risk_aversion, self._by_seat("risk_aversion", risk_aversion)))

    def __repr__(self) -> str:
        values = self._distributions[0] if self._same_values else list(self._distributions)
        rho = self._risk_aversion[0] if len(set(self._risk_aversion)) == 1 else list(self._risk_aversion)
        risk = f", risk_aversion={rho}" if rho else ""
        return f"PrivateValues(bidders={self.bidders}, values={values}{risk})"

    @cached_property
    def _same_values(self) -> bool:
        return all(self._distributions[0].same_as(other) for other in self._distributions)

    def _by_seat(self, name: str, given: Any) -> list[Any]:
        if not _is_list(given):
            return [given] * self.bidders
        if len(given) != self.bidders:
            raise ValueError(f"{name} lists {len(given)}, but there are {self.bidders} bidders.")
        return list(given)

    def _utility(self, seat: int, profit: Array) -> Array:
        rho = self._risk_aversion[seat]
        # A power of a loss is not defined, so a loss hurts as much as the same gain pleases.
        return np.sign(profit) * np.abs(profit) ** (1 - rho) if rho else profit

    def _fill(self, signals: Array, rng: np.random.Generator) -> None:
        for row, distribution in zip(signals, self._distributions, strict=True):
            distribution.fill(row, rng)

    def _given(self, seat: int, signal: float, shares: Array) -> Draw:
        values = np.array([self._quantiles(other, row) for other, row in enumerate(shares)])
        values[seat] = signal
        return Draw(values, values)

    def _quantiles(self, seat: int, shares: Array) -> Array:
        return self._distributions[seat].quantiles(shares)

    def _signal_range(self) -> tuple[float, float]:
        return self._distributions[0].span()

    def _value_range(self) -> tuple[float, float]:
        lows, highs = zip(*(each.span() for each in self._distributions), strict=True)
        return max(min(lows), 0), max(highs)


class CommonValue(Market):
    """The lot is worth the same to all, uniform from `low` to `high`, and nobody knows how much.

    Each bidder sees a signal of their own, uniform within `noise` of the true value.
    """

    @checks_keywords
    def __init__(
        self, bidders: int = _DEFAULT_BIDDERS, *, low: float = 50, high: float = 250, noise: float = 20
    ) -> None:
        self._bidders = count("bidders", bidders, 2, MOST_BIDDERS)
        self._low, self._high, self._noise = amount("low", low), amount("high", high), amount("noise", noise)
        if self._low >= self._high:
            raise ValueError(f"low must be below high, but they are {self._low:g} and {self._high:g}.")
        if not self._noise:
            raise ValueError("noise must be above 0, or everyone knows the value.")

    def __repr__(self) -> str:
        limits = f"low={self._low:.12g}, high={self._high:.12g}, noise={self._noise:.12g}"
        return f"CommonValue(bidders={self.bidders}, {limits})"

    def _possible(self, signal: Array | float) -> tuple[Array, Array]:
        """The lowest and the highest value that could have given this signal."""
        lowest = np.clip(signal - self._noise, self._low, self._high)
        return np.asarray(lowest), np.asarray(np.clip(signal + self._noise, self._low, self._high))

    def _fill(self, signals: Array, rng: np.random.Generator) -> Array:
        value: Array = rng.uniform(self._low, self._high, size=len(signals[0]))
        lowest = value - self._noise
        for row in signals:
            rng.random(out=row)
            row *= 2 * self._noise
            row += lowest
        return value

    def _given(self, seat: int, signal: float, shares: Array) -> Draw:
        lowest, highest = self._possible(signal)
        value = lowest + shares[seat] * (highest - lowest)
        signals = value + (2 * shares - 1) * self._noise
        signals[seat] = signal
        return Draw(signals, np.broadcast_to(value, signals.shape))

    def _quantiles(self, seat: int, shares: Array) -> Array:
        return np.asarray(self._low - self._noise + shares * (self._high - self._low + 2 * self._noise))

    def _signal_range(self) -> tuple[float, float]:
        return self._low - self._noise, self._high + self._noise

    def _value_range(self) -> tuple[float, float]:
        return self._low, self._high


class Wallet(Market):
    """The wallet game: each bidder sees one wallet, and the lot is the money in all of them.

    `signals` is the distribution of one wallet, by default uniform from 0 to 100.
    """

    @checks_keywords
    def __init__(self, bidders: int = 2, signals: Any = None) -> None:
        self._bidders = count("bidders", bidders, 2, MOST_BIDDERS)
        self._distribution = Distribution(stats.uniform(0, 100) if signals is None else signals, "signals")
        if self._distribution.low < 0:
            raise ValueError(f"A wallet cannot hold less than nothing, but {self._distribution} can.")

    def __repr__(self) -> str:
        return f"Wallet(bidders={self.bidders}, signals={self._distribution})"

    def _fill(self, signals: Array, rng: np.random.Generator) -> Array:
        for row in signals:
            self._distribution.fill(row, rng)
        return np.asarray(signals.sum(axis=0))

    def _given(self, seat: int, signal: float, shares: Array) -> Draw:
        signals = self._distribution.quantiles(shares)
        signals[seat] = signal
        return Draw(signals, np.broadcast_to(signals.sum(axis=0), signals.shape))

    def _quantiles(self, seat: int, shares: Array) -> Array:
        return self._distribution.quantiles(shares)

    def _signal_range(self) -> tuple[float, float]:
        return self._distribution.span()

    def _value_range(self) -> tuple[float, float]:
        low, high = self._distribution.span()
        return low * self.bidders, high * self.bidders


def _is_list(given: object) -> bool:
    return isinstance(given, list | tuple) or (isinstance(given, np.ndarray) and given.ndim == 1)


def _risk_aversion(given: object) -> float:
    rho = amount("risk_aversion", given)
    if rho >= 1:
        raise ValueError(f"risk_aversion must be from 0 to below 1, not {rho:g}.")
    return rho
