"""What the rest of the lab asks of any market."""

import copy
from abc import ABC, abstractmethod
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from modernart_widget._numbers import count
from modernart_widget.lab._numbers import Array

MOST_BIDDERS = 500
DEFAULT_BIDDERS = 4


class Draw(NamedTuple):
    """Both have a row for each unit that a seat wants, seat by seat, and a column for each auction."""

    signals: Array  # what the seat sees: its private value, or its signal
    values: Array  # what the lot is really worth to it


class Market(ABC):
    _bidders: int
    _signal_name = "signal"
    _private = False  # whether each bidder knows their own value
    _common = False  # whether the lot is worth the same to all
    _demand = 1  # the units that each bidder wants
    _sign = 1  # −1 in procurement: values are costs, bids are offers, and the lowest is the best
    _risk_aversion: tuple[float, ...] = (0,)

    @property
    def bidders(self) -> int:
        return self._bidders

    @cached_property
    def _same_values(self) -> bool:
        return True

    @cached_property
    def _kinds(self) -> list[int]:
        """For each seat, the first that is like it."""
        return [0] * self.bidders

    @property
    def _all_neutral(self) -> bool:
        return all(map(self._neutral, range(self.bidders)))

    def _with_bidders(self, bidders: int) -> Self:
        """The same market for another number, if its bidders are alike and it is more than its draws."""
        resized = copy.copy(self)
        resized._bidders, resized._kinds = bidders, [0] * bidders
        return resized

    def _rows(self, seat: int) -> range:
        return range(seat * self._demand, (seat + 1) * self._demand)

    def _draw(self, rng: np.random.Generator, size: int, out: Array | None = None) -> Draw:
        signals = np.empty((self.bidders * self._demand, size)) if out is None else out
        values = self._fill(signals, rng)
        return Draw(signals, signals if values is None else np.broadcast_to(values, signals.shape))

    def _neutral(self, seat: int) -> bool:
        return True

    def _utility(self, seat: int, profit: Array) -> Array:
        """It is 0 for no profit, and hugely negative where a user's function has no value."""
        return profit

    @abstractmethod
    def _fill(self, signals: Array, rng: np.random.Generator) -> Array | None:
        """Draw into `signals`, and return the values, unless they are the signals."""

    @abstractmethod
    def _given(self, seat: int, signal: float, shares: Array) -> Draw:
        """The auctions in which `seat` sees `signal`, made from uniform `shares` of a Draw's shape."""

    @abstractmethod
    def _quantiles(self, seat: int, shares: Array) -> Array:
        """Signals that spread over the seat's range as `shares` do over 0 to 1."""

    @abstractmethod
    def _signal_range(self) -> tuple[float, float]:
        """That of the first seat, without a tail that has no end."""

    @abstractmethod
    def _value_range(self) -> tuple[float, float]:
        """That of all seats, likewise."""


def bidders_of(given: object) -> int:
    return count("bidders", given, 2, MOST_BIDDERS)
