"""The amounts that suit a market: how many decimals they have, and the prices on its clock."""

import bisect
import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from modernart_widget.lab.markets import Market, Wallet

_FEWEST_AMOUNTS = 300
_MOST_TICKS = 125
_HEADROOM = 10
_SLACK = 1e-6
_SPREADS = (1e-4, 1e9)
# In lengths of the stretch where most values lie: a range beyond the first is a long tail, and is cut.
_LONG_TAIL, _CUT_TAIL = 5, 4
_GROWTH = 1.05  # of a clock's steps in a long tail
_MOST_GROWN = 1_000


@dataclass(frozen=True)
class Scale:
    """Every amount is rounded as it is shown, so that a student's sums work out.

    Values run from `low` to `far`. `high` is `far` too, unless they have a long tail: steps that suit all
    of that would be too coarse for nearly every value.
    """

    low: float
    high: float
    decimals: int
    tick: float
    top_prize: float
    far: float

    @classmethod
    def of(cls, market: Market, top_prize: float = 1) -> Self:
        low, far = market._value_range()
        usual = _usual_top(market) - low
        is_long = _SPREADS[0] < usual < (far - low) / _LONG_TAIL
        return cls.between(low, far, top_prize, low + _CUT_TAIL * usual if is_long else None)

    @classmethod
    def between(cls, low: float, far: float, top_prize: float = 1, high: float | None = None) -> Self:
        high = far if high is None else high
        spread = high - low
        if spread < _SPREADS[0] or far > _SPREADS[1]:
            raise ValueError(
                f"An experiment needs values up to {_SPREADS[1]:,.0f} that differ by {_SPREADS[0]} or more, "
                f"but these run from {low:g} to {far:g}."
            )
        power = 10.0 ** math.floor(math.log10(spread / _MOST_TICKS))
        tick = next(power * digit for digit in (1, 2, 5, 10) if spread <= power * digit * _MOST_TICKS)
        decimals = max(math.ceil(math.log10(_FEWEST_AMOUNTS / spread)), 0)
        return cls(low, high, decimals, tick, top_prize, far)

    @property
    def unit(self) -> float:
        return self.round(10.0**-self.decimals)

    @property
    def most(self) -> float:
        """The highest bid, far above any that makes sense, even if it is for a whole prize."""
        return float(math.ceil(_HEADROOM * self.far * max(self.top_prize, 1)))

    def round(self, amount: float) -> float:
        return round(float(amount), self.decimals) + 0.0

    def on_clock(self, amount: float, reserve: float) -> float:
        """The highest price on the clock that is not above `amount`; 0 if there is none."""
        return self.price(ticks, reserve) if (ticks := self.ticks(amount, reserve)) >= 0 else 0.0

    def price(self, ticks: int, reserve: float) -> float:
        """The clock's price, so many steps above the reserve. In a long tail the steps grow."""
        return self.round(reserve + self._stretched(ticks, reserve) * self.tick)

    def ticks(self, amount: float, reserve: float) -> int:
        """The steps from the reserve to the highest price that is not above `amount`."""
        plain = math.floor((amount - reserve) / self.tick + _SLACK)
        if plain <= 0 or self.high == self.far:
            return plain
        steps = range(self._even(reserve) + _MOST_GROWN)
        return bisect.bisect_right(steps, plain, key=lambda ticks: self._stretched(ticks, reserve)) - 1

    def _even(self, reserve: float) -> int:
        return max(math.ceil((self.high - reserve) / self.tick), 0)

    def _stretched(self, ticks: int, reserve: float) -> int:
        even = self._even(reserve)
        if ticks <= even or self.high == self.far:
            return ticks
        return even + math.floor((self.high - self.low) / self.tick * (_GROWTH ** (ticks - even) - 1))


def _usual_top(market: Market) -> float:
    """The value that about one bidder in an auction is above. A buyer's limit must cover every cost."""
    share = np.array([max(1 - 1 / market.bidders, 0.75)])
    if isinstance(market, Wallet):
        return market.bidders * float(market._quantiles(0, share)[0])
    if not market._private or market._sign < 0:
        return math.inf
    return max(float(market._quantiles(seat, share)[0]) for seat in set(market._kinds))
