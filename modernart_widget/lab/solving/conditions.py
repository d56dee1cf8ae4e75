"""The equations that a ladder solves if it is an equilibrium, and the Gauss-Newton method that solves them.

The value on the edge between two steps must be indifferent between them, and the lowest between bidding
and passing. A kind may shun some steps altogether. To keep that smooth, bidders tremble: a step that a kind
seldom takes earns it a bonus, as in an interior-point method, and the bonus is then taken away by degrees.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import linalg, special

from modernart_widget.lab._numbers import Array
from modernart_widget.lab.solving.contest import Contest
from modernart_widget.lab.solving.ladder import Ladder
from modernart_widget.lab.solving.payoffs import NUDGE, TINY, Numbers, expected
from modernart_widget.lab.solving.terms import Term

_PASS_BONUS = 1e-10
_WIDTHS_WEIGHT = 1e-3
_SMOOTHING = 2
_NEVER, _BLIND = 1e-200, 1e-9
_DAMPINGS = 10.0 ** np.arange(-12, 2)
_STRIDES = (1, 0.5, 0.2)
_STALLED = 0.8


class Linearised(NamedTuple):
    """The weighted residuals at a ladder, their Jacobian, and the same residuals at any other ladder."""

    residuals: Array
    jacobian: Array
    at: Callable[[Ladder], Array]


class Effort(NamedTuple):
    iterations: int
    tolerance: float  # as a share of the range of values


class Fit(NamedTuple):
    """Both errors are averages over the worst kind, as shares of the range of values."""

    ladder: Ladder
    error: float  # how far the bids would have to move to make every edge indifferent
    disorder: float  # how far they are from being in order, and counting


@dataclass(frozen=True)
class Conditions:
    contest: Contest
    terms: list[Term]
    widths: Array

    def solve(self, ladder: Ladder, tremble: float, effort: Effort, tick: Callable[[], None]) -> Fit:
        size, spread, damped = len(self.widths), self.contest.spread, 0
        for _ in range(effort.iterations):
            tick()
            here = self._linearised(ladder, tremble)
            residuals, better = here.residuals, self._improved(ladder, here, damped)
            if better is None:
                break
            before, (ladder, residuals, damped) = ladder, better
            moved = max(
                np.abs(ladder.bids - before.bids).max() / spread, np.abs(ladder.edges - before.edges).max()
            )
            left, had = np.linalg.norm(residuals), np.linalg.norm(here.residuals)
            if left < effort.tolerance / 10 or (moved < effort.tolerance and left > _STALLED * had):
                break
        masses = ladder.masses[:, 1:] + ladder.masses[:, :1] * (np.arange(size) == 0)
        errors = residuals[: masses.size].reshape(-1, size)
        disorder = np.minimum(np.abs(ladder.bids - ladder.proper_bids(self.contest)) / spread, 1)
        return Fit(ladder, np.sqrt((masses * errors**2).sum(axis=1).max()), (masses @ disorder).max())

    def _improved(self, ladder: Ladder, here: Linearised, damped: int) -> tuple[Ladder, Array, int] | None:
        """The first step that lessens the residuals, with ever more damping; and the damping to try next."""
        size = len(self.widths)
        # Some bids grow without bound in the tail, so each moves in a unit of its own size.
        units = np.append(
            1 + np.abs(ladder.bids - ladder.bids[0]) / self.contest.spread, np.ones(ladder.logs.size)
        )
        jacobian = here.jacobian * units
        normal = jacobian.T @ jacobian
        for level in range(damped, len(_DAMPINGS), 2):
            try:
                factor = linalg.cho_factor(normal + _DAMPINGS[level] * np.eye(len(normal)))
            except (linalg.LinAlgError, ValueError):
                continue
            direction = -units * linalg.cho_solve(factor, jacobian.T @ here.residuals)
            for step in np.outer(_STRIDES, direction):
                # This is exact for a term that goes as a share, or as one over it.
                growth = (np.sign(step) * np.log1p(np.abs(step)))[size:].reshape(ladder.logs.shape)
                logs = special.log_softmax(ladder.logs + growth, axis=1)
                tried = Ladder(ladder.bids + step[:size] * self.contest.spread, logs)
                residuals = here.at(tried)
                if residuals @ residuals < here.residuals @ here.residuals:
                    return tried, residuals, max(level - 1, 0)
        return None

    def _linearised(self, ladder: Ladder, tremble: float) -> Linearised:
        """The unknowns are the bids, in units of the range of values, and then the logs of the shares."""
        contest, size, edges = self.contest, len(self.widths), ladder.edges
        proper = ladder.proper_bids(contest)
        now = expected(contest, self.terms, proper, edges, slopes=True)
        nudge = NUDGE * contest.spread
        waste = self._waste(proper[0])
        waste_slope = (self._waste(proper[0] + nudge) - waste) / nudge
        usual = contest.spread + abs(waste)
        gaps = np.diff(contest.pooled(ladder.values(contest))) + NUDGE * nudge

        def residuals(bids: Numbers, logs: Numbers, proper: Array, payoffs: Numbers, waste: float) -> Numbers:
            # The rule sees only proper bids. Beyond them, it is taken to go on in a straight line.
            beyond = bids - proper
            payoffs = payoffs + np.tensordot(beyond, now.by_bid, (-1, -1))
            wasted = (waste + waste_slope * beyond[..., :1]) / usual
            bends = np.diff(np.diff(bids) / gaps) / size
            return np.concatenate([*self._balances(logs, payoffs, tremble), wasted, bends], axis=-1)

        edge_by_log = ladder.masses[:, None, :] * (np.tri(size + 1) - edges[:, :, None])
        by_log = np.einsum("wkshe,hel->hlwks", now.by_edge, edge_by_log, optimize=True)
        moves = np.concatenate([np.zeros((size, *now.payoffs.shape)), by_log.reshape(-1, *now.payoffs.shape)])
        bumps = 1j * TINY * np.eye(len(moves))
        bids = ladder.bids + bumps[:, :size] * contest.spread
        logs = ladder.logs + bumps[:, size:].reshape(-1, *edges.shape)
        bumped = residuals(bids, logs, proper, now.payoffs + 1j * TINY * moves, waste)
        jacobian = bumped.imag.T / TINY
        weights = self._weights(ladder, jacobian, now.payoffs[2], gaps)

        def at(other: Ladder) -> Array:
            proper = other.proper_bids(contest)
            payoffs = expected(contest, self.terms, proper, other.edges, slopes=False).payoffs
            return np.asarray(weights * residuals(*other, proper, payoffs, self._waste(proper[0])))

        return Linearised(weights * bumped[0].real, weights[:, None] * jacobian, at)

    def _balances(self, logs: Numbers, payoffs: Numbers, tremble: float) -> tuple[Numbers, Numbers]:
        """What each edge gains by the step above it, and how far the steps are from their widths."""
        masses = np.exp(logs) / np.exp(logs).sum(axis=-1, keepdims=True)
        pooled = self.contest.pooled(masses)
        worst, best, chance = np.moveaxis(payoffs, -3, 0)
        stakes = chance * self.contest.stakes
        bonus = tremble * (pooled[..., None, :] / masses - 1)
        bonus[..., 0] += _PASS_BONUS / masses[..., 0]
        bonus *= np.concatenate([stakes[..., :1], stakes], axis=-1)
        below = np.concatenate([np.zeros_like(best[..., :1]), best[..., :-1]], axis=-1)
        gains = (worst - below + np.diff(bonus)) / (stakes + _NEVER * self.contest.stakes)
        return gains.reshape(*logs.shape[:-2], -1), np.diff(np.log(pooled[..., 1:] / self.widths))

    def _waste(self, lowest: float) -> float:
        """What the lowest bid costs above the floor, which would get the same rank. It must be nothing.

        A rule may pay for a higher bid, as a premium to the runner-up does. That sets no condition.
        """
        contest, ranks = self.contest, np.arange(self.contest.auction.buyers)
        ranked = np.repeat(np.where(ranks[:, None] < ranks, lowest, contest.floor)[..., None], 2, axis=-1)
        ranked[ranks, ranks, 1] = lowest
        return max(float(np.trace(np.diff(contest.pays(ranked))[..., 0])), 0) / max(contest.auction.prizes)

    def _weights(self, ladder: Ladder, jacobian: Array, chance: Array, gaps: Array) -> Array:
        """They turn each gain into about the error in the bids that would cause it."""
        size = len(self.widths)
        by_bid, by_log = np.split(jacobian[: chance.size], [size], axis=1)
        reach = np.abs(by_bid).sum(axis=1) + _NEVER
        scale = _BLIND + reach + (np.abs(np.diff(chance, prepend=0)) / (chance + _NEVER)).ravel()
        if len(chance) > 1:
            scale += np.abs(by_log).max(axis=1)
        # The lowest bid matters as far as it is ever paid.
        lowest = max(self.contest.pooled(ladder.masses)[0], chance[:, 0].max())
        # Where nobody pays their own bid, the equations cannot see a zigzag in the bids. Only there must
        # the bids be told to be smooth.
        sees = (np.abs(by_bid @ (-1.0) ** np.arange(size)) / reach).reshape(chance.shape).max(axis=0)
        slopes = np.abs(np.diff(ladder.bids)) / gaps
        smooth = _SMOOTHING * (1 - sees[2:]) ** 2 / (1 + np.maximum(slopes[1:], slopes[:-1])) ** 2
        return np.concatenate([1 / scale, np.full(size - 1, _WIDTHS_WEIGHT), [lowest], smooth])
