"""The equilibrium as a curve to draw bids against."""

from collections.abc import Iterable

import numpy as np

from modernart_widget.lab._numbers import Array
from modernart_widget.lab.formats.base import Format
from modernart_widget.lab.markets import IndependentMarket, Market
from modernart_widget.lab.strategies import Bidder

_POINTS = 161


def bids_of(auction: Format, first: Bidder, signals: Array, unit: int = 1) -> Array:
    """What the bidder in the first seat bids before anyone else has moved. At a posted price: that, or 0.

    `unit` is the sale of a sequence, or one of the several units that the bidder values alike.
    """
    seen = {"standing": auction.reserve, "to_come": auction.buyers - 1, "dropouts": (), "prices": ()}
    if (demand := auction.market._demand) > 1:
        bids = first.bids(np.tile(signals, (demand, 1)))[unit - 1]
    else:
        bids = first.bids(signals, sale=unit, **seen)
    if auction.price is not None:
        return np.where(bids >= auction.price, auction.price, 0.0)
    return np.where(auction.counts(bids), bids, auction.no_bid)


def curve(auction: Format, first: Bidder, signals: Iterable[float], seat: int = 0, unit: int = 1) -> Array:
    """Rows of a signal and its bid, over the seat's range and these signals. No row is a pass on a cost."""
    ends = [*signal_range(auction.market, seat), *signals]
    grid = np.linspace(min(ends), max(ends), _POINTS)
    bids = bids_of(auction, first, grid, unit)
    return np.column_stack([grid, bids])[np.isfinite(bids)]


def signal_range(market: Market, seat: int) -> tuple[float, float]:
    return (
        market._distributions[seat].span()
        if isinstance(market, IndependentMarket)
        else market._signal_range()
    )
