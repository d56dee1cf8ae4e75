"""The class's rounds, grouped by the setting in which they were played."""

import functools
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from modernart_widget.classroom import theory
from modernart_widget.classroom.pool.tables.terms import Entry, Terms, Theory
from modernart_widget.classroom.results.markets import market_from
from modernart_widget.classroom.results.record import Row, name_key
from modernart_widget.lab import equilibria
from modernart_widget.lab._numbers import Array
from modernart_widget.lab.formats import FORMATS, auction_of
from modernart_widget.lab.formats.base import Format
from modernart_widget.lab.formats.own import OwnRule
from modernart_widget.lab.markets import Market
from modernart_widget.lab.strategies import Bidder

Round = Row | Entry


class Setting(NamedTuple):
    format: str  # the user's own text, if there is a `rule`
    market: str
    bidders: int
    reserve: float
    price: float | None
    robots: str
    kind: Literal["private", "common", "wallet", "cost"]
    rule: str = ""  # empty for the seven one-lot formats
    # Only an outside table has these. Its seats are set apart if the bidders are not alike.
    terms: Terms | None = None
    seat: int | None = None

    @property
    def rules(self) -> Format | type[Format]:
        """A rule that the files do not hold is sealed, which is all that is asked of it."""
        return self.terms.auction if self.terms else OwnRule if self.rule else FORMATS[self.format]

    @property
    def built_market(self) -> Market | None:
        return self.terms.auction.market if self.terms else market_from(self.market)

    @property
    def reads_dropouts(self) -> bool:
        """Whether the equilibrium bids change with each dropout."""
        return self.rules.clock == "rising" and self.kind in ("common", "wallet")

    def __str__(self) -> str:
        if self.terms:
            return f"{self.terms}" + f", seat {self.seat}" * (self.seat is not None)
        extra = (
            f", price {self.price:g}" if self.price else f", reserve {self.reserve:g}" * bool(self.reserve)
        )
        return f"{self.format if self.rule else self.format.capitalize()}, {self.bidders} bidders{extra}"


@functools.lru_cache(maxsize=64)
def solved(setting: Setting) -> Theory | None:
    """The auction and each seat's equilibrium bidder, if the market can be rebuilt and the lab knows them."""
    if setting.terms:
        return setting.terms.theory
    if setting.rule or (market := setting.built_market) is None:
        return None
    try:
        auction = auction_of(setting.format, market, setting.reserve, None, setting.price)
        return Theory(auction, [Bidder(each, auction, "Theory") for each in equilibria.for_buyers(auction)])
    except ValueError:
        return None


@dataclass(frozen=True)
class Group:
    setting: Setting
    rows: Sequence[Round]

    @property
    def students(self) -> int:
        return len({row.name for row in self.rows})

    @property
    def drawn(self) -> list[Round]:
        """The rounds that have a place on a chart. In procurement a pass has none."""
        return [row for row in self.rows if row.bid != math.inf]

    @property
    def approximate(self) -> bool:
        if self.setting.terms:
            return bool((found := self.setting.terms.theory) and found.approximate)
        return any(row.approximate for row in self.rows if isinstance(row, Row))

    def curve(self) -> Array | None:
        """Rows of a signal and its equilibrium bid."""
        if found := solved(self.setting):
            seat = self.setting.seat or 0
            return theory.curve(found.auction, found.bidders[seat], (row.signal for row in self.rows), seat)
        if self.setting.reads_dropouts:
            return None
        # The instructor's own rule or market cannot be rebuilt, but finished files hold points of its curve.
        own = [row for row in self.rows if isinstance(row, Row)]
        known = [row for row in own if row.equilibrium_bid is not None and row.seat == 0]
        return np.array(sorted({(row.signal, row.equilibrium_bid) for row in known})) if known else None


def grouped(rows: Sequence[Round]) -> list[Group]:
    """In the order in which the students met them."""
    found: dict[Setting, list[Round]] = defaultdict(list)
    own = sorted(
        (row for row in rows if isinstance(row, Row)), key=lambda row: (row.experiment, row.treatment)
    )
    unsure = {row.market for row in own if row.signal != row.value}
    titles: dict[tuple[str, str], str] = {}  # a spreadsheet may have changed a name's letter case
    for row in own:
        format = titles.setdefault((row.rule, name_key(row.format)), row.format)
        terms = format, row.market, row.bidders, row.reserve, row.posted_price, row.robots
        found[Setting(*terms, _kind(row.market, row.market in unsure), row.rule)].append(row)
    for entry in sorted((row for row in rows if isinstance(row, Entry)), key=lambda row: row.seat):
        found[_outside(entry.terms, entry.terms.kinds[entry.seat])].append(entry)
    return [Group(*group) for group in found.items()]


def _kind(market: str, unsure: bool) -> Literal["private", "common", "wallet"]:
    """Of a market of one's own draws, only the rounds tell whether a bidder is `unsure` of the value."""
    name = market.lower()
    if name.startswith("common") or (name.startswith("drawn") and unsure):
        return "common"
    return "wallet" if name.startswith("wallet") else "private"


@functools.lru_cache(maxsize=64)
def _outside(terms: Terms, seat: int) -> Setting:
    auction, market = terms.auction, terms.auction.market
    unlike = any(terms.kinds)
    return Setting(
        format=auction.name + f" ({auction.units} units)" * (auction.units > 1),
        market=f"seat {seat} of {market}" if unlike else repr(market),
        bidders=auction.buyers,
        reserve=auction.reserve,
        price=None,
        robots="",
        kind="cost" if market._sign < 0 else _kind(type(market).__name__, not market._private),
        rule="" if terms.built_in else "given",
        terms=terms,
        seat=seat if unlike else None,
    )


def height(row: Round) -> float:
    """Where a round goes on a chart of bids. If the clock stopped first, its price bounds the bid."""
    return row.bid if row.bid is not None else row.price or row.reserve
