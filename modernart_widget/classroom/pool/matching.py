"""Plays classmates' sealed bids against each other."""

import heapq
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from modernart_widget.classroom import theory
from modernart_widget.classroom.pool.groups import Group, Round, solved
from modernart_widget.lab._numbers import Array, Mask
from modernart_widget.lab.formats import auction_of
from modernart_widget.lab.formats.outcomes import NOBODY, Outcome
from modernart_widget.lab.markets import PrivateValues

OBSTACLES = {
    "open": "its bids are not sealed",
    "live": "these classmates have bid against each other already, and the frame has the revenue",
    "own": "the files do not hold the rule",
    "unlike": "the bidders are not alike",
    "common": "each student's signals were about other lots",
    "few": "there are fewer students than bidders",
}


class Match(NamedTuple):
    format: str
    market: str
    reserve: float
    robots: str
    names: tuple[str, ...]
    winner: str | None
    value: float  # to the winner of the first prize; this and the price are NaN if the lot was not sold
    price: float
    revenue: float
    efficient: bool  # whether it went to a bidder who values it most
    equilibrium_revenue: float  # had these students bid the equilibrium


def obstacle(group: Group) -> str | None:
    """Why this group's bids cannot be matched: a key of `OBSTACLES`."""
    setting = group.setting
    if setting.live and not setting.rule:
        return "live"
    if not setting.rules.sealed:
        return "open"
    if setting.rule and not setting.terms:
        return "own"
    if setting.seat is not None:
        return "unlike"
    if setting.kind == "common" or setting.market.lower().startswith("drawn"):
        return "common"
    return "few" if group.students < group.setting.bidders else None


def match(group: Group, rng: np.random.Generator) -> list[Match]:
    setting = group.setting
    if obstacle(group) or not (lineups := list(_lineups(group, rng))):
        return []
    auction = (
        setting.terms.auction
        if setting.terms
        else auction_of(setting.format, PrivateValues(setting.bidders), setting.reserve)
    )
    signals = np.array([[row.signal for row in lineup] for lineup in lineups]).T
    values = np.broadcast_to(signals.sum(axis=0), signals.shape) if setting.kind == "wallet" else signals
    outcome = auction.settle(np.array([[row.bid for row in lineup] for lineup in lineups]).T, rng)
    revenue, ideal = outcome.revenue(), _equilibrium_revenue(group, signals, rng)
    efficient, matches = _efficient(outcome, values), []
    for at, (lineup, seat) in enumerate(zip(lineups, outcome.winner, strict=True)):
        sold = seat != NOBODY
        value, price = (values[seat, at], outcome.price[at]) if sold else (np.nan, np.nan)
        names = tuple(row.name for row in lineup)
        sale = (names[seat] if sold else None, value, price, revenue[at], bool(efficient[at]))
        matches.append(
            Match(setting.format, setting.market, setting.reserve, setting.robots, names, *sale, ideal[at])
        )
    return matches


def _efficient(outcome: Outcome, values: Array) -> Mask:
    """Where every prize was won, and by those who rank so in value."""
    auction = outcome.auction
    prizes = np.array([outcome.units(seat) for seat in range(auction.buyers)], float)
    best = np.sort([*auction.prizes, *[0] * auction.buyers])[::-1][: auction.buyers, None]
    ranked = np.sort(values, axis=0)[:: -auction.market._sign]
    surplus, most = (prizes * values).sum(axis=0), (best * ranked).sum(axis=0)
    return np.asarray(
        np.isclose(prizes.sum(axis=0), best.sum()) & np.isclose(surplus, most, rtol=1e-12, atol=0)
    )


def _lineups(group: Group, rng: np.random.Generator) -> Iterator[list[Round]]:
    """No student twice in an auction, and no bid twice. Those with most bids left go first, so few stay."""
    unused: dict[str, list[Round]] = defaultdict(list)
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
    if solution is None or not solution.auction.market._same_values:
        return np.full(signals.shape[1], np.nan)
    auction, bidders, _ = solution
    bids = np.array([theory.bids_of(auction, bidders[0], row) for row in signals])
    return auction.settle(bids, rng).revenue()
