"""95% intervals. The games of one deal are not independent, so the deal is the unit of chance."""

import math

import numpy as np
from numpy.typing import NDArray

CONFIDENCE = 0.95

Floats = NDArray[np.float64]


def share_interval(wins: Floats, seats: Floats) -> tuple[float, float]:
    """For wins over seats taken, from the totals of each deal.

    It is Wilson's interval, with the number of independent games that would give the variance seen
    between deals. Unlike mean ± error, it keeps a width for a bot that never wins.
    """
    deals, taken = len(wins), float(seats.sum())
    if deals < 2:
        return 0.0, 1.0
    share = float(wins.sum()) / taken
    variance = float(((wins - share * seats) ** 2).sum()) / taken**2 * deals / (deals - 1)
    games = share * (1 - share) / variance if variance > 1e-18 else taken
    spread = _quantile(deals) ** 2 / games
    middle = (share + spread / 2) / (1 + spread)
    half = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return max(0.0, min(share, middle - half)), min(1.0, max(share, middle + half))


def mean_interval(values: Floats) -> tuple[float, float]:
    """Student's interval, for the mean of one value for each deal."""
    if len(values) < 2:
        return -math.inf, math.inf
    half = _quantile(len(values)) * float(values.std(ddof=1)) / math.sqrt(len(values))
    return float(values.mean()) - half, float(values.mean()) + half


def _quantile(deals: int) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(deals - 1, (1 + CONFIDENCE) / 2))
