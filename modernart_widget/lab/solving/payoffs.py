"""The expected payoff of each step of a ladder of bids, and its derivatives, for any rule."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from modernart_widget.lab._numbers import Array
from modernart_widget.lab.solving.contest import Contest
from modernart_widget.lab.solving.terms import PASS, Term

Numbers = NDArray[Any]  # real or complex

TINY = 1e-30  # f(x + i·TINY).imag / TINY is the derivative of f, with no error from rounding
NUDGE = 1e-7  # the step for functions that take no complex numbers, as a share of the range of values
_SHARE_NUDGE = 1e-9


class Expected(NamedTuple):
    """`payoffs` is by [what, kind, step], and its derivatives add the axes [step] and [kind, edge].

    What is 0 for the payoff of the worst value on the step, 1 for that of the best, and 2 for the chance of
    winning or paying anything, in which a lesser prize counts for less.
    """

    payoffs: Array
    by_bid: Array
    by_edge: Array


def expected(contest: Contest, terms: list[Term], bids: Array, edges: Array, *, slopes: bool) -> Expected:
    """`edges[kind, step]` is the share of a kind that passes or bids below that step."""
    kinds, size = len(edges), len(bids)
    values, middles = contest.values(edges), (edges[:, :-1] + edges[:, 1:]) / 2
    rises = (contest.values(edges + _SHARE_NUDGE) - contest.values(edges - _SHARE_NUDGE)) / (2 * _SHARE_NUDGE)
    chances, nudge = _chances(contest, terms, middles, edges), NUDGE * contest.spread
    # The same table's derivatives by each kind's middles and edges.
    bumps = 1j * TINY * np.eye(kinds)[: kinds * slopes, :, None]
    by_middle = [_chances(contest, terms, middles + bump, edges).imag / TINY for bump in bumps]
    paired = any(term.has_rival for term in terms)
    by_rival = [_chances(contest, terms, middles, edges + bump).imag / TINY for bump in bumps if paired]
    lower, upper = np.eye(size, size + 1), np.eye(size, size + 1, 1)

    idle = contest.utilities(np.zeros((kinds, 1)))
    payoffs, by_bid = np.zeros((3, kinds, size)), np.zeros((3, kinds, size, size))
    by_edge = np.zeros((3, kinds, size, kinds * slopes, size + 1))
    payoffs[:2] = idle
    for term in terms:
        placed = np.interp(term.steps, np.arange(PASS, size), np.append(contest.floor, bids))
        prize, pay = contest.prize(term.rank), _pay(contest, term, placed)
        # By [kind, worst or best value, after or before, pair, sample].
        profits = prize * values[:, [term.own, term.own + 1]][:, :, None, :, None] - pay
        signs = np.array([1, -1])[: len(pay), None, None] / pay.shape[-1]
        utilities = signs * (contest.utilities(profits) - idle[..., None, None, None])
        change = np.zeros((3, kinds, size, size))
        change[:2, :, term.own, term.rival] = utilities.sum(axis=(2, 4)).swapaxes(0, 1)
        if not term.has_rival:
            change[2, :, term.own, term.rival] = prize / max(contest.auction.prizes) or 1
        weights = np.broadcast_to(_weights(term, chances), change.shape[1:])
        payoffs += (weights * change).sum(axis=-1)
        if not slopes:
            continue
        marginal = (contest.utilities(profits + nudge) - contest.utilities(profits - nudge)) / (2 * nudge)
        marginal = (marginal * signs).swapaxes(0, 1) * weights[:, None, term.own, term.rival, None]
        by_bid[:2] -= _through_pay(contest, term, placed, pay, marginal)
        for kind in range(kinds):
            for side, edge in enumerate([lower, upper]):
                by_value = prize * np.bincount(term.own, marginal[side, kind].sum(axis=(0, 2)), size)
                by_edge[side, kind, :, kind] += by_value[:, None] * edge * rises[kind]
            moved = (_weights(term, by_middle[kind]) * change).sum(axis=-1)
            by_edge[..., kind, :] += moved[..., None] * (lower + upper) / 2
            if term.has_rival:
                by_edge[..., kind, :] -= _below(term, by_rival[kind]) * np.diff(change, prepend=0, append=0)
    return Expected(payoffs, by_bid, by_edge)


def _pay(contest: Contest, term: Term, placed: Array) -> Array:
    return contest.pay(
        term.rank, np.concatenate([placed, np.full_like(placed[:1], contest.floor)])[term.rows]
    )


def _through_pay(contest: Contest, term: Term, placed: Array, pay: Array, weights: Array) -> Array:
    """How the weighted payment on each step moves with the bid of each step."""
    size, nudge = term.own[-1] + 1, NUDGE * contest.spread
    result = np.zeros((*weights.shape[:2], size * (size + 2)))
    placed = contest.allowed(placed)
    for row, steps in enumerate(term.steps):
        placed[row] += nudge  # the better bids stay raised, so that the order holds
        before, pay = pay, _pay(contest, term, placed)
        whole = np.floor(steps).astype(int)
        cells = (term.own[:, None] * (size + 2) + whole - PASS).ravel()
        for index in np.ndindex(*weights.shape[:2]):
            moved = weights[index] * (pay - before) / nudge
            for shift, share in enumerate([1 - (steps - whole), steps - whole]):
                result[index] += np.bincount(cells + shift, (moved * share).ravel(), result.shape[-1])
    return result.reshape(*weights.shape[:2], size, size + 2)[..., 1:-1]


def _chances(contest: Contest, terms: list[Term], middles: Numbers, edges: Numbers) -> Numbers:
    """By [i, j, kind, step, edge]: the chance that i rivals beat the step's middle, and j beat the edge."""
    size, ahead = middles.shape[1], [term.ahead for term in terms if term.has_rival]
    needed = np.arange(0 if ahead else size, size + 1)
    own, edge, higher = middles[:, :, None], edges[:, None, needed], needed > np.arange(size)[:, None]
    low, high = np.where(higher, own, edge), np.where(higher, edge, own)

    def with_rivals(table: Numbers, kinds: list[int]) -> Numbers:
        for kind in kinds:
            before, table, between = table, table * low[kind], high[kind] - low[kind]
            table[1:, 1:] += before[:-1, :-1] * (1 - high[kind])
            table[1:] += before[:-1] * (between * higher)
            table[:, 1:] += before[:, :-1] * (between * ~higher)
        return table

    def by_kind(table: Numbers, kinds: list[int]) -> list[Numbers]:
        """For each of these kinds, the table with one rival of each of the others."""
        if len(kinds) == 1:
            return [table]
        first, last = kinds[::2], kinds[1::2]
        tables = [table] * len(kinds)
        tables[::2], tables[1::2] = (
            by_kind(with_rivals(table, last), first),
            by_kind(with_rivals(table, first), last),
        )
        return tables

    alone = np.zeros((terms[-1].rank + 1, max(ahead, default=0) + 1, *low.shape[1:]), low.dtype)
    alone[0, 0] = 1
    shared = with_rivals(alone, [kind for kind, seats in enumerate(contest.kinds) for _ in seats[1:]])
    return np.stack(by_kind(shared, list(range(len(edges)))), axis=2)


def _below(term: Term, chances: Array) -> Array:
    """The chance of the term's rank, with its rival below each edge."""
    return np.asarray(chances[term.rank, : term.ahead + 1].sum(axis=0))


def _weights(term: Term, chances: Array) -> Array:
    """The chance of the term's rank, with its rival on each step."""
    return np.diff(_below(term, chances)) if term.has_rival else chances[term.rank, 0, ..., -1:]
