"""Asks strategies for their bids, however they were written, and checks the answers."""

import inspect
import math
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np

from modernart_widget._signatures import signature
from modernart_widget._spelling import brief, nearest
from modernart_widget.lab._numbers import MOST_MONEY, Array, ascending
from modernart_widget.lab.calling import closures
from modernart_widget.lab.calling.columnwise import Columnwise
from modernart_widget.lab.formats import NAMED
from modernart_widget.lab.formats.base import Format, Strategy

_KEYWORDS = {keyword: name for name, format in reversed(NAMED.items()) for keyword in format.keywords}
_PROBES, _PROBED_CALLS = 12, 3
_NEAR_MISS = 0.8
_ADVICE = "A bid is a finite number from 0, and 0 is a pass."
_ADVICE_ON_OFFERS = "An offer is a finite number, and math.inf is a pass."
# A bid below zero is a pass while it is rare. More than this share, and this many, show a mistake.
_RARE_SHARE, _RARE_NUMBER = 0.25, 5


class StrategyError(ValueError):
    """A strategy failed, or returned something that is not a bid."""


class Formula:
    """One of the lab's own strategies: it takes a number or an array, and its repr says what it does.

    With a `demand` above 1 it takes that many values, or a row of them for each unit.
    """

    def __init__(self, function: Callable[..., Array], description: str, demand: int = 1) -> None:
        self._function, self._description, self._demand = function, description, demand
        self.__signature__ = signature(function)

    def __call__(self, value: Any, *args: Any, **keywords: Any) -> Any:
        values = np.asarray(value, dtype=float)
        if self._demand > 1 and values.shape[:1] != (self._demand,):
            raise ValueError(
                f"This strategy is for a market with demand={self._demand}. "
                f"It takes one list of {self._demand} values, the highest first."
            )
        bids = self._function(np.atleast_1d(values), *args, **keywords)
        return bids.item() if values.ndim == 0 and bids.size == 1 else bids

    def __repr__(self) -> str:
        return f"<strategy: {self._description}>"


TRUTHFUL = Formula(lambda value: np.maximum(value, 0), "bid your value")
PASS = Formula(lambda value: np.zeros_like(value), "pass")


