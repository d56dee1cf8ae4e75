"""The formats that sell several like units: all at once, or one after another."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np

from modernart_widget.lab._numbers import Array
from modernart_widget.lab.formats.auctions import FirstPriceAuction, SecondPriceAuction
from modernart_widget.lab.formats.base import Format, Participants
from modernart_widget.lab.formats.outcomes import Outcome, Ranking, Series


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
        outcome, demand = super().settle(bids, rng), self.market._demand
        if demand == 1:
            return outcome
        assert isinstance(outcome, Ranking)
        units, size = len(outcome.paid), bids.shape[1]
        best = np.vstack([self.ranked(bids)[0][: units + demand], np.full((demand, size), self.reserve)])
        paid = np.zeros((units + 1, size))  # the last row takes the losers' prices
        for seat in range(self.buyers):
            rivals, rows = best[: units + demand], self.market._rows(seat)
            for row in rows:
                rivals = np.where(rivals[:-1] > bids[row], rivals[:-1], rivals[1:])
            # A seat's first unit pushes out the weakest of the rivals' would-be winners.
            for row, price in zip(rows, rivals[::-1], strict=False):
                paid[np.minimum(outcome.rank(row), units), np.arange(size)] = price
        return replace(outcome, paid=paid[:-1])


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
