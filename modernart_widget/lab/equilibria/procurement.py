"""Procurement is a sale in a mirror: a cost c is a value of ceiling − c, and likewise an offer is a bid."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import stats

from modernart_widget.lab._numbers import Array
from modernart_widget.lab.distributions import Distribution
from modernart_widget.lab.distributions.tails import heavy_tailed
from modernart_widget.lab.equilibria.models import NoEquilibrium
from modernart_widget.lab.formats.base import Format
from modernart_widget.lab.markets import PrivateCosts, PrivateValues
from modernart_widget.lab.strategies import Formula

_FAR_TAIL = 1e-9
OWN_COST = Formula(lambda cost: cost, "offer your cost")


def mirrored(auction: Format, for_sale: Callable[[Format], list[Formula]]) -> list[Formula]:
    """The offers that match the bids which `for_sale` gives in the mirror."""
    market = auction.market
    assert isinstance(market, PrivateCosts)
    costs = set(market._distributions)
    if not auction.reserve and any(heavy_tailed(each, auction.buyers - auction.units) for each in costs):
        raise NoEquilibrium("the costs have so heavy a tail that offers have no bound without a reserve")
    highest = max(each.high if np.isfinite(each.high) else float(each.isf(_FAR_TAIL)) for each in costs)
    ceiling = auction.reserve or highest
    sources = {each: _reflected(each, ceiling) for each in costs}
    with warnings.catch_warnings(action="ignore"):  # of negative values, if the reserve is below the costs
        by_seat = [sources[each] for each in market._distributions]
        values = PrivateValues(values=by_seat, risk_aversion=market._risk_aversion)
    bids = for_sale(replace(auction, market=values, reserve=0))
    offers = {bid: _offers(bid, ceiling, auction) for bid in bids}
    return [offers[bid] for bid in bids]


def _offers(bid: Formula, ceiling: float, auction: Format) -> Formula:
    def offer(cost: Array, **context: Any) -> Array:
        bids = bid(ceiling - cost, **context)
        if not auction.reserve:
            return np.asarray(np.maximum(ceiling - bids, cost, out=bids))
        return np.where(bids > 0, ceiling - bids, np.inf)

    def in_turn(cost: Array, sale: int = 1, prices: Sequence[Any] = ()) -> Array:
        return offer(cost, sale=sale)

    description = "the equilibrium offer; inf is a pass" if auction.reserve else "the equilibrium offer"
    return Formula(in_turn if "sale" in auction.keywords else lambda cost: offer(cost), description)


def _reflected(costs: Distribution, ceiling: float) -> Any:
    if costs.is_uniform:
        return stats.uniform(ceiling - costs.high, costs.high - costs.low)

    class Reflected(stats.rv_continuous):  # type: ignore[misc]
        def _cdf(self, x: Array) -> Array:
            return costs.sf(ceiling - x)

        def _sf(self, x: Array) -> Array:
            return costs.cdf(ceiling - x)

        def _pdf(self, x: Array) -> Array:
            return costs.pdf(ceiling - x)

        def _ppf(self, share: Array) -> Array:
            return ceiling - costs.isf(share)

        def _isf(self, share: Array) -> Array:
            return ceiling - costs.ppf(share)

    return Reflected(a=ceiling - costs.high, b=ceiling - costs.low)
