"""Equilibria for several like units, among bidders with independent private values."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from scipy import special

from modernart_widget._numbers import count
from modernart_widget.lab._numbers import Array, just_above
from modernart_widget.lab.distributions import Distribution
from modernart_widget.lab.equilibria.curves import Curve, from_point, middles, running_mean, total
from modernart_widget.lab.equilibria.models import NoEquilibrium, shared_distribution
from modernart_widget.lab.formats.base import Format
from modernart_widget.lab.markets import IndependentMarket
from modernart_widget.lab.strategies import Formula

_ROUNDING = 1e-9


def log_chance(values: Distribution, x: Array, rivals: int, units: int) -> Array:
    """The logarithm of the chance that fewer than `units` of the rivals have a value above x."""
    above = np.arange(min(units, rivals + 1))[:, None]
    with np.errstate(all="ignore"):
        below = np.where(above < rivals, (rivals - above) * values.log_cdf(x), 0)
        terms = np.log(special.comb(rivals, above)) + below + special.xlogy(above, values.sf(x))
        return np.asarray(special.logsumexp(terms, axis=0))


def pay_as_bid(auction: Format, units: int, start: float) -> Curve:
    """The mean of the best rival value that loses, given that it is below mine. Bidding begins at `start`."""
    market, values = auction.market, shared_distribution(auction.market)
    if units >= auction.buyers:
        return lambda value: np.where(value >= start, _least(auction), 0.0)
    if values.is_uniform and start <= values.low and market._all_neutral:
        return _on_uniform(values, lambda share: _beta_mean_below(share, auction.buyers - units, units))
    grid = from_point(max(start, values.grid[0]), values.grid)
    weight = log_chance(values, grid, auction.buyers - 1, units) / (1 - market._risk_aversion[0])
    first = _least(auction) if start > values.low else grid[0]
    return _through(grid, running_mean(grid, weight, first))


def discriminatory(auction: Format) -> Formula:
    """Against flat bids, each of a bidder's flat bids meets the same rival: it is one auction, repeated."""
    market, demand = auction.market, auction.market._demand
    assert isinstance(market, IndependentMarket)
    if demand > 1 and not (market._flat and market._all_neutral and auction.units % demand == 0):
        raise NoEquilibrium(
            "a bidder's bids compete with each other. It knows only risk-neutral bidders with flat=True, "
            "and a number of units that is a multiple of their demand"
        )
    bid = pay_as_bid(auction, auction.units // demand, auction.reserve)
    return Formula(lambda value: bid(value), "bid the mean of the best losing value, given that you win")


def demand_reduction(auction: Format) -> Formula:
    """Two bidders split two units at a price of 0, if a second bid would cost more than it wins."""
    market = auction.market
    assert isinstance(market, IndependentMarket)
    if (
        not (auction.buyers == auction.units == market._demand == 2 and market._all_neutral)
        or auction.reserve
    ):
        raise NoEquilibrium(
            "a bidder's lower bids may set the price of their other units. It knows only two risk-neutral "
            "bidders who want both of two units, with no reserve"
        )
    for own, rival in (market._distributions, market._distributions[::-1]):
        grid = np.append(0, rival.grid)
        beaten = rival.cdf(grid) ** (1 if market._flat else 2)
        with np.errstate(invalid="ignore"):
            gain = total((own.high - 2 * middles(grid)) * np.diff(beaten)) - grid * (1 - beaten)
        if rival.low < 0 or not gain.max() <= _ROUNDING * grid[-1]:
            raise NoEquilibrium("with these values some would bid for a second unit")

    def bid(values: Array) -> Array:
        return np.array([values[0], np.zeros_like(values[0])])

    return Formula(bid, "bid your value for the first unit, and nothing for the second", demand=2)


def sequential(auction: Format, *, first_price: bool) -> Formula:
    """Bid what you expect to bid in the next first-price sale, given that your value is now the highest.

    At second price each bid is that of the following first-price sale, and the last is the value.
    """
    market, values = auction.market, shared_distribution(auction.market)
    if not market._all_neutral:
        raise NoEquilibrium("the bidders are not risk neutral")
    if auction.units >= auction.buyers:
        raise NoEquilibrium("there are units enough for all")
    curves: list[Curve] = [lambda value: np.maximum(value, 0)]
    heights = grid = from_point(max(auction.reserve, values.grid[0]), values.grid)
    for sale in range(auction.units, 0, -1):
        if values.is_uniform and auction.reserve <= values.low:
            slope = (auction.buyers - auction.units) / (auction.buyers - sale + 1)
            curves.insert(0, _on_uniform(values, partial(np.multiply, slope)))
        else:
            heights = running_mean(heights, (auction.buyers - sale) * values.log_cdf(grid), grid[0])
            curves.insert(0, _through(grid, heights))

    def bid(value: Array, sale: int = 1, prices: Sequence[Any] = ()) -> Array:
        return curves[count("sale", sale, 1, auction.units) - first_price](value)

    return Formula(bid, "bid what you expect the last unit to cost, if your value is the highest left")


def _through(grid: Array, bids: Array) -> Curve:
    return lambda value: np.asarray(np.interp(value, grid, bids, left=0))


def _on_uniform(values: Distribution, bid: Curve) -> Curve:
    """Stretch a bid for values from 0 to 1."""
    low, width = values.low, values.high - values.low
    return lambda value: (low + width * bid(((value - low) / width).clip(0, 1))) * (value >= low)


def _beta_mean_below(x: Array, a: int, b: int) -> Array:
    """The a-th lowest of a + b − 1 uniform values is below x with the chance xᵃ × a polynomial in 1 − x."""
    powers, rest = np.arange(b)[::-1], 1 - x
    above, below = (np.polyval(special.comb(first + powers, powers), rest) for first in (a, a - 1))
    return np.asarray(a / (a + b) * x * above / below)


def _least(auction: Format) -> float:
    return auction.reserve or float(just_above(0))
