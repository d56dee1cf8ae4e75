"""The solver's unknowns: a ladder of bids, and the share of each kind of bidder on each step.

Better values stand on higher steps, and those who pass are below the lowest. The share of all bidders on a
step is fixed beforehand, by `widths`, so the chance of each rank barely moves while the bids are sought.
"""

from typing import NamedTuple, Self

import numpy as np
from scipy import ndimage, optimize, special, stats

from modernart_widget.lab._numbers import Array
from modernart_widget.lab.solving.contest import Contest
from modernart_widget.lab.strategies import Formula

_LOG_ODDS = np.linspace(-11, 11, 881)
# For each step that is spread evenly: how many go to the tails, to where bids rise, to where values rise,
# and to where one kind of bidder gives way to another.
_FOR_TAILS, _FOR_BIDS, _FOR_VALUES, _FOR_TURNS = 0.45, 0.5, 0.7, 0.5
_BLUR = 8
_FIRST_GUESS = 0.7  # of the way from the lowest bid to the value
_TREMBLE = 3e-3  # a kind is on a step only by trembling if it has less than this of an even share
_FEW = 1e-6
_TIE_BREAK = 1e-11


class Ladder(NamedTuple):
    bids: Array  # by step. On the way to an answer they may be out of order, or too low to count.
    logs: Array  # of the shares, by [kind, pass and then step]

    @classmethod
    def guess(cls, contest: Contest, widths: Array) -> Self:
        """All alike: they enter where the lowest bid would pay, and bid somewhat below their values."""
        seats, shares = contest.auction.buyers, special.expit(_LOG_ODDS)
        values, lowest = contest.pooled(contest.values(shares)), np.full((seats, 1), contest.floor)
        pays, prizes = contest.pays(lowest)[:, 0], np.array([contest.prize(rank) for rank in range(seats)])
        chances = stats.binom.pmf(np.arange(seats)[:, None], seats - 1, 1 - shares)
        enters = prizes @ chances * values - pays @ chances[: len(pays)] > contest.auction.entry_fee
        passing = shares[enters.argmax() if enters.any() else -1]
        masses = np.append(passing, (1 - passing) * widths)
        values = contest.pooled(contest.values(masses.cumsum() - masses / 2))[1:]
        bids = values[0] + _FIRST_GUESS * (values - values[0])
        return cls(contest.allowed(bids), np.tile(np.log(masses), (len(contest.kinds), 1)))

    @property
    def masses(self) -> Array:
        return np.asarray(special.softmax(self.logs, axis=1))

    @property
    def edges(self) -> Array:
        return self.masses.cumsum(axis=1)

    def values(self, contest: Contest) -> Array:
        """Each kind's value in the middle of each step."""
        return contest.values(self.edges - self.masses / 2)[:, 1:]

    def proper_bids(self, contest: Contest) -> Array:
        """The nearest bids that are in order, and count."""
        weights = contest.pooled(self.masses)[1:] + _FEW
        return contest.allowed(optimize.isotonic_regression(self.bids, weights=weights).x)

    def odds(self, contest: Contest) -> Array:
        """The log odds that a bid is below the middle of each step."""
        return _odds(contest.pooled(self.masses)[1:])

    def regridded(self, contest: Contest, widths: Array) -> "Ladder":
        """About the same bids, on steps of other widths."""
        old, new, pooled = self.odds(contest), _odds(widths), contest.pooled(self.masses)
        ratios = [np.interp(new, old, row) for row in self.logs[:, 1:] - np.log(pooled[1:])]
        logs = np.hstack([self.logs[:, :1], np.log(widths * pooled[1:].sum()) + ratios])
        return Ladder(np.interp(new, old, self.bids), special.log_softmax(logs, axis=1))

    def strategies(self, contest: Contest) -> list[Formula]:
        """For each kind, straight lines through the steps that it takes."""
        auction, masses, floor = contest.auction, self.masses, contest.floor
        bids = self.proper_bids(contest) + _TIE_BREAK * contest.spread * np.arange(len(self.bids))
        taken = masses[:, 1:] > _TREMBLE * contest.pooled(masses)[1:]
        charged = contest.pays(np.full((auction.buyers, 1), floor)).max() > floor + _FEW * contest.spread
        free = contest.unlimited or not (auction.reserve or auction.entry_fee or charged)
        cutoffs = contest.values(masses[:, :1])[:, 0]
        strategies = []
        for values, steps, passing, cutoff in zip(
            self.values(contest), taken, masses[:, 0], cutoffs, strict=True
        ):
            points = np.array([values[steps], bids[steps]])
            if passing > 1 - _FEW or not steps.any():
                strategies.append(contest.passing)
                continue
            if free and points[0, 0] > floor:  # a bid of next to nothing is as good as a pass
                points, cutoff = np.insert(points, 0, floor, axis=1), floor
            elif passing > _FEW:
                points = np.insert(points, 0, [cutoff, bids[0]], axis=1)
            else:
                cutoff = -np.inf
            strategies.append(_through(contest, points, cutoff))
        return strategies


def widths_for(contest: Contest, size: int, rough: Ladder | None = None) -> Array:
    """The share of the bids on each step: small in the tails, and where a `rough` answer is steep."""
    density = np.diff(special.expit(_LOG_ODDS)) + _FOR_TAILS / len(_LOG_ODDS)
    if rough is not None:
        odds = rough.odds(contest)

        def change(curves: Array, least: float) -> Array:
            changes = np.abs(np.diff([np.interp(_LOG_ODDS, odds, curve) for curve in curves]))
            return np.asarray((changes / np.maximum(changes.sum(axis=1, keepdims=True), least)).mean(axis=0))

        density += _FOR_BIDS * change(rough.proper_bids(contest)[None], contest.spread)
        density += _FOR_VALUES * change(rough.values(contest), contest.spread)
        density += _FOR_TURNS * change((rough.masses / contest.pooled(rough.masses))[:, 1:], 2)
        density = ndimage.gaussian_filter1d(density, _BLUR, mode="nearest")
    length = np.append(0, density.cumsum())
    edges = special.expit(np.interp(np.linspace(0, length[-1], size - 1), length, _LOG_ODDS))
    return np.asarray(np.diff(edges, prepend=0, append=1))


def _odds(widths: Array) -> Array:
    return np.asarray(special.logit((widths.cumsum() - widths / 2) / widths.sum()))


def _through(contest: Contest, points: Array, cutoff: float) -> Formula:
    sign, no_bid, unlimited = contest.sign, contest.auction.no_bid, contest.unlimited

    def bid(value: Array) -> Array:
        bids = sign * np.interp(sign * value, points[0], points[1])
        return np.where(sign * value > cutoff, bids, value if unlimited else no_bid)

    return Formula(bid, "the bids that lab.solve found")
