"""What theory needs to know of a market, in the terms of Milgrom and Weber's general model.

With these, one piece of code gives the sealed-bid equilibria and the best reserve in every market.
"""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from modernart_widget.lab._numbers import Array
from modernart_widget.lab.distributions import Distribution
from modernart_widget.lab.equilibria.curves import middles, running_mean, total
from modernart_widget.lab.markets import CommonValue, IndependentMarket, Market, PrivateValues, Wallet

_EDGE_POINTS = 3000
# The lower edge bends the first-price bid by exp(−n·d / (2·noise)) at a distance d.
_EDGE_REACH = 20


class NoEquilibrium(ValueError):
    """The lab knows no equilibrium of this auction. One may still exist."""


class Model(ABC):
    @property
    @abstractmethod
    def grid(self) -> Array:
        """Signals from the lowest to the highest."""

    @abstractmethod
    def if_tied(self, x: Array) -> Array:
        """The lot's expected value, given my signal x and that the best rival's is x too."""

    @abstractmethod
    def if_highest(self, x: Array) -> Array:
        """The lot's expected value, given my signal x and that every rival's is lower."""

    @abstractmethod
    def log_weight(self, x: Array) -> Array:
        """On a grid: the integral of the rate at which bidding as a higher signal adds to my chance."""

    @abstractmethod
    def above(self, x: Array) -> tuple[Array, Array]:
        """The chances that no signal, and that exactly one, is above x."""


class Independent(Model):
    """Private values. `log_weight` holds only if the bidders are alike."""

    def __init__(self, distributions: tuple[Distribution, ...], risk_aversion: float = 0) -> None:
        self.distributions = distributions
        self.power = (len(distributions) - 1) / (1 - risk_aversion)

    @cached_property
    def grid(self) -> Array:
        return np.unique(np.concatenate([each.grid for each in set(self.distributions)]))

    def if_tied(self, x: Array) -> Array:
        return x

    def if_highest(self, x: Array) -> Array:
        return x

    def log_weight(self, x: Array) -> Array:
        return self.power * self.distributions[0].log_cdf(x)

    def above(self, x: Array) -> tuple[Array, Array]:
        chances = {each: (each.cdf(x), each.sf(x)) for each in set(self.distributions)}
        none, one = np.ones_like(x), np.zeros_like(x)
        for each in self.distributions:
            below, over = chances[each]
            none, one = none * below, one * below + none * over
        return none, one


class Wallets(Independent):
    def __init__(self, market: Wallet) -> None:
        super().__init__((market._distribution,) * market.bidders)
        self.bidders = market.bidders
        self._means = running_mean(self.grid, market._distribution.log_cdf(self.grid), self.grid[0])

    def if_tied(self, x: Array) -> Array:
        return 2 * x + (self.bidders - 2) * self._mean_below(x)

    def if_highest(self, x: Array) -> Array:
        return x + (self.bidders - 1) * self._mean_below(x)

    def _mean_below(self, x: Array) -> Array:
        wallet = self.distributions[0]
        if wallet.is_uniform:
            return (wallet.low + np.clip(x, wallet.low, wallet.high)) / 2
        return np.asarray(np.interp(x, self.grid, self._means))


class NoisySignals(Model):
    """Given the value V, a rival's signal is below x with the chance w = (x + noise − V) / (2·noise).

    Given my signal x, V is uniform, so w is too, and every expectation is a ratio of moments of w.
    """

    def __init__(self, market: CommonValue) -> None:
        self.market, self.bidders, self.noise = market, market.bidders, market._noise

    @cached_property
    def grid(self) -> Array:
        low, high, noise = self.market._low, self.market._high, self.noise
        edges = [
            low - noise + noise * np.geomspace(1e-9, 2, _EDGE_POINTS),
            np.linspace(low - noise, low + noise, _EDGE_POINTS),
            np.linspace(low + noise, low + _EDGE_REACH * noise, _EDGE_POINTS),
            np.linspace(low + noise, high + noise, _EDGE_POINTS),
            np.linspace(high - noise, high + noise, _EDGE_POINTS),
        ]
        return np.unique(np.clip(np.concatenate(edges), low - noise, high + noise))

    def if_tied(self, x: Array) -> Array:
        return self._expected(x, self.bidders - 2)

    def if_highest(self, x: Array) -> Array:
        return self._expected(x, self.bidders - 1)

    def log_weight(self, x: Array) -> Array:
        with np.errstate(divide="ignore"):
            rate = (self.bidders - 1) / (2 * self.noise * self._mean_chance(middles(x), self.bidders - 2))
        # At the very lowest signal the rate is infinite.
        return total(np.where(np.isfinite(rate), rate, 0) * np.diff(x))

    def above(self, x: Array) -> tuple[Array, Array]:
        low, high, n = self.market._low, self.market._high, self.bidders
        least, most = self._chances(x)
        scale = 2 * self.noise / (high - low)
        surely = (self.market._possible(x)[0] - low) / (high - low)
        all_below = scale * (most ** (n + 1) - least ** (n + 1)) / (n + 1)
        return surely + all_below, scale * (most**n - least**n) - n * all_below

    def _expected(self, x: Array, rivals_below: int) -> Array:
        x = np.clip(x, self.grid[0], self.grid[-1])
        value = x + self.noise - 2 * self.noise * self._mean_chance(x, rivals_below)
        return np.asarray(np.clip(value, self.market._low, self.market._high))

    def _chances(self, x: Array) -> tuple[Array, Array]:
        top, width = x + self.noise, 2 * self.noise
        return np.clip((top - self.market._high) / width, 0, 1), np.clip(
            (top - self.market._low) / width, 0, 1
        )

    def _mean_chance(self, x: Array, power: int) -> Array:
        """The mean of w, weighted by w ** power."""
        least, most = self._chances(x)
        mean = most * ((power + 1) / (power + 2))
        edge = np.nonzero(least)
        log_ratio = np.minimum(np.log(least[edge] / most[edge]), -1e-300)
        mean[edge] *= np.expm1((power + 2) * log_ratio) / np.expm1((power + 1) * log_ratio)
        return mean


def model_of(market: Market) -> Model:
    if isinstance(market, PrivateValues):
        return Independent(market._distributions, market._risk_aversion[0])
    if isinstance(market, Wallet):
        return Wallets(market)
    if isinstance(market, CommonValue):
        return NoisySignals(market)
    raise NoEquilibrium(
        "this is procurement" if market._sign < 0 else "it knows the market only by its draws"
    )


def shared_distribution(market: Market) -> Distribution:
    """That of every bidder's value, if they are all alike."""
    if not isinstance(market, IndependentMarket):
        raise NoEquilibrium("the values are not independent and private")
    if not market._same_values:
        raise NoEquilibrium("the bidders' values have different distributions")
    if len(set(market._risk_aversion)) > 1:
        raise NoEquilibrium("the bidders differ in their risk aversion")
    return market._distributions[0]
