"""`simulate`, and the result that it returns."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from modernart_widget._numbers import count
from modernart_widget._spelling import checks_keywords
from modernart_widget.lab._numbers import Array, Estimate, Mask, generator
from modernart_widget.lab.equilibria import priced
from modernart_widget.lab.equilibria.models import NoEquilibrium
from modernart_widget.lab.equilibria.selling import expected_revenue
from modernart_widget.lab.formats import auction_of
from modernart_widget.lab.formats.base import Format, Outcome, Seller
from modernart_widget.lab.markets import Draw, Market
from modernart_widget.lab.running import MOST_AUCTIONS, Batches, Strategies, require_memory, run, seated

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

# Beyond the signals and bids: the outcome, a seller's bid and a common value.
_OTHER_COLUMNS = 4
_THEORY_BIDS = 1_000_000


class Result:
    """Every mean is a float with its standard error in `.se`."""

    def __init__(self, auction: Format, batches: Batches) -> None:
        self._auction, self._batches = auction, batches
        self._size = sum(len(outcome.price) for _, outcome in batches)

    @cached_property
    def revenue(self) -> Estimate:
        """What the buyers pay the seller, per auction."""
        return self._mean(lambda _, outcome: outcome.revenue())

    @cached_property
    def efficiency(self) -> Estimate:
        """How often the lot ends with someone who values it most, the seller included."""
        return self._mean(self._efficient)

    @cached_property
    def sold(self) -> Estimate:
        """How often the lot goes to a buyer."""
        return self._mean(lambda _, outcome: outcome.sold())

    @cached_property
    def profits(self) -> tuple[Estimate, ...]:
        """Each seat's profit per auction, won or lost."""
        return tuple(self._mean(self._profit(seat)) for seat in range(self._auction.buyers))

    @cached_property
    def seller_payoff(self) -> Estimate:
        """The revenue, plus her value when she is left with the lot, less what she pays the bank."""
        return self._mean(lambda _, outcome: outcome.seller_payoff())

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row for each auction. `winner` is a seat, and missing where no buyer got the lot."""
        import pandas as pd

        auction, market = self._auction, self._auction.market
        require_memory(self._size, 8 * (3 * market.bidders + 10))
        sold = self._column(lambda _, outcome: outcome.sold())
        columns = {
            "winner": pd.arrays.IntegerArray(self._column(lambda _, outcome: outcome.winner), ~sold),
            "price": self._column(lambda _, outcome: outcome.price),
            "revenue": self._revenues(),
            "seller_payoff": self._column(lambda _, outcome: outcome.seller_payoff()),
            "sold": sold,
            "efficient": self._column(self._efficient),
        }
        if not market._private:
            columns["value"] = self._column(lambda draw, _: draw.values[0])
        signals = self._column(lambda draw, _: draw.signals)
        bids = self._column(lambda _, outcome: outcome.bids)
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

        auction, theory = self._auction, None
        results = {"simulated": self}
        with suppress(NoEquilibrium):
            theory = seated(auction, None)
            size = _THEORY_BIDS // auction.buyers
            results["equilibrium"] = Result(auction, run(auction, theory, size, generator(0)))
        means = {name: result.revenue for name, result in results.items()}
        with suppress(NoEquilibrium):
            means["equilibrium"] = Estimate(float(f"{expected_revenue(auction):.4g}"))
        revenues = {name: result._revenues() for name, result in results.items()}
        return plot_result(*self._batches[0], theory, revenues, means)

    def __repr__(self) -> str:
        rows = {"revenue": self.revenue, "efficiency": self.efficiency, "sold": self.sold}
        if self._auction.seller._value or self._auction.seller_may_buy:
            rows["seller's payoff"] = self.seller_payoff
        rows |= {f"profit, seat {seat}": profit for seat, profit in enumerate(self.profits)}
        title = f"{self._auction}: mean ± standard error of {self._size:,} auction{'s' * (self._size > 1)}"
        return "\n".join([title, *(f"  {name:<17}{estimate}" for name, estimate in rows.items())])

    def _revenues(self) -> Array:
        return np.asarray(self._column(lambda _, outcome: outcome.revenue()))

    def _column(self, measure: Callable[[Draw, Outcome], Any]) -> Any:
        return np.concatenate([measure(*batch) for batch in self._batches], axis=-1)

    def _mean(self, measure: Callable[[Draw, Outcome], Array | Mask]) -> Estimate:
        return Estimate.of(measure(*batch) for batch in self._batches)

    def _profit(self, seat: int) -> Callable[[Draw, Outcome], Array]:
        return lambda draw, outcome: outcome.profit(seat, draw.values)

    def _efficient(self, draw: Draw, outcome: Outcome) -> Mask:
        own, best = self._auction.seller._value, draw.values.max(axis=0)
        to_best = np.zeros(len(best), dtype=bool)
        for seat, values in enumerate(draw.values):
            to_best |= outcome.units(seat) & (values == best)
        return np.asarray((to_best & (best >= own)) | (~outcome.sold() & (best <= own)))


@checks_keywords
def simulate(
    format: str,
    market: Market,
    strategies: Strategies = None,
    *,
    auctions: int = 100_000,
    reserve: float = 0,
    seller: Seller | None = None,
    price: float | None = None,
    seed: int | None = 1,
) -> Result:
    """Run independent auctions, and return their means with standard errors.

    `strategies` is one function for all, or a list with one for each seat; None is the equilibrium.
    `price` is for "posted-price", and by default the seller's best. The same `seed` and market give the
    same values in every format and with any strategies, so runs compare like with like.
    """
    auction = auction_of(format, market, reserve, seller, price)
    size = count("auctions", auctions, 1, MOST_AUCTIONS)
    require_memory(size, 8 * (2 * market.bidders + _OTHER_COLUMNS))
    auction = priced(auction)
    return Result(auction, run(auction, seated(auction, strategies), size, generator(seed)))
