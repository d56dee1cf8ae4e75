"""The formats in which everyone bids once, in secret."""

import numpy as np

from modernart_widget.lab._numbers import Array
from modernart_widget.lab.formats.base import Format, Outcome, any_of


class FirstPriceAuction(Format):
    """The highest bidder wins, and pays their own bid."""

    name = "first-price"
    sealed = True


class SecondPriceAuction(Format):
    """The highest bidder wins, and pays the second-highest bid, or the reserve if that is more."""

    name = "second-price"
    sealed = pays_second_bid = True

    def settle(self, bids: Array, rng: np.random.Generator) -> Outcome:
        best, second = np.maximum(bids[0], bids[1]), np.minimum(bids[0], bids[1])
        for row in bids[2:]:
            np.maximum(second, np.minimum(best, row), out=second)
            np.maximum(best, row, out=best)
        sold = self.counts(best)
        winner, price = any_of(bids == best, rng, sold), np.maximum(second, self.reserve)
        if self.seller_bids:
            # The reserve is the seller's own, so she does not pay it to keep a lot that nobody wants.
            price[(winner == self.buyers) & ~self.counts(second)] = 0
        return self.outcome(bids, winner, price, sold)


class AllPayAuction(Format):
    """The highest bidder wins, and everyone pays their own bid."""

    name = "all-pay"
    sealed = losers_pay = True

    def settle(self, bids: Array, rng: np.random.Generator) -> Outcome:
        outcome = super().settle(bids, rng)
        return _AllPaid(self, bids, outcome.winner, outcome.price)


class _AllPaid(Outcome):
    def payments(self, seat: int) -> Array:
        if seat == len(self.bids):  # a seller who does not bid
            return np.zeros_like(self.price)
        return np.asarray(self.bids[seat] * self.auction.counts(self.bids[seat]))

    def revenue(self) -> Array:
        bids = self.bids[: self.auction.buyers]
        return np.asarray((bids * self.auction.counts(bids) if self.auction.reserve else bids).sum(axis=0))
