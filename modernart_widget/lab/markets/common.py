"""Markets in which the lot is worth the same to all, and each bidder has only a signal of it."""

from typing import Any

import numpy as np
from scipy import stats

from modernart_widget._spelling import checks_keywords
from modernart_widget.lab._numbers import Array, amount
from modernart_widget.lab.distributions import Distribution
from modernart_widget.lab.markets.base import DEFAULT_BIDDERS, Draw, Market, bidders_of


class CommonValue(Market):
    """The lot is worth the same to all, uniform from `low` to `high`, and nobody knows how much.

    Each bidder sees a signal of their own, uniform within `noise` of the true value.
    """

    _common = True

    @checks_keywords
    def __init__(
        self, bidders: int = DEFAULT_BIDDERS, *, low: float = 50, high: float = 250, noise: float = 20
    ) -> None:
        self._bidders = bidders_of(bidders)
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

    _common = True

    @checks_keywords
    def __init__(self, bidders: int = 2, signals: Any = None) -> None:
        self._bidders = bidders_of(bidders)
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
