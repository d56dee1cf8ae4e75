"""Plays classmates' sealed bids against each other."""

import heapq
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from modernart_widget.classroom import theory
from modernart_widget.classroom.pool.groups import Group, solved
from modernart_widget.classroom.results.record import Row
from modernart_widget.lab import formats
from modernart_widget.lab._numbers import Array
from modernart_widget.lab.auction import Auction
from modernart_widget.lab.markets import PrivateValues

SEALED = ("first-price", "second-price", "all-pay")


class Match(NamedTuple):
    format: str
    market: str
    reserve: float
    robots: str
    names: tuple[str, ...]
    winner: str | None
    value: float  # to the winner; this and the price are NaN if the lot was not sold
    price: float
    revenue: float
    efficient: bool  # whether it went to a bidder who values it most
    equilibrium_revenue: float  # had these students bid the equilibrium


def obstacle(group: Group) -> str | None:
    """Why this group's bids cannot be matched: "open", "common" or "few"."""
    if group.terms.format not in SEALED:
        return "open"
    if group.terms.kind == "common":
        return "common"
    return "few" if group.students < group.terms.bidders else None


def match(group: Group, rng: np.random.Generator) -> list[Match]:
    terms = group.terms
    if obstacle(group) or not (tables := list(_tables(group, rng))):
        return []
    auction = Auction.of(terms.format, PrivateValues(terms.bidders), terms.reserve)
    signals = np.array([[row.signal for row in table] for table in tables]).T
    values = np.broadcast_to(signals.sum(axis=0), signals.shape) if terms.kind == "wallet" else signals
    outcome = formats.settle(auction, np.array([[row.bid for row in table] for table in tables]).T, rng)
    revenue, ideal = formats.revenue(auction, outcome), _equilibrium_revenue(group, signals, rng)
    matches = []
    for at, (table, seat) in enumerate(zip(tables, outcome.winner, strict=True)):
        sold = seat != formats.NOBODY
        value, price = (values[seat, at], outcome.price[at]) if sold else (np.nan, np.nan)
        names = tuple(row.name for row in table)
        sale = (names[seat] if sold else None, value, price, revenue[at], bool(value == values[:, at].max()))
        matches.append(
            Match(terms.format, terms.market, terms.reserve, terms.robots, names, *sale, ideal[at])
        )
    return matches


def _tables(group: Group, rng: np.random.Generator) -> Iterator[list[Row]]:
    """Different students at each table, and no bid twice. Those with most bids left go first, so few stay."""
    hands: dict[str, list[Row]] = defaultdict(list)
    for at in rng.permutation(len(group.rows)):
        if (row := group.rows[at]).bid is not None:
            hands[row.name].append(row)
    waiting = sorted((-len(hand), rng.random(), name) for name, hand in hands.items())
    while len(waiting) >= group.terms.bidders:
        names = [heapq.heappop(waiting)[-1] for _ in range(group.terms.bidders)]
        yield [hands[name].pop() for name in names]
        for name in names:
            if hands[name]:
                heapq.heappush(waiting, (-len(hands[name]), rng.random(), name))


def _equilibrium_revenue(group: Group, signals: Array, rng: np.random.Generator) -> Array:
    solution = solved(group.terms)
    # Every student had the first seat, so an equilibrium between unequal bidders is not theirs.
    if solution is None or not getattr(solution[0].market, "_same_values", True):
        return np.full(signals.shape[1], np.nan)
    auction, bidders = solution
    bids = np.array([theory.bids_of(auction, bidders[0], row) for row in signals])
    return formats.revenue(auction, formats.settle(auction, bids, rng))
