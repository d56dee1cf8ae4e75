"""The formats in which a clock moves the price. A bid is the price at which the bidder would act."""

from collections.abc import Sequence

import numpy as np

from modernart_widget.lab._numbers import Array
from modernart_widget.lab.formats.base import Format, Participant, any_of
from modernart_widget.lab.formats.sealed import SecondPriceAuction


class DutchAuction(Format):
    """The price falls. The first to stop the clock wins, and pays that price."""

    name = "dutch"
    clock = "falling"

    def reveals(self, seat: int, bid: float, winner: int | None, price: float | None) -> bool:
        return bid == price


class EnglishAuction(SecondPriceAuction):
    """The price rises, and bidders drop out for good. The last one in pays the price of the last dropout."""

    name = "english"
    keywords = ("dropouts",)
    bid_name = "drop-out price"
    sealed = False
    clock = "rising"

    def ask(
        self, bidders: Sequence[Participant], seen: list[Array], bids: Array, rng: np.random.Generator
    ) -> None:
        """Buyers leave one by one, and the rest think again. `bids` end as the prices at which they go."""
        super().ask(bidders, seen, bids, rng)
        if not any(bidder.keywords for bidder in bidders):
            return
        buyers, entered = self.buyers, self.counts(bids)
        gone = np.zeros(bids.shape)  # infinite once a buyer has left
        columns = np.arange(bids.shape[1])
        dropouts: list[Array] = []
        # When the last rival leaves the sale is over, unless the seller is still in.
        for _ in range(buyers - 1 if self.seller_bids else buyers - 2):
            waiting = bids[:buyers] + gone[:buyers]
            lowest = waiting.min(axis=0)
            gone[any_of(waiting == lowest, rng), columns] = np.inf
            price = np.maximum(lowest, self.reserve)
            dropouts.append(price)
            for seat, bidder in enumerate(bidders):
                if bidder.keywords:
                    still_in = bids[seat] >= price if seat == buyers else gone[seat] == 0
                    where = np.flatnonzero(still_in & entered[seat])
                    history = tuple(prices[where] for prices in dropouts)
                    limits = bidder.bids(seen[seat][where], dropouts=history)
                    bids[seat][where] = np.maximum(limits, history[-1])
        # Someone who has left cannot win a tie with those who left at the same price but later.
        early = (gone > 0) & (bids == bids.max(axis=0))
        bids[early] = np.nextafter(bids[early], 0)

    def reveals(self, seat: int, bid: float, winner: int | None, price: float | None) -> bool:
        return seat != winner
