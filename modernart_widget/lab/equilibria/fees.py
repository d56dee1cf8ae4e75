"""Equilibria with an entry fee. The lowest value that enters wins only unopposed, and just breaks even."""

import numpy as np

from modernart_widget.lab._numbers import Array, just_above
from modernart_widget.lab.equilibria.curves import crossing
from modernart_widget.lab.equilibria.models import NoEquilibrium, shared_distribution
from modernart_widget.lab.equilibria.several import log_chance, pay_as_bid
from modernart_widget.lab.formats.base import Format
from modernart_widget.lab.strategies import PASS, Formula


def with_fee(auction: Format) -> Formula:
    market, reserve = auction.market, auction.reserve
    values = shared_distribution(market)
    if not (auction.by_rank and market._all_neutral and market._demand == 1) or auction.seller_bids:
        raise NoEquilibrium(
            "with a fee it knows only risk-neutral bidders who want one unit, in usual formats"
        )

    def chance(x: Array) -> Array:
        return np.exp(log_chance(values, x, auction.buyers - 1, auction.units))

    def surplus(x: Array) -> Array:
        return x * chance(x) - reserve * (1 if auction.losers_pay else chance(x))

    start = crossing(surplus, auction.entry_fee, values.grid)
    if start == np.inf:
        return PASS
    description = f"enter from a value of {start:.6g}, and"
    if auction.pays_second_bid:
        return Formula(lambda value: np.where(value >= start, value, 0), f"{description} bid it")
    start = start if start > values.low else -np.inf
    bid = pay_as_bid(auction, auction.units, start)
    if not auction.losers_pay:
        return Formula(lambda value: bid(value), f"{description} shade it")
    # As at first price, but the lowest entrant pays the reserve even on losing.
    least = max(reserve, float(just_above(0)))
    extra = reserve * (1 - float(chance(np.array([start]))[0]))
    return Formula(
        lambda value: np.maximum(bid(value) * chance(value) + extra, least) * (value >= start),
        f"{description} bid your expected first-price payment",
    )
