"""The terms of a sale: its format, its market, the reserve and the seller."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from modernart_widget._spelling import brief, checks_keywords, unknown
from modernart_widget.lab._numbers import amount, count
from modernart_widget.lab.markets import Market

Strategy = Callable[..., Any]
Seat = int | Literal["seller"]

# Each format, with the keywords that it offers to a strategy.
FORMATS: dict[str, tuple[str, ...]] = {
    "english": ("dropouts",),
    "dutch": (),
    "first-price": (),
    "second-price": (),
    "all-pay": (),
    "once-around": ("standing", "to_come"),
    "posted-price": (),
}
PAYS_SECOND_BID = ("english", "second-price")


class NoEquilibrium(ValueError):
    """The lab knows no equilibrium of this auction. One may still exist."""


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
class Auction:
    """Make one with `Auction.of`, which checks what the user gave."""

    format: str
    market: Market
    reserve: float
    seller: Seller
    price: float | None  # the posted price, once it is known

    @classmethod
    def of(
        cls,
        format: str,
        market: Market,
        reserve: float = 0,
        seller: Seller | None = None,
        price: float | None = None,
    ) -> "Auction":
        if isinstance(format, Market):
            raise TypeError('The format comes first and the market second: ("first-price", market).')
        if not isinstance(format, str) or format not in FORMATS:
            raise ValueError(unknown("format", format, FORMATS))
        if not isinstance(market, Market):
            raise TypeError(f"market must be a market, such as lab.PrivateValues(4), not {brief(market)}.")
        if seller is not None and not isinstance(seller, Seller):
            raise TypeError(f"seller must be a seller, such as lab.Seller(value=20), not {brief(seller)}.")
        posted = None if price is None else amount("price", price)
        auction = cls(format, market, amount("reserve", reserve), seller or Seller(), posted)
        auction._check_terms()
        return auction

    @property
    def seller_bids(self) -> bool:
        return self.seller._bids is not False

    def seat(self, given: object) -> Seat:
        if not isinstance(given, str):
            return count("seat", given, 0, self.market.bidders - 1)
        if given != "seller":
            raise ValueError(f'seat must be a number from 0, or "seller", not {brief(given)}.')
        return "seller"

    def __str__(self) -> str:
        terms = [f"{self.format.capitalize()}, {self.market.bidders} bidders"]
        if self.price is not None:
            terms.append(f"price {self.price:,.6g}")
        elif self.reserve:
            terms.append(f"reserve {self.reserve:,.6g}")
        if self.seller_bids or self.seller._must_buy:
            terms.append("the seller bids" if self.seller_bids else "the seller must buy")
        return ", ".join(terms)

    def _check_terms(self) -> None:
        if self.format == "posted-price":
            if self.seller_bids:
                raise ValueError("Nobody bids at a posted price. Did you mean Seller(must_buy=True)?")
            if self.price is not None and self.price < self.reserve:
                raise ValueError(f"The price, {self.price:g}, is below the reserve, {self.reserve:g}.")
        elif self.price is not None:
            raise ValueError(f'Only "posted-price" has a price. For "{self.format}", did you mean reserve=?')
        elif self.seller._must_buy:
            raise ValueError(f'must_buy is for "posted-price". For "{self.format}", did you mean bids=True?')
