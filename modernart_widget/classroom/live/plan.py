"""What the instructor asked of a room: treatments, how to group the class, and how long to wait for it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Self, get_args

from modernart_widget._numbers import count, number
from modernart_widget._spelling import unknown
from modernart_widget.classroom.experiment import markets, robots
from modernart_widget.classroom.experiment.plan import Plan, Treatments
from modernart_widget.classroom.experiment.scale import Scale
from modernart_widget.classroom.experiment.treatment import Treatment
from modernart_widget.classroom.results.record import letters
from modernart_widget.lab.formats.optimal import Myerson
from modernart_widget.lab.markets import MOST_BIDDERS, DrawnMarket
from modernart_widget.wire.classroom_snapshots import Groups
from modernart_widget.wire.table_intents import LONGEST_WAIT

MOST_SALES = 10
_KEY_LETTERS = 16


@dataclass(frozen=True)
class LivePlan:
    treatments: tuple[Treatment, ...]
    places: list[tuple[int, int]]
    groups: Groups
    bid_time: float
    key: str  # the same for the same call. A robot function may be mended.

    @classmethod
    def of(
        cls,
        given: Treatments,
        seed: int,
        shared: Mapping[str, Any],
        groups: Groups,
        bid_time: float,
        folder: Path,
    ) -> Self:
        if not isinstance(groups, str) or groups not in get_args(Groups):
            raise ValueError(unknown("groups", groups, get_args(Groups)))
        bid_time = number("bid_time", bid_time, 0, LONGEST_WAIT, above=True, kind="a number of seconds")
        plan = Plan.of(given, seed, shared, folder, partial(_treatment, groups))
        terms = [
            (
                each.cells(),
                markets.fingerprint(each.auction.market),
                each.rounds,
                each.auction.units,
                each.seconds,
            )
            for each in plan.treatments
        ]
        key = letters(repr((plan.seed, groups, bid_time, terms)), _KEY_LETTERS)
        return cls(plan.treatments, plan.places, groups, bid_time, key)


def _treatment(groups: Groups, robots: robots.Robots | None, **terms: Any) -> Treatment:
    """With no `robots`, they play the equilibrium where the lab knows one: they only fill spare seats."""
    treatment = Treatment.of(robots="naive" if robots is None else robots, most_bidders=MOST_BIDDERS, **terms)
    auction = treatment.auction
    if "sale" in auction.keywords:
        count("In a sequence of sales, units", auction.units, 1, MOST_SALES)
    if groups == "all" and auction.bids_in_turn:
        raise ValueError('A whole class cannot take turns. For "once-around", use groups="strangers".')
    fixed = isinstance(auction, Myerson) or isinstance(auction.market, DrawnMarket)
    if groups == "all" and (fixed or any(auction.market._kinds)):
        raise ValueError(
            'groups="all" needs an auction for any number of bidders. Unlike bidders, a DrawnMarket and '
            'lab.optimal_auction are for their own number: use groups="strangers".'
        )
    if robots is None and treatment.theory:
        return replace(treatment, robots=("equilibrium",) * len(treatment.robots))
    return treatment


def fewest_bidders(treatment: Treatment) -> int:
    """For a whole class. A rule of one's own may ask for any of the bids that it was tried with."""
    return treatment.bidders if treatment.rule else min(treatment.auction.units + 1, treatment.bidders)


def with_bidders(treatment: Treatment, bidders: int) -> Treatment:
    """For a whole class, whose size is known only when a round is dealt. Then there is no time to solve."""
    if bidders == treatment.bidders:
        return treatment
    auction = replace(treatment.auction, market=treatment.auction.market._with_bidders(bidders))
    scale = Scale.of(auction.market, treatment.scale.top_prize)
    theory, _ = robots.theory(auction, (), None, scale, None)
    spare = tuple("naive" if robot == "equilibrium" and not theory else robot for robot in treatment.robots)
    return replace(treatment, auction=auction, scale=scale, robots=spare, theory=theory, approximate=False)
