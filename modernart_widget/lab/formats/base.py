"""What all formats share: the seller, the outcome, and the rules that hold unless a format states its own.

Many auctions are played at once. Arrays have a row for each seat and a column for each auction, and a
seller who bids has the last row. A bid of 0, or one below the reserve, is a pass.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from modernart_widget._numbers import count
from modernart_widget._spelling import brief, checks_keywords
from modernart_widget.lab._numbers import Array, Mask, amount
from modernart_widget.lab.markets import Market

Strategy = Callable[..., Any]
Seat = int | Literal["seller"]
Winners = NDArray[np.signedinteger[Any]]

NOBODY = -1
SMALLEST_BID = 5e-324


class Participant(Protocol):
    """Whoever is asked for a seat's bids. `keywords` are those of the format's that it reads."""

    keywords: tuple[str, ...]

    def bids(self, values: Array, **context: Any) -> Array: ...


Participants = Sequence[Participant]


class Seller:
    """A seller to whom the lot is worth `value`. If she buys it, she pays the bank, as in Modern Art.

    `bids` is False, True for her equilibrium strategy, an amount, or a strategy of her value.
    With `must_buy`, she has to buy at her own posted price when nobody else does.
    """

    @checks_keywords
    def __init__(
        self, value: float = 0, *, bids: bool | float | Strategy = False, must_buy: bool = False
    ) -> None:
        if not isinstance(must_buy, bool):
            raise TypeError(f"must_buy must be True or False, not {brief(must_buy)}.")
        self._value = amount("The seller's value", value)
        self._bids = bids if isinstance(bids, bool) or callable(bids) else amount("The seller's bid", bids)
        self._must_buy = must_buy

    def __repr__(self) -> str:
        bids = "" if self._bids is False else f", bids={getattr(self._bids, '__name__', self._bids)}"
        return f"Seller(value={self._value:g}{bids}{', must_buy=True' if self._must_buy else ''})"


@dataclass(frozen=True)
class Outcome:
    """The units that each seat gets, and what it pays. The seller's seat follows the buyers'.

    One lot is stored as a winner and a price, which takes far less memory than a row for each seat.
    """

    auction: "Format"
    bids: Array
    winner: Winners  # a seat, or NOBODY
    price: Array  # what the winner pays; 0 when there is none

    def units(self, seat: int) -> Mask:
        return np.asarray(self.winner == seat)

    def payments(self, seat: int) -> Array:
        return self.price * self.units(seat)

    def profit(self, seat: int, values: Array) -> Array:
        profit: Array = values[seat] * self.units(seat)
        profit -= self.payments(seat)
        profit += 0.0  # turns −0 into 0
        return profit

    def sold(self) -> Mask:
        """Where the lot went to a buyer."""
        return np.asarray((self.winner != NOBODY) & (self.winner != self.auction.buyers))

    def revenue(self) -> Array:
        """What the buyers pay the seller."""
        return self.price * self.sold() if self.auction.seller_may_buy else self.price

    def seller_payoff(self) -> Array:
        """The revenue, plus her value where she is left with the lot, less what she pays the bank."""
        kept = self.auction.seller._value * ~self.sold()
        return np.asarray(self.revenue() + kept - self.payments(self.auction.buyers))


@dataclass(frozen=True)
class Format:
    """Each subclass is a format, and an instance is an auction in it. `auction_of` makes one.

    Unless a format says otherwise, all bid at once, and the highest bidder wins and pays their own bid.
    """

    name: ClassVar[str]
    keywords: ClassVar[tuple[str, ...]] = ()  # what a strategy may ask to be told of the others' moves
    bid_name: ClassVar[str] = "bid (0 is a pass)"
    sealed: ClassVar[bool] = False  # every bid is written down, with nothing seen of the others
    clock: ClassVar[Literal["rising", "falling"] | None] = None
    bids_in_turn: ClassVar[bool] = False  # each bid must top those before it
    posts_price: ClassVar[bool] = False
    pays_second_bid: ClassVar[bool] = False
    losers_pay: ClassVar[bool] = False

    market: Market
    reserve: float
    seller: Seller
    price: float | None  # the posted price, once it is known

    def check(self) -> None:
        """Refuse a price or a seller that this format has no use for."""
        if self.price is not None:
            raise ValueError(f'Only "posted-price" has a price. For "{self.name}", did you mean reserve=?')
        if self.seller._must_buy:
            raise ValueError(f'must_buy is for "posted-price". For "{self.name}", did you mean bids=True?')

    def play(self, bidders: Participants, signals: Array, rng: np.random.Generator) -> Outcome:
        return self.settle(self.collect(bidders, signals, rng), rng)

    def collect(
        self, bidders: Participants, signals: Array, rng: np.random.Generator, out: Array | None = None
    ) -> Array:
        """Everyone's bid, drop-out price or highest acceptable price."""
        seen = list(signals)
        if self.seller_bids:
            seen.append(np.full(signals.shape[1], self.seller._value))
        bids = np.empty((len(bidders), signals.shape[1])) if out is None else out
        self.ask(bidders, seen, bids, rng)
        return bids

    def ask(self, bidders: Participants, seen: list[Array], bids: Array, rng: np.random.Generator) -> None:
        """Fill in `bids`, from the value or signal that each bidder has `seen`."""
        for seat, bidder in enumerate(bidders):
            bids[seat] = bidder.bids(seen[seat], dropouts=())

    def settle(self, bids: Array, rng: np.random.Generator) -> Outcome:
        """Who gets what and pays what, given the final bids."""
        best = bids.max(axis=0)
        sold = self.counts(best)
        return self.outcome(bids, any_of(bids == best, rng, sold), best, sold)

    def outcome(self, bids: Array, winner: Winners, price: Array, sold: Mask) -> Outcome:
        """`winner` pays `price`, but only where the lot is `sold`."""
        if sold.all():
            return Outcome(self, bids, winner, price)
        return Outcome(self, bids, (winner + 1) * sold - 1, price * sold)

    def reveals(self, seat: int, bid: float, winner: int | None, price: float | None) -> bool:
        """Whether the others know this seat's bid once the auction is over."""
        return True

    def counts(self, bids: Array) -> Mask:
        """Which of these are bids and not passes."""
        return bids >= max(self.reserve, SMALLEST_BID)

    @property
    def buyers(self) -> int:
        return self.market.bidders

    @property
    def seller_bids(self) -> bool:
        return self.seller._bids is not False

    @property
    def seller_may_buy(self) -> bool:
        return self.seller_bids or self.seller._must_buy

    def seat(self, given: object) -> Seat:
        if not isinstance(given, str):
            return count("seat", given, 0, self.buyers - 1)
        if given != "seller":
            raise ValueError(f'seat must be a number from 0, or "seller", not {brief(given)}.')
        return "seller"

    def __str__(self) -> str:
        parts = [f"{self.name.capitalize()}, {self.buyers} bidders"]
        if self.price is not None:
            parts.append(f"price {self.price:,.6g}")
        elif self.reserve:
            parts.append(f"reserve {self.reserve:,.6g}")
        if self.seller_may_buy:
            parts.append("the seller bids" if self.seller_bids else "the seller must buy")
        return ", ".join(parts)


def highest(marked: Mask, numbers: range) -> Winners:
    """In each column, the highest of the `numbers` of the rows that are true, or 0."""
    # The narrowest types are the fastest, so they are chosen by the number of rows.
    rows = np.array(numbers, dtype=np.min_scalar_type(len(marked)))[:, None]
    return np.asarray((marked * rows).max(axis=0), np.promote_types(rows.dtype, np.int16))


def any_of(level: Mask, rng: np.random.Generator, matters: Mask | bool = True) -> Winners:
    """In each column, one of the rows that are true, at random. Every column has at least one."""
    chosen = highest(level, range(len(level)))
    if np.count_nonzero(level) > len(chosen):
        tied = np.flatnonzero((level.sum(axis=0, dtype=np.min_scalar_type(len(level))) > 1) & matters)
        chosen[tied] = np.where(level[:, tied], rng.random((len(level), len(tied))), -1).argmax(axis=0)
    return chosen
