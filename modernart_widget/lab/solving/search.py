"""Finds the bids of any rule that goes by rank: roughly on a short ladder, then on a long one."""

from collections.abc import Callable, Iterator

import numpy as np

from modernart_widget.lab._numbers import Array
from modernart_widget.lab.solving.conditions import Conditions, Effort, Fit
from modernart_widget.lab.solving.contest import Contest
from modernart_widget.lab.solving.ladder import Ladder, widths_for
from modernart_widget.lab.solving.terms import calls, terms_of
from modernart_widget.lab.strategies import Formula

MOST_KINDS = 20
_ROUGH, _SIZES = 32, (128, 80, 64, 48, 40)
_MOST_UNKNOWNS = 340
# For one set of derivatives: the bids that a rule may be given, or the calls if it takes no arrays.
_BIDS, _SLOW_CALLS, _MOST_BIDS = 1_500_000, 60_000, 300_000_000
_UNLIKE_COST = 4  # unlike bidders take about this many times the iterations
_MOST_SAMPLES = 8
# Alike bidders share every step, and need not tremble.
_ROUGH_TREMBLES, _FINE_TREMBLES = np.geomspace(10, 1e-3, 9), np.geomspace(1e-3, 1e-5, 4)
_ON_THE_WAY, _AT_THE_END = Effort(12, 3e-3), Effort(30, 1e-4)
# Each attempt spaces its steps by the one before. It goes on from those bids, or starts afresh.
_AFRESH = (False, True, False)
_MOST_ERROR = 0.002


def attempts(
    contest: Contest, rng: np.random.Generator, tick: Callable[[], None]
) -> Iterator[tuple[list[Formula], str]]:
    """Each has a strategy for each kind, and says what is wrong with them, if it knows of anything."""
    auction, kinds = contest.auction, len(contest.kinds)
    if kinds > MOST_KINDS:
        raise ValueError(f"solve takes up to {MOST_KINDS} kinds of bidder, not {kinds}. Make some alike.")
    depends_on = contest.depends_on(rng)
    if calls(depends_on, _ROUGH) * auction.buyers > _MOST_BIDS:
        raise ValueError(f'In "{auction.name}" too many payments depend on too many bids. Try fewer bidders.')
    budget = (_SLOW_CALLS if auction.slow else _BIDS // auction.buyers) // (_UNLIKE_COST if kinds > 1 else 1)
    sizes = (
        size for size in _SIZES if calls(depends_on, size) <= budget and size * (kinds + 1) <= _MOST_UNKNOWNS
    )
    size = next(sizes, _ROUGH)

    def follow(ladder: Ladder, widths: Array, samples: int, trembles: Array, last: Effort) -> Fit:
        conditions = Conditions(contest, terms_of(depends_on, auction.buyers, widths, samples, rng), widths)
        with np.errstate(all="ignore"):
            for tremble in trembles[:-1] if kinds > 1 else ():
                ladder = conditions.solve(ladder, tremble, _ON_THE_WAY, tick).ladder
            return conditions.solve(ladder, trembles[-1], last, tick)

    widths = widths_for(contest, _ROUGH)
    fit = follow(Ladder.guess(contest, widths), widths, 1, _ROUGH_TREMBLES, _ON_THE_WAY)
    samples = min(max(budget // calls(depends_on, size), 1), _MOST_SAMPLES)
    for afresh in _AFRESH:
        widths = widths_for(contest, size, fit.ladder)
        start = Ladder.guess(contest, widths) if afresh else fit.ladder.regridded(contest, widths)
        trembles = np.append(_ROUGH_TREMBLES[:-1], _FINE_TREMBLES) if afresh else _FINE_TREMBLES
        fit = follow(start, widths, samples, trembles, _AT_THE_END)
        yield fit.ladder.strategies(contest), _trouble(fit)


def _trouble(fit: Fit) -> str:
    if not fit.error <= _MOST_ERROR:
        return "the search did not settle, so bids may escalate without end, or be mixed"
    if not fit.disorder <= _MOST_ERROR:
        return "no bids that rise with the value were found, so ties or mixed bids may be needed"
    return ""
