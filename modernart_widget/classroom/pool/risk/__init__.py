"""`pool.risk_aversion()`: the ρ for which first-price and Dutch bids are best replies."""

import html
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from modernart_widget.analysis.export import GameFrame
from modernart_widget.classroom.experiment import robots
from modernart_widget.classroom.pool.groups import Group, Setting, height, solved
from modernart_widget.classroom.pool.risk import replies
from modernart_widget.classroom.pool.risk.fitting import Bids, fit
from modernart_widget.classroom.results.record import Row
from modernart_widget.lab._numbers import Estimate
from modernart_widget.lab.formats import auction_of
from modernart_widget.lab.markets import PrivateValues

_NEEDS = "Risk aversion is fitted to first-price and Dutch sales with private values"
# A value so near the lowest bid leaves no choice, and its rounding would outweigh all the others.
_LEAST_ROOM = 0.02
_FEW_ROBOTS = 0.2


class RiskAversion:
    """`rho` is the class's, with its standard error in `.se`. `frame` has a row for each student."""

    def __init__(self, rho: Estimate, frame: pd.DataFrame) -> None:
        self.rho, self.frame = rho, frame

    def _headline(self) -> str:
        rho = (
            self.rho
            if self.rho.se >= 1e-3
            else f"{round(self.rho, 3) + 0:.3f}" + " ± 0.000" * (self.rho.se >= 0)
        )
        return f"The class: ρ = {rho} (students: {len(self.frame):,}, rounds: {self.frame.rounds.sum():,})"

    def __repr__(self) -> str:
        return f"{self._headline()}\n{self.frame.round(3)}"

    def _repr_html_(self) -> str:
        table = self.frame.round(3).to_html(max_rows=pd.get_option("display.max_rows"))
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p>{html.escape(self._headline())}</p>{table}</div>'
        )


class _Unfit(Exception):
    """Why a group's rounds cannot be used."""


class _Sample(NamedTuple):
    """One group's usable rounds. `bids.table` is what they would be if the whole class had one ρ."""

    setting: Setting
    market: PrivateValues
    names: list[str]
    values: np.ndarray
    bids: Bids

    def alone(self, eagerness: float) -> Bids:
        """With the table for one student, in a class that is this eager. Robots do not care."""
        if not self.setting.among_classmates:
            return self.bids
        market, reserve = self.market, self.setting.reserve
        rival = replies.classmate(market._distributions[0], market.bidders, reserve, eagerness)
        return self.bids._replace(
            table=replies.best_replies([rival] * (market.bidders - 1), reserve, self.values)
        )


def risk_aversion(groups: list[Group]) -> tuple[RiskAversion, list[str]]:
    """The fit, and what to warn of."""
    samples: list[_Sample] = []
    notes: list[str] = []
    for group in groups:
        if group.rows and group.setting.rules.pays_first_bid and group.setting.kind == "private":
            try:
                samples.append(_sample(group))
                notes += _doubts(group)
            except _Unfit as cause:
                notes.append(f"{group.setting} is left out: {cause}.")
    if not samples:
        found = "; ".join(f"{group.setting}, in {group.setting.market}" for group in groups) or "no rounds"
        raise ValueError(" ".join([f"{_NEEDS}.", *(notes or [f"This pool has {found}."])]))
    students, names = pd.factorize(pd.Index([name for sample in samples for name in sample.names]))
    whole = fit(Bids.joined([sample.bids for sample in samples]), students)
    bids = Bids.joined([sample.alone(whole.eagerness) for sample in samples])
    table = []
    for student in range(len(names)):
        own = bids.only(students == student)
        rho = fit(own, np.arange(len(own.amounts)), whole.power).rho
        table.append((float(rho), rho.se, len(own.amounts), int(own.exact.sum()), int((~own.at_most).sum())))
    columns = ["rho", "se", "rounds", "exact", "overbids"]
    return RiskAversion(whole.rho, GameFrame(table, names.rename("name"), columns)), notes


def _sample(group: Group) -> _Sample:
    setting, reserve = group.setting, group.setting.reserve
    market = setting.built_market
    if not isinstance(market, PrivateValues):
        raise _Unfit(f"{setting.market} cannot be rebuilt, so the rivals' bids are unknown")
    if setting.among_classmates and not market._same_values:
        raise _Unfit("classmates must draw their values from one distribution")
    distribution = market._distributions[0]
    lowest = max(reserve, distribution.low, 0)
    least = lowest + _LEAST_ROOM * max(distribution.span()[1] - lowest, 0)
    if not (rows := [row for row in group.rows if row.signal > least]):
        raise _Unfit("no value is clearly above the reserve")
    values, amounts = np.array([row.signal for row in rows]), np.array(list(map(height, rows)))
    if setting.among_classmates:
        table = replies.equilibria(distribution, market.bidders, reserve, values)
    else:
        table = replies.best_replies(_robots(setting, market), reserve, values)
    # A pass, or a clock that another stopped, only bounds the bid. No ρ gives a bid above the value.
    lower = np.array([row.bid is None for row in rows]) | (amounts <= 0) | (amounts < reserve)
    higher = ~lower & (amounts >= values)
    limits = np.where(higher, values, np.maximum(amounts, reserve))
    room = values - lowest
    bids = Bids(limits, ~higher, ~lower, room, np.full(len(room), room.mean()), table)
    return _Sample(setting, market, [row.name for row in rows], values, bids)


def _robots(setting: Setting, market: PrivateValues) -> list[replies.Rival]:
    kinds = setting.robots.split(" + ")
    kinds *= market.bidders - 1 if len(kinds) == 1 else 1
    solution = solved(setting)
    if (
        set(kinds) - set(robots.KINDS)
        or len(kinds) != market.bidders - 1
        or ("equilibrium" in kinds and not solution)
    ):
        raise _Unfit(f"the files do not say how the robots ({setting.robots}) bid")
    auction = auction_of(setting.format, market, setting.reserve)
    return [
        replies.robot(
            robots.bidder(kind, seat, auction, solution.bidders[seat] if solution else None),
            market._distributions[seat],
            setting.reserve,
        )
        for seat, kind in enumerate(kinds, 1)
    ]


def _doubts(group: Group) -> Iterator[str]:
    seated = [row.robot_rivals or 0 for row in group.rows if isinstance(row, Row) and group.setting.live]
    if (share := sum(seated) / len(group.rows) / (group.setting.bidders - 1)) > _FEW_ROBOTS:
        yield f"{group.setting}: {share:.0%} of the rivals were robots, and are taken for classmates."
    lost = any(row.bid is None or row.won is False for row in group.rows)
    if group.setting.terms and group.setting.rules.clock and not lost:
        yield (
            "If these Dutch bids are only the winners', ρ comes out too high. "
            "Keep each loser's row, with no bid, and the price in a column of its own."
        )
