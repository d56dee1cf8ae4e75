"""A market that the user describes by drawing from it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from modernart_widget._spelling import brief, checks_keywords
from modernart_widget.lab._numbers import MOST_MONEY, Array
from modernart_widget.lab.markets.base import Draw, Market, bidders_of

_TRIAL = 1009  # a prime, and no number of bidders, so that an array that is turned around shows
_SAMPLED_VALUES = 2**20
_NEIGHBOURS = 1 / 64
_SPAN_TAIL = 0.002
_CONTRACT = "draw(rng, size) must return signals and values, each of shape (bidders, size)"


class DrawnMarket(Market):
    """A market from your own draws: affiliated or discrete values, or other noise.

    `draw(rng, size)` returns what the bidders see and what the lot is worth to them, each of shape
    (bidders, size). A common value may have the shape (size,). Draw only from `rng`, a NumPy generator.
    """

    @checks_keywords
    def __init__(self, bidders: int, draw: Callable[[np.random.Generator, int], Any]) -> None:
        self._bidders = bidders_of(bidders)
        if not callable(draw):
            raise TypeError(f"draw must be a function, not {brief(draw)}: {_CONTRACT}.")
        self._function = draw
        self._orders: dict[int, Any] = {}
        trial, again = (self._draw(np.random.default_rng(0), _TRIAL) for _ in range(2))
        if not np.array_equal(trial, again):
            raise ValueError(
                "draw gave other numbers from the same rng, so no seed could repeat a result. Draw from its "
                "first argument: rng.normal(...), or random_state=rng in SciPy."
            )
        self._private = np.array_equal(trial.signals, trial.values)
        self._common = not self._private and bool((trial.values == trial.values[0]).all())
        self._signal_name = "value" if self._private else "signal"

    def __repr__(self) -> str:
        name = getattr(self._function, "__name__", type(self._function).__name__)
        return f"DrawnMarket(bidders={self.bidders}, draw={name})"

    def _fill(self, signals: Array, rng: np.random.Generator) -> Array:
        try:
            drawn = self._function(rng, signals.shape[1])
        except Exception as error:
            raise ValueError(f"{_CONTRACT}, but it raised {type(error).__name__}: {error}") from error
        if not (isinstance(drawn, tuple | list) and len(drawn) == 2):
            found = f"an array of shape {drawn.shape}" if isinstance(drawn, np.ndarray) else brief(drawn)
            raise ValueError(f"{_CONTRACT}, but it returned {found}. With private values, return them twice.")
        signals[:] = _checked("signals", drawn[0], [signals.shape])
        return _checked("values", drawn[1], [signals.shape, signals.shape[1:], (1, signals.shape[1])])

    def _given(self, seat: int, signal: float, shares: Array) -> Draw:
        """The auctions of a large sample in which the seat saw this signal, or else one near it."""
        order, seen = self._sorted(seat)
        first, end = int(seen.searchsorted(signal, "left")), int(seen.searchsorted(signal, "right"))
        if end - first < 2:
            reach = int(len(seen) * _NEIGHBOURS / 2)
            first, end = max(first - reach, 0), min(end + reach, len(seen))
        chosen = order[first + (shares[seat] * (end - first)).astype(int)]
        signals, values = (each[:, chosen] for each in self._sample)
        signals[seat] = signal
        return Draw(signals, signals if self._private else values)

    def _quantiles(self, seat: int, shares: Array) -> Array:
        seen = self._sorted(seat)[1]
        return np.asarray(seen[np.rint(shares * (len(seen) - 1)).astype(int)])

    def _signal_range(self) -> tuple[float, float]:
        return _span(self._sample.signals[0])

    def _value_range(self) -> tuple[float, float]:
        low, high = _span(self._sample.values)
        return max(low, 0), high

    @cached_property
    def _sample(self) -> Draw:
        return self._draw(np.random.default_rng(0), _SAMPLED_VALUES // min(self.bidders, 16))

    def _sorted(self, seat: int) -> tuple[Any, Array]:
        if seat not in self._orders:
            self._orders[seat] = self._sample.signals[seat].argsort()
        return self._orders[seat], self._sample.signals[seat][self._orders[seat]]


def _checked(name: str, given: Any, shapes: list[tuple[int, ...]]) -> Array:
    try:
        numbers = np.array(given, dtype=float)
    except (TypeError, ValueError):
        raise ValueError(f"{_CONTRACT}, but its {name} are {brief(given)}.") from None
    if numbers.shape not in shapes:
        turned = " Transpose them with .T." if numbers.shape[::-1] == shapes[0] else ""
        raise ValueError(f"{_CONTRACT}: here {shapes[0]}, but its {name} have {numbers.shape}.{turned}")
    if not (fine := np.abs(numbers) <= MOST_MONEY).all():
        raise ValueError(f"draw returned {numbers[~fine][0]} among its {name}. They must be finite numbers.")
    return numbers


def _span(numbers: Array) -> tuple[float, float]:
    low, high = np.quantile(numbers, [_SPAN_TAIL, 1 - _SPAN_TAIL]).tolist()
    return low, high
