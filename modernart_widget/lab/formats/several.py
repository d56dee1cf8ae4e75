"""The formats that sell several like units: all at once, or one after another."""

from collections.abc import Sequence
from functools import cached_property, reduce
from itertools import pairwise
from typing import Any, ClassVar

import numpy as np

from modernart_widget.lab._numbers import MOST_MONEY, Array
from modernart_widget.lab.formats.auctions import FirstPriceAuction, SecondPriceAuction
from modernart_widget.lab.formats.base import Format, Participants
from modernart_widget.lab.formats.outcomes import Award, Outcome, Ranking, Series


class DiscriminatoryAuction(Format):
    """The highest bids win a unit each, and each pays itself."""

    name = "discriminatory"
    sealed = True


class UniformPriceAuction(Format):
    """The highest bids win a unit each, and all pay the best bid that lost, or at least the reserve."""

    name = "uniform-price"
    sealed = pays_second_bid = True

    def pays(self, ranked: Array) -> Array:
        price = ranked[self.units] if self.units < len(ranked) else self.worst_bid
        return np.broadcast_to(price, ranked[: self.units].shape)


class VickreyAuction(UniformPriceAuction):
    """The highest bids win a unit each, and a winner pays the rivals' bids that they have pushed out."""

    name = "vickrey"

    def settle(self, bids: Array, rng: np.random.Generator) -> Outcome:
        demand = self.market._demand
        if demand == 1:
            return super().settle(bids, rng)
        units = min(self.units, len(bids))
        best = [*self.ranked(bids)[0], *[np.full(bids.shape[1], self.reserve)] * demand][: units + demand]
        prices = np.full(bids.shape, MOST_MONEY * 2)  # beyond any bid, for those that cannot win
        for seat in range(self.buyers):
            rivals, rows = best, self.market._rows(seat)
            for row in rows:
                # Without a bid, each place takes the next one's, unless it is above that bid.
                rivals = [np.where(upper > bids[row], upper, lower) for upper, lower in pairwise(rivals)]
            # A seat's first unit pushes out the weakest of the rivals' would-be winners.
            for row, price in zip(rows, reversed(rivals), strict=False):
                prices[row] = price
        return _PaidByBid(self, bids, prices, int(rng.integers(2**63)))


class _PaidByBid(Ranking):
    """Here `paid` has a row for each bid, with its price should it win."""

    @cached_property
    def awards(self) -> Sequence[Award]:
        by_rank = np.zeros((self.auction.units + 1, self.bids.shape[1]))
        for row, price in enumerate(self.paid):
            by_rank[np.minimum(self.rank(row), self.auction.units), np.arange(len(price))] = price
        return Ranking(self.auction, self.bids, by_rank, self.lottery).awards

    def takings(self) -> Array:
        return reduce(np.add, map(self.charge, range(len(self.bids))))

    def charge(self, row: int) -> Array:
        bid, price = self.bids[row], self.paid[row]
        # Only where a bid equals its price does it take a rank to tell whether it has won.
        level = (bid == price) & (price > 0)
        return np.asarray(price * (self.prize(row) if level.any() else bid > price))


class SequentialAuction(Format):
    """The units are sold one by one. Each price is announced, and each winner leaves."""

    keywords = ("sale", "prices")
    by_rank = False
    each: ClassVar[type[Format]]

    def check(self) -> None:
        if self.market._demand > 1:
            raise ValueError(f'In "{self.name}" each bidder wants one unit, so demand must be 1.')
        super().check()

    def opening(self, seat: int) -> dict[str, Any]:
        return {"sale": 1, "prices": ()}

    def play(
        self, bidders: Participants, signals: Array, rng: np.random.Generator, out: Array | None = None
    ) -> Outcome:
        one = self.each(self.market, self.reserve, self.seller, None)
        sales = [one.settle(self.collect(bidders, signals, rng, out), rng)]
        waiting = np.ones(signals.shape, dtype=bool)
        while len(sales) < self.units:
            waiting &= np.arange(self.buyers)[:, None] != sales[-1].winner
            sales.append(one.settle(self._bid_again(bidders, signals, waiting, sales), rng))
        return Series(self, sales[0].bids, sales)

    def _bid_again(
        self, bidders: Participants, signals: Array, waiting: Any, sales: Sequence[Outcome]
    ) -> Array:
        bids = np.full(signals.shape, self.no_bid)
        for seat, bidder in enumerate(bidders):
            where = np.flatnonzero(waiting[seat])
            prices = tuple(sale.price[where] for sale in sales) if "prices" in bidder.keywords else ()
            bids[seat][where] = bidder.bids(signals[seat][where], sale=len(sales) + 1, prices=prices)
        return bids


class SequentialFirstPrice(SequentialAuction):
    name = "sequential-first-price"
    each = FirstPriceAuction


class SequentialSecondPrice(SequentialAuction):
    name = "sequential-second-price"
    each = SecondPriceAuction
