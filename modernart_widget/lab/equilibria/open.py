"""Equilibria of the formats in which bidders see what others do: the rising clock, and once around."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from modernart_widget._numbers import count
from modernart_widget.lab._numbers import Array, just_above
from modernart_widget.lab.distributions import Distribution
from modernart_widget.lab.equilibria.curves import Curve, middles
from modernart_widget.lab.equilibria.models import NoEquilibrium, model_of
from modernart_widget.lab.markets import CommonValue, Market, PrivateValues, Wallet
from modernart_widget.lab.strategies import Formula

_ROUNDING = 1e-6
_FAR_TAIL = 1e-9


def english(market: Market, reserve: float) -> Formula:
    """With a common value."""
    model = model_of(market)
    if reserve > model.if_highest(model.grid[:1])[0]:
        raise NoEquilibrium("the reserve keeps some bidders out, which hides their signals")
    if isinstance(market, Wallet):
        return _read_wallets(market.bidders)
    assert isinstance(market, CommonValue)
    return _read_lowest_signal(market)


def _read_wallets(bidders: int) -> Formula:
    def limit(value: Array, dropouts: Sequence[Any] = ()) -> Array:
        shown = 0.0
        for gone, price in enumerate(dropouts):
            shown = shown + (price - shown) / (bidders - gone)
        return np.maximum(shown + (bidders - len(dropouts)) * value, 0)

    return Formula(limit, "count the wallets that dropouts have shown, and take the rest to be like yours")


def _read_lowest_signal(market: CommonValue) -> Formula:
    low, high, noise = market._low, market._high, market._noise
    if high - low < 2 * noise:
        raise NoEquilibrium("the noise is over half the range of the value, so a dropout shows no signal")

    def limit(value: Array, dropouts: Sequence[Any] = ()) -> Array:
        at_least = np.clip(value - noise, low, high)
        if not len(dropouts):
            return np.asarray((at_least + np.clip(value + noise, low, high)) / 2)
        # The first to leave did so at the middle of the values that their signal allows: find its top.
        at_most = np.clip(np.minimum(2 * dropouts[0] - low, dropouts[0] + noise), low, high)
        return np.asarray((at_least + at_most) / 2)

    return Formula(limit, "stay until halfway between your signal and the one that the first dropout showed")


def once_around(market: Market, reserve: float, floor: float, seat: int | None) -> Formula:
    """Whoever values the lot above my bid will top it. So I face them as a monopsonist faces supply.

    A bid below `floor` would be topped by the seller.
    """
    if not isinstance(market, PrivateValues):
        raise NoEquilibrium("each bid is also a signal to those who come later, which invites bluffing")
    last = market.bidders - 1
    openings = [
        _opening(market._distributions[turn + 1 :], market._risk_aversion[turn]) for turn in range(last)
    ]

    def bid(value: Array, standing: Any = reserve, to_come: int | None = None) -> Array:
        if to_come is None and seat is None:
            raise TypeError("This bid depends on how many bid after you: give to_come=, and standing=.")
        turn = seat if to_come is None else last - count("to_come", to_come, 0, last)
        assert turn is not None
        least = np.maximum(just_above(standing), max(floor, reserve))
        bids = least if turn == last else np.maximum(least, openings[turn](value))
        return np.asarray(bids * (value > least))

    return Formula(bid, "top the standing bid if your value does, and jump to deter those to come")


def _opening(later: Sequence[Distribution], risk_aversion: float) -> Curve:
    """The bid b that maximises (value − b) ** (1 − ρ) × the chance that all later values are below b."""
    low, high = max(each.low for each in later), max(each.high for each in later)
    if all(each.is_uniform and (each.low, each.high) == (low, high) for each in later):
        share = len(later) / (len(later) + 1 - risk_aversion)
        return lambda value: np.minimum(low + share * (value - low), np.minimum(value, high))
    kinds = Counter(later)
    grid = np.unique(np.concatenate([each.grid for each in kinds]))
    ends = [each.high * side for each in kinds if each.high < high for side in (1 - 1e-9, 1 + 1e-9)]
    bids = np.union1d(middles(grid), ends)
    chances = {each: each.cdf(bids) for each in kinds}
    with np.errstate(all="ignore"):
        rate = sum(number * each.pdf(bids) / chances[each] for each, number in kinds.items())
        # The first-order condition, solved for the value that would choose each bid.
        values = bids + (1 - risk_aversion) / rate
    usable = (bids > low) & (bids < high) & (np.min(list(chances.values()), axis=0) > _FAR_TAIL)
    if not usable.any():
        return np.zeros_like  # nobody later would ever bid
    bids, values = bids[usable], np.minimum(values[usable], np.finfo(float).max)
    rising = np.maximum.accumulate(values)
    if not np.all(values >= rising * (1 - _ROUNDING)):
        raise NoEquilibrium("with these values a bidder's expected profit has several peaks")
    return lambda value: np.minimum(np.interp(value, rising, bids), value)
