"""The amounts that suit a market: how many decimals they have, and the prices on its clock."""

import math
from dataclasses import dataclass
from typing import Self

from modernart_widget.lab.markets import Market

_FEWEST_AMOUNTS = 300
_MOST_TICKS = 125
_HEADROOM = 10
_SLACK = 1e-6
_SPREADS = (1e-4, 1e9)


@dataclass(frozen=True)
class Scale:
    """Every amount is rounded as it is shown, so that a student's sums work out."""

    low: float
    high: float
    decimals: int
    tick: float
    top_prize: float

    @classmethod
    def of(cls, market: Market, top_prize: float = 1) -> Self:
        low, high = market._value_range()
        spread = high - low
        if spread < _SPREADS[0] or high > _SPREADS[1]:
            raise ValueError(
                f"An experiment needs values up to {_SPREADS[1]:,.0f} that differ by {_SPREADS[0]} or more, "
                f"but these run from {low:g} to {high:g}."
            )
        power = 10.0 ** math.floor(math.log10(spread / _MOST_TICKS))
        tick = next(power * digit for digit in (1, 2, 5, 10) if spread <= power * digit * _MOST_TICKS)
        return cls(low, high, max(math.ceil(math.log10(_FEWEST_AMOUNTS / spread)), 0), tick, top_prize)

    @property
    def unit(self) -> float:
        return self.round(10.0**-self.decimals)

    @property
    def most(self) -> float:
        """The highest bid, far above any that makes sense, even if it is for a whole prize."""
        return float(math.ceil(_HEADROOM * self.high * max(self.top_prize, 1)))

    def round(self, amount: float) -> float:
        return round(float(amount), self.decimals) + 0.0

    def on_clock(self, amount: float, reserve: float) -> float:
        """The highest price on the clock that is not above `amount`; 0 if there is none."""
        ticks = math.floor((amount - reserve) / self.tick + _SLACK)
        return self.round(reserve + ticks * self.tick) if ticks >= 0 else 0.0
