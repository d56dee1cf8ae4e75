"""Equilibria of the formats in which a bidder learns nothing on the way."""

import numpy as np

from modernart_widget.lab._numbers import Array
from modernart_widget.lab.distributions import Distribution
from modernart_widget.lab.equilibria.curves import Curve, crossing, from_point, running_mean
from modernart_widget.lab.equilibria.models import Independent, Model, NoEquilibrium, model_of
from modernart_widget.lab.markets import CommonValue, Market, PrivateValues
from modernart_widget.lab.strategies import PASS, Formula


def second_price(market: Market, reserve: float) -> Formula:
    """With a common value."""
    model = model_of(market)
    start = _entry(model, reserve)
    description = "bid what the lot is worth if the best rival's signal equals yours"
    if start <= model.grid[0]:
        return Formula(lambda value: np.maximum(model.if_tied(value), 0), description)
    return Formula(lambda value: np.where(value >= start, model.if_tied(value), 0), description)


def first_price(market: Market, reserve: float) -> list[Formula]:
    """A strategy for each seat."""
    if isinstance(market, PrivateValues):
        if len(set(market._risk_aversion)) > 1:
            raise NoEquilibrium("the bidders differ in their risk aversion")
        if not market._same_values:
            return _strong_and_weak(market, reserve)
        if market._distributions[0].is_uniform:
            return [_uniform(market, reserve)] * market.bidders
    model = model_of(market)
    bid = _shaded(model, _entry(model, reserve), reserve)
    return [Formula(lambda value: bid(value), "the first-price equilibrium, by integration")] * market.bidders


def all_pay(market: Market, reserve: float) -> Formula:
    """Pay for sure what the first-price bidder with your signal pays on average."""
    if isinstance(market, CommonValue):
        raise NoEquilibrium("a high signal also means strong rivals, so bids need not rise with the signal")
    if any(market._risk_aversion):
        raise NoEquilibrium("the bidders are risk averse, and the losers pay")
    if not market._same_values:
        raise NoEquilibrium("the bidders' values have different distributions")
    model = model_of(market)
    assert isinstance(model, Independent)
    signals = model.distributions[0]

    def chance(x: Array) -> Array:
        if signals.is_uniform:
            return _power(np.clip((x - signals.low) / (signals.high - signals.low), 0, 1), market.bidders - 1)
        return signals.cdf(x) ** (market.bidders - 1)

    if market._private and signals.is_uniform and reserve == signals.low == 0:
        return _all_pay_uniform(market.bidders, signals.high)
    start = crossing(lambda x: model.if_highest(x) * chance(x), reserve, model.grid)
    if start == np.inf:
        return PASS
    if isinstance(market, PrivateValues) and signals.is_uniform:
        if_winning: Curve = _uniform(market, start)
    else:
        if_winning = _shaded(model, start, float(model.if_highest(np.array([start]))[0]))
    return Formula(lambda value: if_winning(value) * chance(value), "bid your expected first-price payment")


def _entry(model: Model, reserve: float) -> float:
    """The lowest signal that bids: the one that breaks even if it alone meets the reserve."""
    return crossing(model.if_highest, reserve, model.grid)


def _shaded(model: Model, start: float, reserve: float) -> Curve:
    if start == np.inf:
        return lambda value: np.where(model.if_highest(value) >= reserve, reserve, 0.0)
    grid = from_point(start, model.grid)
    first = max(reserve, float(model.if_highest(grid[:1])[0]))
    bids = running_mean(model.if_tied(grid), model.log_weight(grid), first)
    return lambda value: np.asarray(np.interp(value, grid, bids, left=0))


def _uniform(market: PrivateValues, reserve: float) -> Formula:
    low, high = market._distributions[0].low, market._distributions[0].high
    power = (market.bidders - 1) / (1 - market._risk_aversion[0])
    share = power / (power + 1)
    if reserve >= high:
        return Formula(
            lambda value: np.where(value >= reserve, reserve, 0.0), "no value is above the reserve"
        )
    if reserve == low == 0:
        return Formula(lambda value: share * value.clip(0, high), f"bid {share:.4g} × value")
    start = max(low, reserve)

    def bid(value: Array) -> Array:
        over = np.clip(value, start, high) - low
        bids = low + share * over
        if reserve > low:
            bids += (start - low) / (power + 1) * _power((start - low) / over, power)
        return np.maximum(bids, start) * (value >= start)

    return Formula(bid, "the first-price equilibrium for uniform values")


def _all_pay_uniform(bidders: int, high: float) -> Formula:
    most = high * (bidders - 1) / bidders

    def bid(value: Array) -> Array:
        bids = _power((value * (1 / high)).clip(0, 1), bidders)
        bids *= most
        return bids

    return Formula(bid, f"bid {most:.6g} × (value / {high:.6g}) ** {bidders}")


def _power(base: Array, exponent: float) -> Array:
    """Small whole powers by multiplying, which is several times as fast."""
    if exponent not in range(2, 9):
        return base**exponent
    result = base * base
    for _ in range(int(exponent) - 2):
        result *= base
    return result


def _strong_and_weak(market: PrivateValues, reserve: float) -> list[Formula]:
    """The closed form for two uniform values that start at the same point."""
    one, other = market._distributions[:2]
    solved = market.bidders == 2 and one.is_uniform and other.is_uniform and reserve <= one.low == other.low
    if not solved or any(market._risk_aversion):
        raise NoEquilibrium(
            "the bidders' values have different distributions. It knows only the case of two risk-neutral "
            "bidders whose uniform values start at the same point, with no reserve above it"
        )

    def formula(own: Distribution, rival: Distribution) -> Formula:
        bend = (own.high - own.low) ** -2 - (rival.high - own.low) ** -2

        def bid(value: Array) -> Array:
            over = np.clip(value, own.low, own.high) - own.low
            return np.asarray((own.low + over / (1 + np.sqrt(1 - bend * over**2))) * (value >= own.low))

        return Formula(bid, f"the {'weak' if bend > 0 else 'strong'} bidder's first-price equilibrium")

    return [formula(one, other), formula(other, one)]
