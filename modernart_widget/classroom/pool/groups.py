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
from modernart_widget.classroom.results.markets import is_vague, market_from
from modernart_widget.classroom.results.record import Row, is_live, is_procurement, name_key
from modernart_widget.lab import equilibria
from modernart_widget.lab._numbers import Array
from modernart_widget.lab.formats import NAMED, auction_of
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
    rule: str = ""  # empty for a named format
    terms: Terms | None = None  # of an outside table
    seat: int | None = None  # the first of this kind, if the bidders are not alike
    market_data: str = ""
    live: bool = False  # played in a room: the rivals were classmates, and `robots` had the spare seats
    units: int = 1
    unit: int | None = None  # which of a bidder's several units, or which sale of a sequence

    @property
    def among_classmates(self) -> bool:
        return self.live or self.terms is not None

    @property
    def in_sequence(self) -> bool:
        return "sale" in self.rules.keywords

    @property
    def rules(self) -> Format | type[Format]:
        """A rule that the files do not hold is sealed, which is all that is asked of it."""
        return self.terms.auction if self.terms else OwnRule if self.rule else NAMED[self.format]

    @property
    def built_market(self) -> Market | None:
        return self.terms.auction.market if self.terms else market_from(self.market, self.market_data)

    @property
    def reads_dropouts(self) -> bool:
        """Whether the equilibrium bids change with each dropout."""
        return self.rules.clock == "rising" and self.kind in ("common", "wallet")

    def __str__(self) -> str:
        seat = f", seat {self.seat}" * (self.seat is not None)
        if self.terms:
            return f"{self.terms}{seat}"
        parts = [
            (self.format if self.rule else self.format.capitalize()) + " procurement" * (self.kind == "cost"),
            f"{self.bidders} bidders{' in a room' * self.live}",
            f"{self.units} units" * (self.units > 1),
            f"price {self.price:g}" if self.price else f"reserve {self.reserve:g}" * bool(self.reserve),
            f"{'sale' if self.in_sequence else 'unit'} {self.unit}" * bool(self.unit),
        ]
        return ", ".join(filter(None, parts)) + seat


@functools.lru_cache(maxsize=64)
def solved(setting: Setting) -> Theory | None:
    """The auction and each seat's equilibrium bidder, if the market can be rebuilt and the lab knows them."""
    if setting.terms:
        return setting.terms.theory
    if setting.rule or (market := setting.built_market) is None:
        return None
    most = setting.units if setting.in_sequence else market._demand
    if (setting.unit or 1) > most or (setting.seat or 0) >= market.bidders:  # the file was changed
        return None
    try:
        auction = auction_of(
            setting.format, market, setting.reserve, None, setting.price, units=setting.units
        )
        return Theory(auction, [Bidder(each, auction, "Theory") for each in equilibria.for_buyers(auction)])
    except ValueError:
        return None


@dataclass(frozen=True)
class Group:
    """`rows` are the rounds that count: none that is set `aside`, or that a student was absent from."""

    setting: Setting
    rows: Sequence[Round]
    aside: Sequence[Round]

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
            seat, signals = self.setting.seat or 0, (row.signal for row in self.rows)
            return theory.curve(found.auction, found.bidders[seat], signals, seat, self.setting.unit or 1)
        if self.setting.reads_dropouts:
            return None
        # The instructor's own rule or market cannot be rebuilt, but finished files hold points of its curve.
        own = [row for row in self.rows if isinstance(row, Row)]
        own = [row for row in own if row.seat == 0 or not self.setting.rules.bids_in_turn]
        known = [row for row in own if row.equilibrium_bid not in (None, math.inf)]
        return np.array(sorted({(row.signal, row.equilibrium_bid) for row in known})) if known else None


def grouped(rows: Sequence[Round]) -> list[Group]:
    """In the order in which the students met them."""
    found: dict[Setting, list[Round]] = defaultdict(list)
    own = [row for row in rows if isinstance(row, Row) and not row.absent]
    own.sort(key=lambda row: (row.experiment, row.treatment, row.unit))
    unsure = {row.market for row in own if row.signal != row.value}
    titles: dict[tuple[str, str], str] = {}  # a spreadsheet may have changed a name's letter case
    for row in own:
        format = titles.setdefault((row.rule, name_key(row.format)), row.format)
        found[_setting(row, format, row.market in unsure)].append(row)
    for entry in sorted((row for row in rows if isinstance(row, Entry)), key=lambda row: row.seat):
        found[_outside(entry.terms, entry.terms.kinds[entry.seat])].append(entry)
    return [
        Group(setting, [row for row in rows if not row.set_aside], [row for row in rows if row.set_aside])
        for setting, rows in found.items()
    ]


def _setting(row: Row, format: str, unsure: bool) -> Setting:
    """Bids share one only if one curve is the theory for them all."""
    in_sequence = row.units > 1 and not row.rule and "sale" in NAMED[row.format].keywords
    vague = f" in treatment {row.treatment} of {row.experiment}" * is_vague(row.market)
    terms = format, row.market + vague, row.bidders, row.reserve, row.posted_price, row.robots
    return Setting(
        *terms,
        kind=_kind(row.market, unsure),
        rule=row.rule,
        seat=_first_alike(row),
        market_data=row.market_data,
        live=is_live(row),
        units=row.units,
        unit=row.unit if in_sequence or "demand=" in row.market else None,
    )


def _first_alike(row: Row) -> int | None:
    """Against robots a student has the first seat, unless the bids are made in turn."""
    if not is_live(row) and (row.rule or not NAMED[row.format].bids_in_turn):
        return None
    market = market_from(row.market, row.market_data)
    if market is None or market.bidders != row.bidders:
        return row.seat if "[" in row.market else None  # it lists something for each seat
    return market._kinds[row.seat] if any(market._kinds) else None


def _kind(market: str, unsure: bool) -> Literal["private", "common", "wallet", "cost"]:
    """Of a market of one's own draws, only the rounds tell whether a bidder is `unsure` of the value."""
    if is_procurement(market):
        return "cost"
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
        kind=_kind(type(market).__name__, not market._private),
        rule="" if terms.built_in else "given",
        terms=terms,
        seat=seat if unlike else None,
    )


def height(row: Round) -> float:
    """Where a round goes on a chart of bids. If the clock stopped first, its price bounds the bid."""
    return row.bid if row.bid is not None else row.price or row.reserve
