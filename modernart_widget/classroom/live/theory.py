"""A treatment's equilibrium, as the curves and the means that a class is held against."""

from contextlib import suppress
from functools import partial

import numpy as np

from modernart_widget.classroom import theory
from modernart_widget.classroom.experiment.treatment import MOST_BIDDERS, Treatment
from modernart_widget.classroom.live.patience import in_time
from modernart_widget.lab._numbers import Array, generator
from modernart_widget.lab.equilibria.models import NoEquilibrium
from modernart_widget.lab.equilibria.selling import expected_revenue
from modernart_widget.lab.results import Result
from modernart_widget.lab.running import run
from modernart_widget.wire.live_snapshots import Theory

_BIDS = 400_000
_POINTS = 101

Curve = list[tuple[float, float]]
Curves = list[Curve]


def curves(treatment: Treatment) -> Curves:
    """One for each series. A bidder who wants several units is taken to value them alike."""
    auction, bidders = treatment.auction, treatment.theory
    if not bidders:
        return []
    if treatment.series in ("unit", "sale"):
        units = range(1, (auction.units if treatment.series == "sale" else auction.market._demand) + 1)
        lines = [theory.curve(auction, bidders[0], (), unit=unit) for unit in units]
    else:
        lines = [
            theory.curve(auction, bidders[seat], (), seat) for seat in dict.fromkeys(auction.market._kinds)
        ]
    return [_as_sent(treatment, line) for line in lines]


def framed(treatment: Treatment, curves: Curves, signals: list[float]) -> tuple[Curves, Curve]:
    """The curves as a chart of these signals shows them, and two corners of that chart.

    It covers the market, unless a common value has kept the signals to a small part of it.
    """
    market = treatment.auction.market
    ranges = [theory.signal_range(market, seat) for seat in set(market._kinds)]
    low, high = float(np.min(ranges)), float(np.max(ranges))
    if not market._private and 0 < max(signals) - min(signals) < (high - low) / 2:
        low, high = min(signals), max(signals)
        grid = np.linspace(low, high, _POINTS)
        curves = [_as_sent(treatment, np.c_[grid, np.interp(grid, *np.transpose(each))]) for each in curves]
    bids = [max(low, 0), high, *(bid for curve in curves for _, bid in curve)]
    return curves, [(low, min(bids)), (high, max(bids))]


def _as_sent(treatment: Treatment, line: Array) -> Curve:
    return list(map(tuple, line.round(treatment.scale.decimals + 2).tolist()))


def series_of(treatment: Treatment, seat: int, unit: int) -> int:
    if treatment.series == "seat":
        kinds = treatment.auction.market._kinds
        return list(dict.fromkeys(kinds)).index(kinds[seat])
    return unit - 1


def means(treatment: Treatment) -> Theory | None:
    """By simulation, but the revenue exactly where the lab knows it."""
    auction, bidders = treatment.auction, treatment.theory
    # With many bidders, a sale in which all think again at each dropout takes minutes.
    if not bidders or (auction.clock and bidders[0].keywords and auction.buyers > MOST_BIDDERS):
        return None
    size = _BIDS // (auction.buyers * auction.market._demand * (20 if auction.slow else 1))
    work = partial(run, auction, bidders, size, generator(0))
    try:
        batches = in_time(work, "The rule", ValueError) if treatment.rule else work()
    except ValueError:  # a rule may fail on bids that nobody here has made
        return None
    result = Result(auction, batches)
    revenue = float(result.revenue)
    with suppress(NoEquilibrium):
        revenue = expected_revenue(auction)
    profits = np.concatenate(
        [
            outcome.profit(seat, draw.values)[outcome.units(seat) > 0]
            for draw, outcome in batches
            for seat in range(auction.buyers)
        ]
    )
    return Theory(float(revenue), float(result.efficiency), float(profits.mean()) if profits.size else 0.0)
