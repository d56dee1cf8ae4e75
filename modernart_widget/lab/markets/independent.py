"""Markets in which each bidder knows their own value or cost, and it says nothing of the others'."""

import warnings
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy import stats

from modernart_widget._numbers import count
from modernart_widget._spelling import brief, checks_keywords
from modernart_widget.lab._numbers import Array, ascending
from modernart_widget.lab.distributions import Distribution
from modernart_widget.lab.markets.base import DEFAULT_BIDDERS, Draw, Market, bidders_of
from modernart_widget.lab.markets.utility import Utility, power_utility, risk_aversion_of

MOST_DEMAND = 10
_USERS_LINE = 3  # above the constructor and its keyword check

Utilities = Callable[[Any], Any] | Sequence[Callable[[Any], Any] | None] | None


class IndependentMarket(Market):
    _private = True

    def __init__(
        self, bidders: int | None, sources: Any, risk_aversion: Any, utility: Any, demand: int, flat: bool
    ) -> None:
        name = f"{self._signal_name}s"
        if bidders is None:
            lists = (len(given) for given in (sources, risk_aversion, utility) if _is_list(given))
            bidders = next(lists, DEFAULT_BIDDERS)
        self._bidders = bidders_of(bidders)
        self._demand = count("demand", demand, 1, MOST_DEMAND)
        if not isinstance(flat, bool):
            raise TypeError(f"flat must be True or False, not {brief(flat)}.")
        self._flat = flat and self._demand > 1
        sources = self._by_seat(name, stats.uniform(0, 100) if sources is None else sources)
        self._distributions: tuple[Distribution, ...] = _each_once(
            sources, lambda source: Distribution(source, name)
        )
        self._risk_aversion = tuple(map(risk_aversion_of, self._by_seat("risk_aversion", risk_aversion)))
        self._utilities: tuple[Utility | None, ...] = _each_once(
            self._by_seat("utility", utility),
            lambda function: None if function is None else Utility(function, self._largest_profit()),
        )
        if any(rho and own for rho, own in zip(self._risk_aversion, self._utilities, strict=True)):
            raise ValueError("Give a bidder either risk_aversion or a utility, not both.")

    def __repr__(self) -> str:
        values = self._distributions[0] if self._same_values else list(self._distributions)
        parts = [f"bidders={self.bidders}", f"{self._signal_name}s={values}"]
        for name, by_seat in (("risk_aversion", self._risk_aversion), ("utility", self._utilities)):
            if any(by_seat):
                parts.append(f"{name}={by_seat[0] if len(set(by_seat)) == 1 else list(by_seat)}")
        if self._demand > 1:
            parts.append(f"demand={self._demand}{', flat=True' * self._flat}")
        return f"{type(self).__name__}({', '.join(parts)})"

    @cached_property
    def _same_values(self) -> bool:
        return all(self._distributions[0].same_as(other) for other in self._distributions)

    def _with_bidders(self, bidders: int) -> Self:
        resized = super()._with_bidders(bidders)
        resized._distributions = self._distributions[:1] * bidders
        resized._risk_aversion = self._risk_aversion[:1] * bidders
        resized._utilities = self._utilities[:1] * bidders
        return resized

    @cached_property
    def _kinds(self) -> list[int]:
        firsts: list[int] = []
        for seat in range(self.bidders):
            firsts.append(next((first for first in dict.fromkeys(firsts) if self._alike(first, seat)), seat))
        return firsts

    def _alike(self, seat: int, other: int) -> bool:
        attitudes = {(self._risk_aversion[each], self._utilities[each]) for each in (seat, other)}
        return len(attitudes) == 1 and self._distributions[seat].same_as(self._distributions[other])

    def _by_seat(self, name: str, given: Any) -> list[Any]:
        if not _is_list(given):
            return [given] * self.bidders
        if len(given) != self.bidders:
            raise ValueError(f"{name} lists {len(given)}, but there are {self.bidders} bidders.")
        return list(given)

    def _largest_profit(self) -> float:
        low, high = self._value_range()
        return max(abs(low), abs(high))

    def _neutral(self, seat: int) -> bool:
        return not (self._risk_aversion[seat] or self._utilities[seat])

    def _utility(self, seat: int, profit: Array) -> Array:
        own = self._utilities[seat]
        return own(profit) if own else power_utility(profit, self._risk_aversion[seat])

    def _fill(self, signals: Array, rng: np.random.Generator) -> None:
        for seat, distribution in enumerate(self._distributions):
            for row in self._rows(seat)[: 1 if self._flat else None]:
                distribution.fill(signals[row], rng)
        self._arrange(signals)

    def _given(self, seat: int, signal: float, shares: Array) -> Draw:
        values = np.array([self._quantiles(place // self._demand, row) for place, row in enumerate(shares)])
        values[self._rows(seat)] = signal
        self._arrange(values)
        return Draw(values, values)

    def _arrange(self, values: Array) -> None:
        """Make each seat's values equal to its first, or put them in order, the best first."""
        for seat in range(self.bidders if self._demand > 1 else 0):
            own = values[seat * self._demand :][: self._demand]
            own[:] = own[0] if self._flat else ascending(own)[:: -self._sign]

    def _quantiles(self, seat: int, shares: Array) -> Array:
        return self._distributions[seat].quantiles(shares)

    def _signal_range(self) -> tuple[float, float]:
        return self._distributions[0].span()

    def _value_range(self) -> tuple[float, float]:
        lows, highs = zip(*(each.span() for each in set(self._distributions)), strict=True)
        return max(min(lows), 0), max(highs)


class PrivateValues(IndependentMarket):
    """Each bidder knows what the lot is worth to them, and the values are independent.

    `values` is a continuous SciPy distribution, by default uniform from 0 to 100. `risk_aversion` is
    ρ, from 0 to below 1, in the utility profit ** (1 − ρ); `utility` is a function of the profit in its
    place. Each may be a list with one for each seat. A bidder wants `demand` units, and has a value for
    each: drawn independently and sorted, or all equal if `flat`.
    """

    _signal_name = "value"

    @checks_keywords
    def __init__(
        self,
        bidders: int | None = None,
        values: Any = None,
        *,
        risk_aversion: float | Sequence[float] = 0,
        utility: Utilities = None,
        demand: int = 1,
        flat: bool = False,
    ) -> None:
        super().__init__(bidders, values, risk_aversion, utility, demand, flat)
        if all(each.high <= 0 or each.sf(0) < 1e-3 for each in set(self._distributions)):
            warnings.warn(
                "These values are negative, so nobody will buy. For procurement, in which the lowest offer "
                "wins, give positive costs to lab.PrivateCosts.",
                stacklevel=_USERS_LINE,
            )


class PrivateCosts(IndependentMarket):
    """Procurement: each bidder knows what it costs them to supply the lot, and the lowest offer wins.

    The arguments are those of `PrivateValues`. A strategy returns an offer, or `math.inf` to pass.
    """

    _signal_name = "cost"
    _sign = -1

    @checks_keywords
    def __init__(
        self,
        bidders: int | None = None,
        costs: Any = None,
        *,
        risk_aversion: float | Sequence[float] = 0,
        utility: Utilities = None,
    ) -> None:
        super().__init__(bidders, costs, risk_aversion, utility, 1, False)
        if any(each.high <= 0 for each in self._distributions):
            raise ValueError("Give costs as positive amounts, such as scipy.stats.uniform(0, 100).")


def _is_list(given: object) -> bool:
    return isinstance(given, list | tuple) or (isinstance(given, np.ndarray) and given.ndim == 1)


def _each_once(sources: list[Any], wrap: Callable[[Any], Any]) -> tuple[Any, ...]:
    """Seats that were given the same object share its wrapper, and so all that it has worked out."""
    wrapped = {key: wrap(source) for key, source in {id(source): source for source in sources}.items()}
    return tuple(wrapped[id(source)] for source in sources)
