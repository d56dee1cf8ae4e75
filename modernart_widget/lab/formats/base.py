"""What all formats share: the seller, and the rules that hold unless a format states its own.

Many auctions are played at once. Arrays have a row for each bid, seat by seat, and a column for each
auction. A seller who bids has the last row. A bid of 0, or one below the reserve, is a pass. In procurement
an offer above the reserve is one.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Protocol

import numpy as np

from modernart_widget._numbers import count
from modernart_widget._spelling import brief, checks_keywords
from modernart_widget.lab._numbers import MOST_MONEY, Array, Mask, amount, ascending
from modernart_widget.lab.formats.outcomes import NOBODY as NOBODY
from modernart_widget.lab.formats.outcomes import Outcome, Ranking
from modernart_widget.lab.markets import IndependentMarket, Market

Strategy = Callable[..., Any]
Seat = int | Literal["seller"]

SMALLEST_BID = 5e-324
_UNOPPOSED = "A supplier with no rival could name any price. Give reserve=, the most that the buyer pays."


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


class Design(ABC):
    """A format that the user has made, and gives in place of a name."""

    name: str

    @abstractmethod
    def _auction(self, **terms: Any) -> "Format":
        """`terms` are the fields of a `Format`."""


@dataclass(frozen=True)
class Format:
    """Each subclass is a format, and an instance is an auction in it. `auction_of` makes one.

    Unless a format says otherwise, all bid at once, the bids are ranked, the best win the `prizes`, and
    `pays` says what each rank pays.
    """

    name = ""
    keywords: ClassVar[tuple[str, ...]] = ()  # what a strategy may ask to be told of the others' moves
    bid_name: ClassVar[str] = "bid (0 is a pass)"
    sealed: ClassVar[bool] = False  # every bid is written down, with nothing seen of the others
    clock: ClassVar[Literal["rising", "falling"] | None] = None
    bids_in_turn: ClassVar[bool] = False  # each bid must top those before it
    posts_price: ClassVar[bool] = False
    pays_first_bid: ClassVar[bool] = False  # the winner alone pays, a bid made without seeing any other
    pays_second_bid: ClassVar[bool] = False
    losers_pay: ClassVar[bool] = False
    one_lot: ClassVar[bool] = False  # one of the seven in which a seller may take part
    by_rank: ClassVar[bool] = True  # the ranked bids decide everything, as `pays` says
    procures: ClassVar[bool] = True  # it can buy from the lowest offer too

    market: Market
    reserve: float
    seller: Seller
    price: float | None  # the posted price, once it is known
    units: int = 1
    entry_fee: float = 0

    def check(self) -> None:
        """Refuse the terms that this format has no use for."""
        market, name = self.market, f'"{self.name}"'
        if self.price is not None and not self.posts_price:
            raise ValueError(f'Only "posted-price" has a price. For {name}, did you mean reserve=?')
        if self.seller._must_buy and not self.posts_price:
            raise ValueError(f'must_buy is for "posted-price". For {name}, did you mean bids=True?')
        if self.seller_bids and not self.one_lot:
            raise ValueError(f"The seller cannot bid in {name}. Give her a reserve= instead.")
        if self.entry_fee and not (self.sealed or self.clock):
            raise ValueError(f"An entry_fee needs a format in which all enter at once, and {name} is none.")
        if market._sign > 0:
            return
        if not self.procures:
            raise ValueError(f'{name} cannot be used for procurement. Try "first-price" or "second-price".')
        if self.seller_bids or self.seller._value:
            raise ValueError("In procurement the bidders sell. reserve= is the most that the buyer pays.")
        if not self.reserve and (self.entry_fee or self.units >= self.buyers):
            raise ValueError(_UNOPPOSED)

    def play(
        self, bidders: Participants, signals: Array, rng: np.random.Generator, out: Array | None = None
    ) -> Outcome:
        return self.settle(self.collect(bidders, signals, rng, out), rng)

    def collect(
        self, bidders: Participants, signals: Array, rng: np.random.Generator, out: Array | None = None
    ) -> Array:
        """Everyone's bids, drop-out price or highest acceptable price."""
        demand, size = self.market._demand, signals.shape[1]
        seen = list(signals if demand == 1 else signals.reshape(-1, demand, size))
        if self.seller_bids:
            seen.append(np.full(size, self.seller._value))
        bids = np.empty((len(bidders) * demand, size)) if out is None else out
        self.ask(bidders, seen, bids if demand == 1 else bids.reshape(-1, demand, size), rng)
        return bids

    def ask(self, bidders: Participants, seen: list[Array], bids: Array, rng: np.random.Generator) -> None:
        """Fill in each seat's `bids`, from the values or the signal that it has `seen`."""
        for seat, bidder in enumerate(bidders):
            bids[seat] = bidder.bids(seen[seat], **self.opening(seat))

    def opening(self, seat: int) -> dict[str, Any]:
        """What a strategy is told before anyone else has moved."""
        return {}

    def settle(self, bids: Array, rng: np.random.Generator) -> Outcome:
        """Who gets what and pays what, given the final bids."""
        ranked, counted = self.ranked(bids)
        paid = self.pays(ranked)
        if not counted.all():
            paid = np.where(counted[: len(paid)], paid, 0)
            if not np.isfinite(paid).all():
                raise ValueError(_UNOPPOSED)
        return Ranking(self, bids, np.array(paid), int(rng.integers(2**63)))

    def ranked(self, bids: Array) -> tuple[Array, Mask]:
        """The bids, the best first and with the reserve for each pass, and which of them are not passes."""
        ranked = ascending(bids)[:: -self.market._sign]
        counted = self.counts(ranked)
        return (ranked if counted.all() else np.where(counted, ranked, self.worst_bid)), counted

    def pays(self, ranked: Array) -> Array:
        """A row for each of the first ranks, with what it pays. The others pay nothing."""
        return ranked[: self.units]

    @property
    def prizes(self) -> tuple[float, ...]:
        """What each of the first ranks wins. It multiplies the bidder's value."""
        return (1.0,) * self.units

    @property
    def slow(self) -> bool:
        """Whether it settles one auction at a time, so that a search must try fewer."""
        return False

    def reveals(self, seat: int, bid: float, winner: int | None, price: float | None) -> bool:
        """Whether the others know this seat's bid once the auction is over."""
        return True

    def counts(self, bids: Array) -> Mask:
        """Which of these are bids and not passes."""
        if self.market._sign < 0:
            return bids <= min(self.worst_bid, MOST_MONEY)
        return bids >= max(self.reserve, SMALLEST_BID)

    @property
    def worst_bid(self) -> float:
        """The reserve. In procurement, a reserve of 0 sets no limit."""
        return self.reserve or self.no_bid

    @property
    def no_bid(self) -> float:
        return 0.0 if self.market._sign > 0 else math.inf

    @property
    def plain(self) -> bool:
        """Whether it sells one lot in one of the seven formats, with no fee."""
        return self.one_lot and self.market._sign > 0 and not self.entry_fee

    def why_unsolvable(self) -> str | None:
        """Why `solve` does not apply, if it does not."""
        if not (self.sealed or self.clock):
            return f'"{self.name}" is not a sealed format'
        if not isinstance(self.market, IndependentMarket):
            return "it needs independent private values or costs"
        if self.market._demand > 1:
            return "each bidder must want one unit"
        return "the seller bids" if self.seller_bids else None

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
        buying = " procurement" * (self.market._sign < 0)
        parts = [f"{self.name[:1].upper()}{self.name[1:]}{buying}", f"{self.buyers} bidders"]
        if self.market._demand > 1:
            parts[-1] += f" who want {self.market._demand} each"
        if set(self.prizes) != {1}:
            parts.append(f"prizes {' / '.join(f'{prize:,.6g}' for prize in self.prizes)}")
        elif self.units > 1:
            parts.append(f"{self.units} units")
        if self.price is not None:
            parts.append(f"price {self.price:,.6g}")
        elif self.reserve:
            parts.append(f"reserve {self.reserve:,.6g}")
        if self.entry_fee:
            parts.append(f"entry fee {self.entry_fee:,.6g}")
        if self.seller_may_buy:
            parts.append("the seller bids" if self.seller_bids else "the seller must buy")
        return ", ".join(parts)
