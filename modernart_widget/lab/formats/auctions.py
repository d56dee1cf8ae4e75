"""The seven formats for one lot: how the bids are made, who wins, who pays what, and which bids are shown."""

from typing import Any

import numpy as np

from modernart_widget.lab._numbers import Array
from modernart_widget.lab.formats.base import SMALLEST_BID, Participants
from modernart_widget.lab.formats.one_lot import OneLot, any_of, highest
from modernart_widget.lab.formats.outcomes import Award, Sale


class FirstPriceAuction(OneLot):
    """Everyone bids once, in secret. The highest bidder wins, and pays their own bid."""

    name = "first-price"
    sealed = pays_first_bid = True


class SecondPriceAuction(OneLot):
    """Bids are secret. The highest bidder wins, and pays the second-highest bid, or at least the reserve."""

    name = "second-price"
    sealed = pays_second_bid = True

    def pays(self, ranked: Array) -> Array:
        return ranked[1:2]

    def sell(self, bids: Array, rng: np.random.Generator) -> Sale:
        best, second = np.maximum(bids[0], bids[1]), np.minimum(bids[0], bids[1])
        for row in bids[2:]:
            np.maximum(second, np.minimum(best, row), out=second)
            np.maximum(best, row, out=best)
        sold = self.counts(best)
        winner, price = any_of(bids == best, rng, sold), np.maximum(second, self.reserve)
        if self.seller_bids:
            # The reserve is the seller's own, so she does not pay it to keep a lot that nobody wants.
            price[(winner == self.buyers) & ~self.counts(second)] = 0
        return self.sale(bids, winner, price, sold)


class AllPayAuction(OneLot):
    """Bids are secret. The highest bidder wins, and everyone pays their own bid."""

    name = "all-pay"
    sealed = losers_pay = True
    procures = False

    def pays(self, ranked: Array) -> Array:
        return ranked

    def sell(self, bids: Array, rng: np.random.Generator) -> Sale:
        return _AllPaid(self, bids, super().sell(bids, rng).award)


class _AllPaid(Sale):
    def charge(self, row: int) -> Array:
        return np.asarray(self.bids[row] * self.auction.counts(self.bids[row]))

    def takings(self) -> Array:
        bids = self.bids[: self.auction.buyers]
        return np.asarray((bids * self.auction.counts(bids) if self.auction.reserve else bids).sum(axis=0))


class DutchAuction(OneLot):
    """The price falls. The first to stop the clock wins, and pays that price."""

    name = "dutch"
    clock = "falling"
    pays_first_bid = True

    def reveals(self, seat: int, bid: float, winner: int | None, price: float | None) -> bool:
        return bid == price


class EnglishAuction(SecondPriceAuction):
    """The price rises, and bidders drop out for good. The last one in pays the price of the last dropout."""

    name = "english"
    keywords = ("dropouts",)
    bid_name = "drop-out price"
    sealed = False
    clock = "rising"

    def opening(self, seat: int) -> dict[str, Any]:
        return {"dropouts": ()}

    def ask(self, bidders: Participants, seen: list[Array], bids: Array, rng: np.random.Generator) -> None:
        """Buyers leave one by one, and the rest think again. `bids` end as the prices at which they go."""
        super().ask(bidders, seen, bids, rng)
        if not any(bidder.keywords for bidder in bidders):
            return
        if self.market._sign < 0:
            raise TypeError("In procurement a strategy cannot ask for 'dropouts'.")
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
                    bids[seat][where] = np.maximum(
                        bidder.bids(seen[seat][where], dropouts=history), history[-1]
                    )
        # Someone who has left cannot win a tie with those who left at the same price but later.
        early = (gone > 0) & (bids == bids.max(axis=0))
        bids[early] = np.nextafter(bids[early], 0)

    def reveals(self, seat: int, bid: float, winner: int | None, price: float | None) -> bool:
        return seat != winner


class OnceAroundAuction(OneLot):
    """Each seat tops the standing bid or passes, and a seller who bids is last. The last bid wins."""

    name = "once-around"
    keywords = ("standing", "to_come")
    bids_in_turn = True
    by_rank = procures = False

    def opening(self, seat: int) -> dict[str, Any]:
        return {"standing": self.reserve, "to_come": max(self.buyers - 1 - seat, 0)}

    def ask(self, bidders: Participants, seen: list[Array], bids: Array, rng: np.random.Generator) -> None:
        high_bid = np.zeros(len(seen[0]))
        for seat, bidder in enumerate(bidders):
            standing = np.maximum(high_bid, self.reserve)
            bid = bidder.bids(seen[seat], **self.opening(seat) | {"standing": standing})
            valid = (bid > high_bid) & self.counts(bid)
            if seat == self.buyers:
                valid &= high_bid > 0  # with no bid, the seller keeps the lot for nothing
            np.multiply(bid, valid, out=bids[seat])
            np.maximum(high_bid, bids[seat], out=high_bid)


class PostedPrice(OneLot):
    """The seller names a price, and the first seat to accept it buys."""

    name = "posted-price"
    bid_name = "highest acceptable price"
    posts_price = True
    by_rank = procures = False

    def check(self) -> None:
        if self.seller_bids:
            raise ValueError("Nobody bids at a posted price. Did you mean Seller(must_buy=True)?")
        super().check()
        if self.price is not None and self.price < self.reserve:
            raise ValueError(f"The price, {self.price:g}, is below the reserve, {self.reserve:g}.")

    def sell(self, bids: Array, rng: np.random.Generator) -> Sale:
        assert self.price is not None
        # The rows are numbered down to 1, so that the first to accept is the highest, and 0 is nobody.
        first = highest(bids >= max(self.price, SMALLEST_BID), range(self.buyers, 0, -1))
        if self.seller._must_buy:
            return Sale(self, bids, Award(self.buyers - first, np.full(len(first), self.price)))
        taken = first > 0
        return Sale(self, bids, Award((self.buyers + 1 - first) * taken - 1, np.asarray(self.price * taken)))

    def reveals(self, seat: int, bid: float, winner: int | None, price: float | None) -> bool:
        return winner is None or seat <= winner
