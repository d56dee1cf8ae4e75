"""What the lab's tests share."""

import numpy as np
from scipy import stats

from modernart_widget import lab

UNIT = stats.uniform(0, 1)
BIMODAL = stats.rv_histogram(([3, 0.2, 0.2, 1], [0, 0.25, 0.5, 0.75, 1]), density=False)


def truthful(value):
    return value


def fixed(*bids):
    """A strategy for each seat, which makes this bid, or these bids, whatever its value."""
    return [lambda value, bid=bid: bid for bid in bids]


def one_auction(format, market, bids, **terms):
    return lab.simulate(format, market, fixed(*bids), auctions=1, **terms).frame.iloc[0]


def near(estimate, expected):
    return abs(estimate - expected) <= 4 * np.hypot(estimate.se, getattr(expected, "se", 0)) + 1e-9


def is_equilibrium(format, market, strategies=None, **terms):
    """No gain is found, by a search whose own reply is nearly as good as the strategy."""
    reply = lab.best_response(format, market, strategies, auctions=40_000, **terms)
    return not reply.profitable and reply.gain > -0.02 * abs(reply.payoff)
