"""Auctions in which bidding your value is dominant. Of their many equilibria, that is the one to find."""

from collections.abc import Callable
from functools import reduce

import numpy as np
from scipy import optimize
from scipy.stats import qmc

from modernart_widget.lab._numbers import Array
from modernart_widget.lab.solving.contest import Contest
from modernart_widget.lab.strategies import Formula

_TRIALS = 2**13
_ROUNDING = 1e-9
_DRAWS, _SLOW_DRAWS = 2**14, 2**11
_MOST_SWEEPS = 30
_CLOSE = 1e-6


def is_dominant(contest: Contest, rng: np.random.Generator) -> bool:
    """Whether, in many auctions, no other bid would have served the first seat better than its value."""
    auction, market = contest.auction, contest.market
    values = rng.permuted(market._draw(rng, _TRIALS).values, axis=0)
    bids = values.copy()
    truthful = auction.settle(bids, rng).profit(0, values)
    # Another's value, or a bid a little or a lot away from the truth, or a pass.
    others = [rng.permutation(values[0]), values[0] + contest.spread * rng.normal(size=_TRIALS) ** 3]
    for bids[0] in others if contest.unlimited else [*others, auction.no_bid]:
        entering = auction.counts(bids[0]).astype(int) - auction.counts(values[0])
        gain = auction.settle(bids, rng).profit(0, values) - truthful + auction.entry_fee * entering
        if gain.max() > _ROUNDING * max(auction.prizes) * np.abs(values).max():
            return False
    return True


def strategies(contest: Contest, rng: np.random.Generator, tick: Callable[[], None]) -> list[Formula]:
    """For each kind: bid your value, if it is good enough to be worth the entry fee."""
    if not contest.auction.entry_fee:
        return [_truthful_from(contest, -np.inf)] * len(contest.kinds)
    cutoffs = contest.values(_passing(contest, rng, tick)[:, None])[:, 0]
    return [_truthful_from(contest, cutoff) for cutoff in cutoffs]


def _truthful_from(contest: Contest, cutoff: float) -> Formula:
    sign, no_bid = contest.sign, contest.auction.no_bid
    cutoff = max(cutoff, 0) if sign > 0 else cutoff
    limit = f" from {cutoff:.4g} up" if sign > 0 else f" up to {-cutoff:.4g}"
    verb = "bid your value" if sign > 0 else "offer your cost"
    return Formula(
        lambda value: np.where(sign * value >= cutoff, value, no_bid),
        verb + limit * bool(contest.auction.entry_fee),
    )


def _passing(contest: Contest, rng: np.random.Generator, tick: Callable[[], None]) -> Array:
    """The share of each kind that stays out. The kinds take turns to find the value that breaks even."""
    auction, kinds, kind_of = contest.auction, contest.kinds, np.array(contest.kind_of)
    shares = qmc.Sobol(auction.buyers, seed=rng).random(_SLOW_DRAWS if auction.slow else _DRAWS).T
    values = contest.sign * np.array(
        [contest.values(row)[kind] for row, kind in zip(shares, kind_of, strict=True)]
    )
    passing = np.zeros(len(kinds))

    def payoff(share: float, kind: int) -> float:
        seat, passing[kind] = kinds[kind][0], share
        entered = shares > passing[kind_of, None]
        entered[seat] = True
        own = values.copy()
        own[seat] = contest.sign * contest.values(np.array([share]))[kind]
        outcome = auction.settle(np.where(entered, own, auction.no_bid), np.random.default_rng(0))
        # A value below the reserve would pass for nothing, but the question is what entering brings.
        profits = outcome.profit(seat, own) + auction.entry_fee * auction.counts(own[seat])
        utilities = contest.utilities(np.tile(profits, (len(kinds), 1)))[kind]
        # The chance of each number of rivals is known exactly, so the sample need not tell it.
        rivals = entered.sum(axis=0) - 1
        chances = reduce(np.convolve, [np.array([out, 1 - out]) for out in np.delete(passing[kind_of], seat)])
        weights = chances[rivals] / np.bincount(rivals)[rivals]
        return float(np.average(utilities, weights=weights))

    for _ in range(_MOST_SWEEPS if len(kinds) > 1 else 1):
        before = passing.copy()
        for kind in range(len(kinds)):
            tick()
            if payoff(0, kind) < 0 < payoff(1, kind):
                passing[kind] = optimize.brentq(payoff, 0, 1, (kind,), xtol=_CLOSE / 10)
        if np.abs(passing - before).max() < _CLOSE:
            break
    return passing
