"""What a simulation found."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from modernart_widget.lab import formats, memory
from modernart_widget.lab._numbers import Array, Estimate, Mask
from modernart_widget.lab.auction import Auction
from modernart_widget.lab.formats import Outcome
from modernart_widget.lab.markets import Draw, PrivateValues

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Result:
    """Every mean is a float with its standard error in `.se`."""

    def __init__(self, auction: Auction, batches: list[tuple[Draw, Outcome]]) -> None:
        self._auction, self._batches = auction, batches
        self._size = sum(len(outcome.price) for _, outcome in batches)

    @cached_property
    def revenue(self) -> Estimate:
        """What the buyers pay the seller, per auction."""
        return self._mean(lambda _, outcome: formats.revenue(self._auction, outcome))

    @cached_property
    def efficiency(self) -> Estimate:
        """How often the lot ends with someone who values it most, the seller included."""
        return self._mean(self._efficient)

    @cached_property
    def sold(self) -> Estimate:
        """How often the lot goes to a buyer."""
        return self._mean(lambda _, outcome: formats.sold(self._auction, outcome))

    @cached_property
    def profits(self) -> tuple[Estimate, ...]:
        """Each seat's profit per auction, won or lost."""
        return tuple(self._mean(self._profit(seat)) for seat in range(self._auction.market.bidders))

    @cached_property
    def seller_payoff(self) -> Estimate:
        """The revenue, plus her value when she is left with the lot, less what she pays the bank."""
        return self._mean(lambda _, outcome: formats.seller_payoff(self._auction, outcome))

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row for each auction. `winner` is a seat, and missing where no buyer got the lot."""
        import pandas as pd

        auction, market = self._auction, self._auction.market
        memory.require(self._size, 8 * (3 * market.bidders + 10))
        sold = self._column(lambda _, outcome: formats.sold(auction, outcome))
        columns = {
            "winner": pd.arrays.IntegerArray(self._column(lambda _, outcome: outcome.winner), ~sold),
            "price": self._column(lambda _, outcome: outcome.price),
            "revenue": self._revenues(),
            "seller_payoff": self._column(lambda _, outcome: formats.seller_payoff(auction, outcome)),
            "sold": sold,
            "efficient": self._column(self._efficient),
        }
        if not isinstance(market, PrivateValues):
            columns["value"] = self._column(lambda draw, _: draw.values[0])
        signals, bids = (
            self._column(lambda draw, _: draw.signals),
            self._column(lambda _, outcome: outcome.bids),
        )
        seats = range(market.bidders)
        columns |= {f"{market._signal_name}_{seat}": signals[seat] for seat in seats}
        columns |= {f"bid_{seat}": bids[seat] for seat in seats}
        if auction.seller_bids:
            columns["bid_seller"] = bids[-1]
        columns |= {f"profit_{seat}": self._column(self._profit(seat)) for seat in seats}
        return pd.DataFrame(columns, copy=False).rename_axis("auction")

    def plot(self) -> "Figure":
        """The bids and the revenue, each against the equilibrium where the lab knows one."""
        from modernart_widget.lab.plots import plot_result

        return plot_result(self)

    def __repr__(self) -> str:
        rows = {"revenue": self.revenue, "efficiency": self.efficiency, "sold": self.sold}
        seller = self._auction.seller
        if seller._value or seller._must_buy or self._auction.seller_bids:
            rows["seller's payoff"] = self.seller_payoff
        rows |= {f"profit, seat {seat}": profit for seat, profit in enumerate(self.profits)}
        title = f"{self._auction}: mean ± standard error of {self._size:,} auction{'s' * (self._size > 1)}"
        return "\n".join([title, *(f"  {name:<17}{estimate}" for name, estimate in rows.items())])

    def _revenues(self) -> Array:
        return np.asarray(self._column(lambda _, outcome: formats.revenue(self._auction, outcome)))

    def _column(self, measure: Callable[[Draw, Outcome], Any]) -> Any:
        return np.concatenate([measure(*batch) for batch in self._batches], axis=-1)

    def _mean(self, measure: Callable[[Draw, Outcome], Array | Mask]) -> Estimate:
        return Estimate.of(measure(*batch) for batch in self._batches)

    def _profit(self, seat: int) -> Callable[[Draw, Outcome], Array]:
        return lambda draw, outcome: formats.profit(self._auction, outcome, draw.values, seat)

    def _efficient(self, draw: Draw, outcome: Outcome) -> Mask:
        own, best = self._auction.seller._value, draw.values.max(axis=0)
        to_best = np.zeros(len(best), dtype=bool)
        for seat, values in enumerate(draw.values):
            to_best |= (outcome.winner == seat) & (values == best)
        return np.asarray((to_best & (best >= own)) | (~formats.sold(self._auction, outcome) & (best <= own)))
