"""Myerson's auction, which raises the most that any can from risk-neutral bidders with independent values."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from scipy.optimize import isotonic_regression

from modernart_widget._spelling import brief, checks_keywords
from modernart_widget.lab._numbers import Array
from modernart_widget.lab.distributions import Distribution
from modernart_widget.lab.distributions.tails import heavy_tailed
from modernart_widget.lab.formats.base import Design, Format
from modernart_widget.lab.formats.one_lot import any_of, require_one_unit
from modernart_widget.lab.formats.outcomes import Award, Outcome, Sale
from modernart_widget.lab.markets import Market, PrivateValues

# Nodes whose chances of a higher value agree this closely are one: their difference is mostly rounding.
_SAME_CHANCE = 1e-7
_REFINEMENTS, _JUMPS, _PIECES = 4, 16, 18


class VirtualValues:
    """A bidder's marginal revenue, v − (1 − F) / f, ironed so that it never falls."""

    def __init__(self, distribution: Distribution) -> None:
        if heavy_tailed(distribution):
            raise ValueError(f"The tail of {distribution} is so heavy that no auction is the best.")
        values, ironed = _ironed(distribution, distribution.grid)
        # Where the density jumps, so does the virtual value, and a reserve is likely to be just there.
        for _ in range(_REFINEMENTS):
            steepest = (np.diff(ironed.clip(0)) / (values[2:] - values[:-2])).argsort()[-_JUMPS:]
            finer = np.linspace(values[steepest], values[steepest + 2], _PIECES)
            values, ironed = _ironed(distribution, np.union1d(values, finer))
        # Each holds at the middle of its step, but an ironed stretch holds to its end, across any gap.
        level = np.append(False, np.diff(ironed) == 0)
        places = np.where(level, values[1:], (values[:-1] + values[1:]) / 2)
        self._values = np.concatenate([values[:1], places, values[-1:]])
        self._scores = np.concatenate([ironed[:1], ironed, [max(values[-1], ironed[-1])]])
        if distribution.is_uniform:
            self._values = values[[0, -1]]
            self._scores = 2 * self._values - distribution.high

    def of(self, bids: Array) -> Array:
        return np.asarray(np.interp(bids, self._values, self._scores, left=-np.inf))

    def bid_for(self, scores: Array, side: Literal["left", "right"]) -> Array:
        """The lowest bid that reaches each score, on the left, or that passes it, on the right."""
        after = np.searchsorted(self._scores, scores, side)
        low, high = np.maximum(after - 1, 0), np.minimum(after, len(self._scores) - 1)
        rise = self._scores[high] - self._scores[low]
        share = np.divide(scores - self._scores[low], rise, out=np.zeros_like(rise), where=rise > 0)
        return np.asarray(self._values[low] + share * (self._values[high] - self._values[low]))


def _ironed(distribution: Distribution, values: Array) -> tuple[Array, Array]:
    """Those of the values that matter, and the ironed virtual value between each two."""
    above = distribution.sf(values)
    with np.errstate(divide="ignore", invalid="ignore"):
        steps = np.diff(np.floor(np.log(above) / -_SAME_CHANCE), append=np.nan)
    # Of the prices that sell equally often, as across a gap, only the highest matters.
    distinct = (steps != 0) & (np.append(1, above[:-1]) > 0)
    values, above = values[distinct], above[distinct]
    if len(values) < 2:  # every value is negative
        values, above = np.array([0.0, 1.0]), np.array([1.0, 0.0])
    slopes = np.diff(values * above) / np.diff(above)
    # The slopes of the revenue curve's concave hull are the isotonic regression of its own.
    return values, isotonic_regression(slopes, weights=np.abs(np.diff(above))).x


class OptimalAuction(Design):
    """Myerson's auction for one market. `reserves` has each seat's lowest bid that can win."""

    name = "Myerson's auction"

    def __init__(self, market: PrivateValues) -> None:
        tables = {each: VirtualValues(each) for each in set(market._distributions)}
        # Alike bidders must share a table, or rounding would decide their ties.
        first = {each: next(one for one in market._distributions if one.same_as(each)) for each in tables}
        self._tables = tuple(tables[first[each]] for each in market._distributions)
        self.reserves = tuple(float(table.bid_for(np.zeros(1), "left")[0]) for table in self._tables)

    def __repr__(self) -> str:
        return f"<{self.name}, with the reserves {', '.join(f'{each:,.4g}' for each in self.reserves)}>"

    def _auction(self, **terms: Any) -> Format:
        return Myerson(**terms, tables=self._tables)


@dataclass(frozen=True, kw_only=True)
class Myerson(Format):
    """The highest virtual value wins, if it reaches the seller's value, and pays the least bid that would."""

    name = OptimalAuction.name
    sealed = pays_second_bid = True
    by_rank = procures = False

    tables: tuple[VirtualValues, ...]

    def check(self) -> None:
        require_one_unit(self)
        super().check()
        if len(self.tables) != self.buyers:
            raise ValueError(f"This auction was made for {len(self.tables)} bidders, not {self.buyers}.")

    def settle(self, bids: Array, rng: np.random.Generator) -> Outcome:
        floor = self.seller._value
        scores = np.array([table.of(row) for table, row in zip(self.tables, bids, strict=True)])
        scores[~self.counts(bids) | (scores < floor)] = -np.inf
        best = scores.max(axis=0)
        sold = best >= floor
        winner = any_of(scores == best, rng, sold)
        np.put_along_axis(scores, winner[None], -np.inf, axis=0)
        second = np.maximum(scores.max(axis=0), floor)
        level = (scores == second).sum(axis=0)
        price = np.zeros(len(best))
        for seat, table in enumerate(self.tables):
            won = np.flatnonzero((winner == seat) & sold)
            price[won] = np.maximum(table.bid_for(second[won], "left"), self.reserve)
            # Had the winner bid within an ironed stretch that rivals are in, a lottery would have decided.
            clear = won[(best[won] > second[won]) & (level[won] > 0)]
            beyond = np.maximum(table.bid_for(second[clear], "right"), self.reserve)
            price[clear] += (beyond - price[clear]) * level[clear] / (level[clear] + 1)
        return Sale(self, bids, Award((winner + 1) * sold - 1, price))


@checks_keywords
def optimal_auction(market: Market) -> OptimalAuction:
    """Myerson's auction for this market, as a format. Bidding your value is its equilibrium.

    Given a `seller` with a value of her own, it sells only where that pays her.
    """
    if not isinstance(market, PrivateValues) or market._demand > 1:
        raise ValueError(f"optimal_auction needs lab.PrivateValues with a demand of 1, not {brief(market)}.")
    return OptimalAuction(market)
