"""The auction in which an outside table's bids were made, and one such bid."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from modernart_widget.lab import equilibria
from modernart_widget.lab.equilibria.models import NoEquilibrium
from modernart_widget.lab.formats import FORMATS, auction_of
from modernart_widget.lab.formats.base import Format
from modernart_widget.lab.markets import CommonValue, IndependentMarket, Wallet
from modernart_widget.lab.solving import solve
from modernart_widget.lab.strategies import Bidder

_HEADROOM = 10  # as in an experiment


class Theory(NamedTuple):
    auction: Format
    bidders: list[Bidder]
    approximate: bool = False


class Terms:
    """What our own files say in every row, and an outside table does not."""

    def __init__(self, format: Any, market: Any, reserve: float, units: int) -> None:
        self.auction = auction = auction_of(format, market, reserve, units=units)
        if not (auction.sealed or auction.clock):
            raise ValueError(
                f'A table of "{auction.name}" bids cannot be set against theory: that takes a sealed format '
                "or a clock, where a bid follows from the value alone."
            )
        if market._demand > 1:
            raise ValueError("A table has one bid for each bidder, so the market's demand must be 1.")
        self._format = format
        self.built_in = isinstance(format, str) and format in FORMATS
        self.kinds = market._kinds
        # A rule of one's own may call for any bid.
        self.highest_bid = (
            _HEADROOM * max(market._value_range()[1], reserve) if isinstance(format, str) else np.inf
        )

    def __repr__(self) -> str:
        return str(self.auction)

    def signal_range(self, seat: int) -> tuple[float, float]:
        """Outside it, no signal can have been drawn."""
        market = self.auction.market
        if isinstance(market, IndependentMarket | Wallet):
            own = market._distribution if isinstance(market, Wallet) else market._distributions[seat]
            return own.low, own.high
        return market._signal_range() if isinstance(market, CommonValue) else (-np.inf, np.inf)

    @cached_property
    def theory(self) -> Theory | None:
        """The exact equilibrium, or else the one that `lab.solve` settles on."""
        auction = self.auction
        try:
            strategies, approximate = equilibria.for_buyers(auction), False
        except NoEquilibrium:
            if auction.why_unsolvable():
                return None
            solution = solve(self._format, auction.market, reserve=auction.reserve, units=auction.units)
            if not solution.settled:  # it has said so
                return None
            strategies, approximate = solution.strategies, True
        return Theory(auction, [Bidder(each, auction, "Theory") for each in strategies], approximate)


class Entry(NamedTuple):
    """A bid from an outside table, with the names of a `Row`. None is what the table does not say."""

    name: str
    round: int
    seat: int
    signal: float
    bid: float | None
    won: bool | None
    price: float | None
    value: float | None
    profit: float | None
    terms: Terms
    set_aside: bool = False

    @property
    def reserve(self) -> float:
        return self.terms.auction.reserve
