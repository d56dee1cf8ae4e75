"""Fits eagerness to bids that may be censored, by maximum likelihood with logistic errors.

The errors' scale is a power of the room that a bidder has. Logistic errors let no single bid pull far, and
the standard errors are of the sandwich kind, so they do not rest on that shape.
"""

import warnings
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

import numpy as np
from scipy import optimize, special

from modernart_widget.classroom.pool.risk.replies import EAGERNESS
from modernart_widget.lab._numbers import Array, Estimate, Mask

_STEP = EAGERNESS[1] - EAGERNESS[0]
# Of the eagerness, the log of the scale as a share of the mean room, and the power of the room.
_BOUNDS = np.array([EAGERNESS[[0, -1]], [np.log(1e-4), 1], [0, 1]])


class Bids(NamedTuple):
    """A row for each round. An amount is exact if the bid is both `at_most` and `at_least` that."""

    amounts: Array
    at_most: Mask
    at_least: Mask
    room: Array  # from the lowest sensible bid to the value
    mean_room: Array
    table: Array  # the bid for each `EAGERNESS`

    @classmethod
    def joined(cls, parts: Sequence["Bids"]) -> "Bids":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def only(self, rows: Any) -> "Bids":
        return Bids(*(cast(Any, column)[rows] for column in self))

    @property
    def exact(self) -> Mask:
        return self.at_most & self.at_least


class Fit(NamedTuple):
    rho: Estimate
    eagerness: float
    power: float


def fit(bids: Bids, clusters: Any, power: float | None = None) -> Fit:
    """`clusters` numbers the rounds: those with different numbers are independent."""
    exact = bids.exact
    if not exact.any():
        # Only bids at or above the value say as much as that ρ is as high as it goes.
        return Fit(Estimate(np.nan if bids.at_most.any() else 1), EAGERNESS[-1], 0)
    bounds = _BOUNDS if power is None else np.vstack([_BOUNDS[:2], [power, power]])
    # Rounds whose bid is only known to be lower must not be left out of the start, or it is far too high.
    misses = bids.amounts[:, None] - bids.table
    misses = np.maximum(misses, 0) * bids.at_least[:, None] - np.minimum(misses, 0) * bids.at_most[:, None]
    misses = (misses / bids.mean_room[:, None]).mean(axis=0)
    first = int(misses.round(12).argmin())
    start = np.clip([EAGERNESS[first], np.log(misses[first] + 0.01), 0.5], *bounds.T)

    def loss(point: Array) -> tuple[float, Array]:
        likelihood, scores, _ = _terms(bids, point)
        return -likelihood / len(exact), -scores.mean(axis=0)

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Values in x were outside bounds")  # older SciPy, which clips them
        point = optimize.minimize(loss, start, jac=True, method="SLSQP", bounds=bounds, tol=1e-10).x
    free = (point > bounds[:, 0] + 1e-6) & (point < bounds[:, 1] - 1e-6)
    error = _error(bids, point, free, clusters) if free[0] else np.nan
    return Fit(Estimate(2 - 1 / point[0], error / point[0] ** 2), point[0], point[2])


def _error(bids: Bids, point: Array, free: Mask, clusters: Any) -> float:
    _, scores, curvature = _terms(bids, point)
    curvature = curvature[np.ix_(free, free)]
    if (seen := len(np.unique(clusters[bids.exact]))) < 2 or curvature[0, 0] <= 0:
        return np.nan
    pulls = np.bincount(clusters, scores[:, free] @ np.linalg.pinv(curvature)[0])
    return float(np.sqrt((pulls**2).sum() * seen / (seen - 1)))


def _terms(bids: Bids, point: Array) -> tuple[float, Array, Array]:
    """The log-likelihood, each round's share of its gradient, and minus its Hessian."""
    column = int(np.clip((point[0] - EAGERNESS[0]) // _STEP, 0, len(EAGERNESS) - 2))
    slope = (bids.table[:, column + 1] - bids.table[:, column]) / _STEP
    expected = bids.table[:, column] + slope * (point[0] - EAGERNESS[column])
    stretch = np.column_stack([np.ones(len(slope)), np.log(bids.room / bids.mean_room)])
    scale = bids.mean_room * np.exp(stretch @ point[1:])
    z = (bids.amounts - expected) / scale
    below = special.expit(z)
    logs = (
        bids.at_most * special.log_expit(z)
        + bids.at_least * special.log_expit(-z)
        - bids.exact * np.log(scale)
    )
    first = bids.at_most * (1 - below) - bids.at_least * below
    second = (1 + bids.exact) * below * (1 - below)
    dz = -np.column_stack([slope / scale, z[:, None] * stretch])
    spread = np.column_stack([np.zeros(len(slope)), stretch])
    cross = (first[:, None] * dz).T @ spread
    curvature = (second[:, None] * dz).T @ dz + cross
    curvature[1:, 0] += cross[0, 1:]
    return float(logs.sum()), first[:, None] * dz - bids.exact[:, None] * spread, curvature
