"""The formats in which the seats are asked one after another, each once."""

from collections.abc import Sequence

import numpy as np

from modernart_widget.lab._numbers import Array
from modernart_widget.lab.formats.base import SMALLEST_BID, Format, Outcome, Participant, highest_row


class OnceAroundAuction(Format):
    """Each seat tops the standing bid or passes, and a seller who bids is last. The last bid wins."""

    name = "once-around"
    keywords = ("standing", "to_come")
    bids_in_turn = True

    def ask(
        self, bidders: Sequence[Participant], seen: list[Array], bids: Array, rng: np.random.Generator
    ) -> None:
        high_bid = np.zeros(len(seen[0]))
        for seat, bidder in enumerate(bidders):
            standing = np.maximum(high_bid, self.reserve)
            bid = bidder.bids(seen[seat], standing=standing, to_come=max(self.buyers - 1 - seat, 0))
            valid = (bid > high_bid) & self.counts(bid)
            if seat == self.buyers:
                valid &= high_bid > 0  # with no bid, the seller keeps the lot for nothing
            np.multiply(bid, valid, out=bids[seat])
            np.maximum(high_bid, bids[seat], out=high_bid)


class PostedPrice(Format):
    """The seller names a price, and the first seat to accept it buys."""

    name = "posted-price"
    bid_name = "highest acceptable price"
    posts_price = True

    def check(self) -> None:
        if self.seller_bids:
            raise ValueError("Nobody bids at a posted price. Did you mean Seller(must_buy=True)?")
        if self.price is not None and self.price < self.reserve:
            raise ValueError(f"The price, {self.price:g}, is below the reserve, {self.reserve:g}.")

    def settle(self, bids: Array, rng: np.random.Generator) -> Outcome:
        assert self.price is not None
        # The rows run backwards from the seller's, so that the first seat to accept is the highest.
        accepts = np.zeros((self.buyers + 1, bids.shape[1]), dtype=bool)
        np.greater_equal(bids, max(self.price, SMALLEST_BID), out=accepts[:0:-1])
        winner = self.buyers - highest_row(accepts)
        sold = (winner < self.buyers) | self.seller._must_buy
        return self.outcome(bids, winner, np.full(len(winner), self.price), sold)

    def reveals(self, seat: int, bid: float, winner: int | None, price: float | None) -> bool:
        return winner is None or seat <= winner