class Bidder:
    """A strategy in a seat. It is called with whole arrays when that gives the same as one at a time."""

    def __init__(self, strategy: Strategy, auction: Format, name: str) -> None:
        if not callable(strategy):
            raise TypeError(
                f"{name} needs a function as its strategy, such as lambda value: 0.8 * value, "
                f"not {brief(strategy)}."
            )
        title = getattr(strategy, "__name__", "<lambda>")
        self.name = name if title == "<lambda>" else f"{name} ({title})"
        self.strategy = strategy
        self.keywords = self._declared(auction)
        self.asked = self.negative = 0
        self._buying = auction.market._sign < 0
        self._advice = _ADVICE_ON_OFFERS if self._buying else _ADVICE
        self._several = _for_several(strategy, self.name, auction.market._demand)
        self._takes_arrays = True
        self._probed: Counter[int] = Counter()  # by how far the auction is, on which a strategy may branch

    def bid(self, value: float, **context: Any) -> float:
        """One bid. Of the format's keywords, the strategy gets those that it declares."""
        return float(self.bids(np.array([value], dtype=float), **context)[0])

    def bids(self, values: Array, **context: Any) -> Array:
        """A bid for each value. A keyword, or each item of one that is a tuple, may be an array too.

        A bidder who wants several units has a row of values for each, and its bids come the highest first.
        """
        context = {key: context[key] for key in self.keywords}
        if not values.size:
            return values
        with np.errstate(all="ignore"):
            if isinstance(self.strategy, Formula):
                bids: Array = self.strategy(values, **context)
            else:
                bids = self._several(values) if self._several else self._ask(values, context)
        self.asked += bids.size
        if not (bids.min() >= 0 and bids.max() <= MOST_MONEY):
            bids = self._mended(bids, values, context)
        return ascending(bids)[::-1] if self._several else bids

    def _mended(self, bids: Array, values: Array, context: dict[str, Any]) -> Array:
        """Take the rare bids below zero for passes, and refuse whatever else is no bid."""
        wrong = ~(np.abs(bids) <= MOST_MONEY)
        if self._buying:
            wrong &= bids != np.inf
        elif not wrong.any():
            self.negative += int(np.count_nonzero(bids < 0))
            if self.negative > max(_RARE_SHARE * self.asked, _RARE_NUMBER):
                wrong = bids < 0
        if wrong.any():
            first = int(wrong.argmax())
            value, keywords = next(_cases(values.ravel(), context, np.array([first])))
            raise StrategyError(
                f"{self.name} bid {bids.flat[first]:g} {_where(value, keywords)}. {self._advice}"
            )
        return bids if self._buying else np.maximum(bids, 0)

    def _ask(self, values: Array, context: dict[str, Any]) -> Array:
        together = self._together(values, context) if self._takes_arrays and len(values) > 1 else None
        if together is not None and self._agrees(together, values, context):
            return together
        self._takes_arrays = self._takes_arrays and len(values) == 1
        try:
            return np.array([self._one(*case) for case in _cases(values, context, slice(None))])
        except StrategyError:
            # It may be written for arrays alone.
            together = self._together(values, context, complain=True)
            if together is None or len(values) > 1:
                raise
            return together

    def _together(self, values: Array, context: dict[str, Any], *, complain: bool = False) -> Array | None:
        try:
            # Copies, because `value *= 0.8` must not change what the lot is worth.
            copies = {key: _copy(item) for key, item in context.items()}
            bids = np.asarray(self.strategy(values.copy(), **copies))
        except Exception:
            return None
        if bids.dtype.kind not in "fiu":
            return None
        if bids.shape == values.shape:
            return bids.astype(float, copy=False)
        if not bids.shape:
            return np.full_like(values, bids)
        if complain:
            raise StrategyError(
                f"{self.name} returned bids of shape {bids.shape} for values of shape {values.shape}. "
                "Return one bid for each value."
            )
        return None

    def _agrees(self, bids: Array, values: Array, context: dict[str, Any]) -> bool:
        """`np.mean(dropouts)` or `value * random()` run on arrays too, but then mix up the auctions."""
        progress = context.get("sale", len(context.get("dropouts", context.get("prices", ()))))
        self._probed[progress] += 1
        if self._probed[progress] > _PROBED_CALLS:
            return True
        spread = range(0, len(values), max(len(values) // _PROBES, 1))
        places = np.array([*spread, values.argmin(), values.argmax()])
        before = closures.dice(self.strategy)
        try:
            singly = [self._one(*case) for case in _cases(values, context, places)]
        except StrategyError:
            return True
        # A few answers would miss `if random() < 0.02`, which on arrays is decided once for all auctions.
        draws = closures.dice(self.strategy) != before
        return not draws and all(map(math.isclose, singly, bids[places].tolist()))

    def _one(self, value: float, keywords: dict[str, Any]) -> float:
        try:
            bid = self.strategy(value, **keywords)
        except Exception as error:
            cause = f"{type(error).__name__} {_where(value, keywords)}: {error}"
            raise StrategyError(f"{self.name} raised {cause}") from error
        if type(bid) is float:
            return bid
        if isinstance(bid, np.ndarray) and bid.size == 1:
            bid = bid.item()
        if isinstance(bid, Real) and not isinstance(bid, bool):
            with suppress(OverflowError):
                return float(bid)
        hint = " Is a return missing?" if bid is None else ""
        if isinstance(bid, bool | np.bool_):
            hint = " Return the most that you would pay, not whether to buy."
        raise StrategyError(
            f"{self.name} returned {brief(bid)} {_where(value, keywords)}.{hint} {self._advice}"
        )

    def _declared(self, auction: Format) -> tuple[str, ...]:
        offered = auction.keywords
        try:
            parameters = list(signature(self.strategy).parameters.values())
        except (TypeError, ValueError):  # some built-in functions have no signature
            return ()
        first = parameters[0] if parameters else None
        if first is None or first.kind > first.VAR_POSITIONAL or first.name in _KEYWORDS:
            raise TypeError(f"{self.name} must take the value as its first argument.")
        names = [parameter.name for parameter in parameters[1:]]
        if auction.market._demand > 1 and any(each.default is each.empty for each in parameters[1:2]):
            raise TypeError(f"{self.name} must take its values as one list: lambda values: [values[0], 0].")
        for parameter in parameters[1:]:
            if parameter.name not in offered:
                self._check_extra(parameter, auction, [key for key in offered if key not in names])
        takes_all = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters)
        return tuple(key for key in offered if takes_all or key in names)

    def _check_extra(self, parameter: inspect.Parameter, auction: Format, unused: list[str]) -> None:
        name = parameter.name
        asks = f'{self.name} asks for {name!r}, which "{auction.name}" does not offer.'
        if guess := nearest(name, unused, _NEAR_MISS):
            raise TypeError(f"{asks} Did you mean {guess!r}?")
        starred = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        if parameter.default is parameter.empty and not starred:
            offers = " and ".join(["the value", *map(repr, auction.keywords)])
            elsewhere = f' {name!r} is for "{_KEYWORDS[name]}".' if name in _KEYWORDS else ""
            raise TypeError(f"{asks} It offers {offers}.{elsewhere}")


def _for_several(strategy: Strategy, name: str, demand: int) -> Columnwise | None:
    if demand == 1:
        return None
    advice = f"Return a list of {demand} bids, one for each unit, in which 0 is a pass."
    return Columnwise(strategy, name, "the values", advice, full=True)


def _copy(item: Any) -> Any:
    if isinstance(item, tuple):
        return tuple(map(_copy, item))
    return item.copy() if isinstance(item, np.ndarray) else item


def _cases(values: Array, context: dict[str, Any], places: Any) -> Iterator[tuple[float, dict[str, Any]]]:
    """The auctions at `places`, one at a time and in plain Python numbers."""
    chosen = values[places].tolist()

    def column(item: Any) -> list[Any]:
        if isinstance(item, tuple | list):
            return list(zip(*map(column, item), strict=True)) if item else [()] * len(chosen)
        return list(item[places].tolist()) if isinstance(item, np.ndarray) else [item] * len(chosen)

    columns = {key: column(item) for key, item in context.items()}
    if not columns:
        return ((value, {}) for value in chosen)
    return ((value, {key: items[i] for key, items in columns.items()}) for i, value in enumerate(chosen))


def _where(value: float, keywords: dict[str, Any]) -> str:
    return ", ".join([f"at {value:g}", *(f"{key}={brief(item)}" for key, item in keywords.items())])
