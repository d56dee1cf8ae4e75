"""The class's rounds, grouped by the setting in which they were played."""

import functools
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from modernart_widget.classroom import theory
from modernart_widget.classroom.results.record import Row
from modernart_widget.lab import equilibria
from modernart_widget.lab._numbers import Array
from modernart_widget.lab.formats import FORMATS, auction_of
from modernart_widget.lab.formats.base import Format
from modernart_widget.lab.strategies import Bidder


class Setting(NamedTuple):
    format: str
    market: str
    bidders: int
    reserve: float
    price: float | None
    robots: str

    @property
    def kind(self) -> str:
        """Of the market: "private", "common" or "wallet"."""
        return next(
            (kind for kind in ("common", "wallet") if self.market.lower().startswith(kind)), "private"
        )

    @property
    def rules(self) -> type[Format]:
        return FORMATS[self.format]

    @property
    def reads_dropouts(self) -> bool:
        """Whether the equilibrium bids change with each dropout."""
        return self.rules.clock == "rising" and self.kind != "private"

    def __str__(self) -> str:
        extra = (
            f", price {self.price:g}" if self.price else f", reserve {self.reserve:g}" * bool(self.reserve)
        )
        return f"{self.format.capitalize()}, {self.bidders} bidders{extra}"


@functools.lru_cache(maxsize=64)
def solved(setting: Setting) -> tuple[Format, list[Bidder]] | None:
    """The auction and each seat's equilibrium bidder, if the market can be rebuilt and the lab knows them."""
    if (market := theory.market_from(setting.market)) is None:
        return None
    try:
        auction = auction_of(setting.format, market, setting.reserve, None, setting.price)
        return auction, [Bidder(formula, auction, "Theory") for formula in equilibria.for_buyers(auction)]
    except ValueError:
        return None


@dataclass(frozen=True)
class Group:
    setting: Setting
    rows: list[Row]

    @property
    def students(self) -> int:
        return len({row.name for row in self.rows})

    def curve(self) -> Array | None:
        """Rows of a signal and its equilibrium bid."""
        if solution := solved(self.setting):
            return theory.curve(solution[0], solution[1][0], (row.signal for row in self.rows))
        if self.setting.reads_dropouts:
            return None
        # The instructor's own distribution cannot be rebuilt, but finished files hold points of its curve.
        known = [row for row in self.rows if row.equilibrium_bid is not None and row.seat == 0]
        return np.array(sorted({(row.signal, row.equilibrium_bid) for row in known})) if known else None


def grouped(rows: Iterable[Row]) -> list[Group]:
    """In the order in which the students met them."""
    found: dict[Setting, list[Row]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: (row.experiment, row.treatment)):
        setting = Setting(row.format, row.market, row.bidders, row.reserve, row.posted_price, row.robots)
        found[setting].append(row)
    return [Group(*group) for group in found.items()]


def height(row: Row) -> float:
    """Where a round goes on a chart of bids. If the clock stopped first, its price bounds the bid."""
    return row.bid if row.bid is not None else row.price or row.reserve
