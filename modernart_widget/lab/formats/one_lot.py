"""What the formats that sell one lot share: a quick way to settle, with no ranking of the losers."""

import numpy as np

from modernart_widget.lab._numbers import Array, Mask
from modernart_widget.lab.formats.base import Format
from modernart_widget.lab.formats.outcomes import Award, Outcome, Sale, Winners


class OneLot(Format):
    """Unless a format says otherwise, the highest bidder wins and pays their own bid."""

    one_lot = True

    def check(self) -> None:
        require_one_unit(self)
        super().check()

    def settle(self, bids: Array, rng: np.random.Generator) -> Outcome:
        return self.sell(bids, rng) if self.market._sign > 0 else super().settle(bids, rng)

    def sell(self, bids: Array, rng: np.random.Generator) -> Sale:
        best = bids.max(axis=0)
        sold = self.counts(best)
        return self.sale(bids, any_of(bids == best, rng, sold), best, sold)

    def sale(self, bids: Array, winner: Winners, price: Array, sold: Mask) -> Sale:
        """`winner` pays `price`, but only where the lot is `sold`."""
        if sold.all():
            return Sale(self, bids, Award(winner, price))
        return Sale(self, bids, Award((winner + 1) * sold - 1, price * sold))


def require_one_unit(auction: Format) -> None:
    if auction.units > 1 or auction.market._demand > 1:
        raise ValueError(
            f'"{auction.name}" sells one lot. For several units, or bidders who want several, use '
            '"uniform-price", "discriminatory" or "vickrey".'
        )


def highest(marked: Mask, numbers: range) -> Winners:
    """In each column, the highest of the `numbers` of the rows that are true, or 0."""
    # The narrowest types are the fastest, so they are chosen by the number of rows.
    rows = np.array(numbers, dtype=np.min_scalar_type(len(marked)))[:, None]
    return np.asarray((marked * rows).max(axis=0), np.promote_types(rows.dtype, np.int16))


def any_of(level: Mask, rng: np.random.Generator, matters: Mask | bool = True) -> Winners:
    """In each column, one of the rows that are true, at random. Every column has at least one."""
    chosen = highest(level, range(len(level)))
    if np.count_nonzero(level) > len(chosen):
        tied = np.flatnonzero((level.sum(axis=0, dtype=np.min_scalar_type(len(level))) > 1) & matters)
        chosen[tied] = np.where(level[:, tied], rng.random((len(level), len(tied))), -1).argmax(axis=0)
    return chosen
