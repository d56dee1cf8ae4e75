"""What all searches share: the seat that replies, the draws to try it on, and a strategy through points."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.stats import qmc

from modernart_widget.lab._numbers import MOST_MONEY, Array, just_above
from modernart_widget.lab.formats.base import Format
from modernart_widget.lab.markets import IndependentMarket
from modernart_widget.lab.strategies import Bidder, Formula

# Powers of two, which Sobol points need. Unless values are independent, each signal has its own draws.
PRIVATE_DRAWS, COMMON_DRAWS = 2**15, 2**12


@dataclass(frozen=True)
class Search:
    auction: Format
    bidders: Sequence[Bidder]
    seat: int
    rng: np.random.Generator

    def candidates(self) -> list[Formula]:
        """Strategies, one of which is the best reply that we can find."""
        raise NotImplementedError

    def with_mine(self, strategy: Formula) -> list[Bidder]:
        bidders = list(self.bidders)
        bidders[self.seat] = Bidder(strategy, self.auction, "The reply")
        return bidders

    @property
    def _independent(self) -> bool:
        return isinstance(self.auction.market, IndependentMarket)

    @property
    def _stays(self) -> Formula:
        best = MOST_MONEY * self.auction.market._sign
        return Formula(lambda value: np.full_like(value, best), "never drop out")

    @cached_property
    def _shares(self) -> Array:
        """Sobol points cover the rivals' values far more evenly than random ones."""
        sobol = qmc.Sobol(self.auction.buyers * self.auction.market._demand, seed=self.rng)
        return np.array(sobol.random(PRIVATE_DRAWS if self._independent else COMMON_DRAWS).T, order="C")

    def _signals(self, points: int) -> Array:
        tail = np.geomspace(1e-6, 1 / points, 12) if self._independent else np.array([1e-3])
        shares = np.concatenate([tail, np.linspace(0, 1, points + 1)[1:-1], 1 - tail])
        return np.unique(self.auction.market._quantiles(self.seat, shares))

    def _beating(self, bids: Array) -> Array:
        """Bids that are better by no more than is worth speaking of."""
        return np.asarray(bids + self.auction.market._sign * (just_above(np.abs(bids)) - np.abs(bids)))

    def _through(self, signals: Array, bids: Array) -> Formula:
        """Straight lines between the bids, but no line from a pass to a bid."""
        no_bid = self.auction.no_bid
        made = bids != no_bid

        def bid(value: Array) -> Array:
            if not made.any():
                return np.full_like(value, no_bid)
            bidding = np.interp(value, signals, made) >= 0.5
            return np.where(bidding, np.interp(value, signals[made], bids[made]), no_bid)

        return Formula(bid, "the best reply found")
