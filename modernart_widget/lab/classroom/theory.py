"""The equilibrium as a curve to draw bids against."""

import numpy as np

from modernart_widget.lab._numbers import Array
from modernart_widget.lab.auction import Auction
from modernart_widget.lab.strategies import Bidder

_POINTS = 161


def curve(auction: Auction, first: Bidder, low: float, high: float) -> tuple[Array, Array]:
    """Signals, and what the bidder in the first seat bids with them before anyone else has moved."""
    signals = np.linspace(low, high, _POINTS)
    bids = first.bids(signals, standing=auction.reserve, to_come=auction.market.bidders - 1, dropouts=())
    if auction.price is not None:
        return signals, auction.price * (bids >= auction.price)
    return signals, bids * (bids >= auction.reserve)
