"""A bidder's utility of a profit: a power of it, or a function of the user's."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from modernart_widget._numbers import number
from modernart_widget._spelling import brief
from modernart_widget.lab._numbers import MOST_MONEY, Array

# Searches try bids that lose money, where a root or a logarithm has no value. Such a bid is never chosen.
UNDEFINED = -MOST_MONEY
_TRIAL_SHARES = np.linspace(0, 1, 21)
_EXAMPLE = "such as lambda profit: 1 - np.exp(-0.05 * profit)"


def risk_aversion_of(given: object) -> float:
    try:
        if (rho := number("risk_aversion", given)) < 1:
            return rho
        kind = ValueError
    except ValueError as error:
        kind = type(error)
    raise kind(
        f"risk_aversion must be a number from 0 to below 1, not {brief(given)}. "
        f"For any other attitude give utility=, {_EXAMPLE}."
    )


def power_utility(profit: Array, rho: float) -> Array:
    """A power of a loss is not defined, so a loss hurts as much as the same gain pleases."""
    return np.sign(profit) * np.abs(profit) ** (1 - rho) if rho else profit


class Utility:
    """A user's function of the profit, less its value at no profit. It is tried on profits up to `most`."""

    def __init__(self, function: Callable[[Any], Any], most: float) -> None:
        if not callable(function):
            raise TypeError(f"utility must be a function of the profit, {_EXAMPLE}, not {brief(function)}.")
        self.function = function
        profits = most * _TRIAL_SHARES
        with np.errstate(all="ignore"):
            singly = np.array([self._required(profit) for profit in profits.tolist()])
            self._takes_arrays = self._agrees(profits, singly)
        if (np.diff(singly) < 0).any() or singly[0] == singly[-1]:
            at = int(np.diff(singly).argmin())
            points = " and ".join(f"{singly[place]:g} at {profits[place]:g}" for place in (at, at + 1))
            raise ValueError(f"utility must rise with the profit, but it is {points}.")
        self._at_zero = singly[0]

    def __call__(self, profit: Array) -> Array:
        with np.errstate(all="ignore"):
            if self._takes_arrays:
                utility = self.function(np.array(profit, dtype=float))
            else:
                # Most profits in a sample are the same few, such as 0.
                distinct, places = np.unique(profit, return_inverse=True)
                utility = np.array([self._one(each) for each in distinct.tolist()])[places]
            return np.asarray(np.fmax(np.reshape(utility, np.shape(profit)) - self._at_zero, UNDEFINED))

    def __repr__(self) -> str:
        return str(getattr(self.function, "__name__", type(self.function).__name__))

    def _one(self, profit: float) -> float:
        try:
            return float(self.function(profit))
        except (ArithmeticError, ValueError, TypeError):  # the last for a complex root
            return math.nan

    def _required(self, profit: float) -> float:
        try:
            utility = self.function(profit)
            if math.isfinite(utility):
                return float(utility)
            found = f"is {utility}"
        except Exception as error:
            found = f"raised {type(error).__name__} ({error})"
        raise ValueError(
            f"utility {found} at a profit of {profit:g}. It must give a number for every profit from 0, "
            "as lambda profit: np.log(100 + profit) does."
        )

    def _agrees(self, profits: Array, singly: Array) -> bool:
        try:
            return bool(np.allclose(self.function(profits.copy()), singly, rtol=1e-9, atol=0))
        except Exception:
            return False
