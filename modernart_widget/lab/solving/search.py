"""Finds the bids of any rule that goes by rank: roughly on a short ladder, then on a long one."""

from collections.abc import Callable

import numpy as np

from modernart_widget.lab.solving.conditions import Conditions, Fit
from modernart_widget.lab.solving.contest import Contest
from modernart_widget.lab.solving.ladder import Ladder, widths_for
from modernart_widget.lab.solving.terms import calls, terms_of
from modernart_widget.lab.strategies import Formula

MOST_KINDS = 20
_ROUGH, _SIZES = 32, (128, 96, 80, 64, 48, 40, 32)
_MOST_UNKNOWNS = 330
# For one set of derivatives: the bids that a rule may be given, or the calls if it takes no arrays.
_BIDS, _SLOW_CALLS, _MOST_BIDS = 3_000_000, 100_000, 300_000_000
_UNLIKE_COST = 4  # unlike bidders take about this many times the iterations
_MOST_SAMPLES = 8
_TREMBLES = np.geomspace(1e-1, 1e-6, 11)
_ON_THE_WAY, _AT_THE_END = 3e-3, 3e-5
_MOST_ERROR, _MOST_DISORDER = 0.002, 0.002


def strategies(contest: Contest, rng: np.random.Generator, tick: Callable[[], None]) -> tuple[list[Formula], str]:
    """A strategy for each kind, and what is wrong with them, if anything."""
    auction, kinds = contest.auction, len(contest.kinds)
    if kinds > MOST_KINDS:
        raise ValueError(
            f"solve takes up to {MOST_KINDS} kinds of bidder, not {kinds}. Make some of them alike."
        )
    depends_on = contest.depends_on(rng)
    if calls(depends_on, _ROUGH) * auction.buyers > _MOST_BIDS:
        raise ValueError(f'In "{auction.name}" too many payments depend on too many bids. Try fewer bidders.')
    budget = (_SLOW_CALLS if auction.slow else _BIDS // auction.buyers) // (_UNLIKE_COST if kinds > 1 else 1)

    def fit(size: int, rough: Ladder | None) -> Fit:
        widths = widths_for(contest, size, rough)
        samples = min(max(budget // calls(depends_on, size), 1), _MOST_SAMPLES) if rough else 1
        conditions = Conditions(contest, terms_of(depends_on, auction.buyers, widths, samples, rng), widths)
        ladder, trembles = Ladder.guess(contest, widths), _TREMBLES if kinds > 1 else [0]
        for tremble in trembles[:-1]:
            ladder = conditions.solve(ladder, tremble, _ON_THE_WAY, tick).ladder
        return conditions.solve(ladder, trembles[-1], _AT_THE_END if rough else _ON_THE_WAY, tick)

    affordable = (
        size
        for size in _SIZES
        if calls(depends_on, size) <= budget and size * (kinds + 2) <= _MOST_UNKNOWNS + 60
    )
    with np.errstate(all="ignore"):
        found = fit(next(affordable, _ROUGH), fit(_ROUGH, None).ladder)
    return found.ladder.strategies(contest), _trouble(found)


def _trouble(fit: Fit) -> str:
    if not fit.error <= _MOST_ERROR:
        return "the search did not settle, so bids may escalate without end, or be mixed"
    if not fit.disorder <= _MOST_DISORDER:
        return "no bids that rise with the value fit, so an equilibrium would have ties or mixed bids"
    return ""
