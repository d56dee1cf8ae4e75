"""Plays classmates' sealed bids against each other."""

import heapq
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from modernart_widget.classroom import theory
from modernart_widget.classroom.pool.groups import Group, solved
from modernart_widget.classroom.results.record import Row
from modernart_widget.lab._numbers import Array
from modernart_widget.lab.formats import auction_of
from modernart_widget.lab.formats.base import NOBODY
from modernart_widget.lab.markets import PrivateValues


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
    if not group.setting.rules.sealed:
        return "open"
    if group.setting.kind == "common":
        return "common"
    return "few" if group.students < group.setting.bidders else None


def match(group: Group, rng: np.random.Generator) -> list[Match]:
    setting = group.setting
    if obstacle(group) or not (lineups := list(_lineups(group, rng))):
        return []
    auction = auction_of(setting.format, PrivateValues(setting.bidders), setting.reserve)
    signals = np.array([[row.signal for row in lineup] for lineup in lineups]).T
    values = np.broadcast_to(signals.sum(axis=0), signals.shape) if setting.kind == "wallet" else signals
    outcome = auction.settle(np.array([[row.bid for row in lineup] for lineup in lineups]).T, rng)
    revenue, ideal = outcome.revenue(), _equilibrium_revenue(group, signals, rng)
    matches = []
    for at, (lineup, seat) in enumerate(zip(lineups, outcome.winner, strict=True)):
        sold = seat != NOBODY
        value, price = (values[seat, at], outcome.price[at]) if sold else (np.nan, np.nan)
        names = tuple(row.name for row in lineup)
        sale = (names[seat] if sold else None, value, price, revenue[at], bool(value == values[:, at].max()))
        matches.append(
            Match(setting.format, setting.market, setting.reserve, setting.robots, names, *sale, ideal[at])
        )
    return matches


def _lineups(group: Group, rng: np.random.Generator) -> Iterator[list[Row]]:
    """No student twice in an auction, and no bid twice. Those with most bids left go first, so few stay."""
    unused: dict[str, list[Row]] = defaultdict(list)
    for at in rng.permutation(len(group.rows)):
        if (row := group.rows[at]).bid is not None:
            unused[row.name].append(row)
    waiting = sorted((-len(rows), rng.random(), name) for name, rows in unused.items())
    while len(waiting) >= group.setting.bidders:
        names = [heapq.heappop(waiting)[-1] for _ in range(group.setting.bidders)]
        yield [unused[name].pop() for name in names]
        for name in names:
            if unused[name]:
                heapq.heappush(waiting, (-len(unused[name]), rng.random(), name))


def _equilibrium_revenue(group: Group, signals: Array, rng: np.random.Generator) -> Array:
    solution = solved(group.setting)
    # Every student had the first seat, so an equilibrium between unequal bidders is not theirs.
    if solution is None or not solution[0].market._same_values:
        return np.full(signals.shape[1], np.nan)
    auction, bidders = solution
    bids = np.array([theory.bids_of(auction, bidders[0], row) for row in signals])
    return auction.settle(bids, rng).revenue()
