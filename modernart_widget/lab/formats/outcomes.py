"""How a batch of auctions ended: who got what, and who paid what."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from modernart_widget.lab._numbers import Array, Mask

if TYPE_CHECKING:
    from modernart_widget.lab.formats.base import Format

Winners = NDArray[np.signedinteger[Any]]

NOBODY = -1


class Award(NamedTuple):
    """What became of one unit or prize."""

    winner: Winners  # a seat, or NOBODY
    price: Array  # what the winner pays for it; 0 when there is none


@dataclass(frozen=True)
class Outcome(ABC):
    """The seller's seat follows the buyers'. In procurement, payments and revenue go the other way."""

    auction: "Format"
    bids: Array

    @property
    @abstractmethod
    def awards(self) -> Sequence[Award]:
        """One for each prize."""

    @abstractmethod
    def prize(self, row: int) -> Array | Mask:
        """What this bid wins."""

    @abstractmethod
    def charge(self, row: int) -> Array:
        """What the rules make this bid pay, apart from an entry fee."""

    @abstractmethod
    def takings(self) -> Array:
        """All that the buyers are charged."""

    @property
    def winner(self) -> Winners:
        return self.awards[0].winner

    @property
    def price(self) -> Array:
        return self.awards[0].price

    def units(self, seat: int) -> Array | Mask:
        return reduce(np.add, map(self.prize, self.auction.market._rows(seat)))

    def charged(self, seat: int) -> Array:
        return reduce(np.add, map(self.charge, self.auction.market._rows(seat)))

    def payments(self, seat: int) -> Array:
        paid = self.charged(seat)
        return paid + self._fee(seat) if self.auction.entry_fee and seat < self.auction.buyers else paid

    def profit(self, seat: int, values: Array) -> Array:
        market = self.auction.market
        profit: Array = reduce(np.add, (values[row] * self.prize(row) for row in market._rows(seat)))
        profit -= self.payments(seat)
        if market._sign < 0:
            profit *= -1
        profit += 0.0  # turns −0 into 0
        return profit

    def sold(self) -> Array | Mask:
        """The share of the units that went to buyers."""
        taken = [self.bought(award) for award in self.awards]
        return taken[0] if len(taken) == 1 else np.mean(taken, axis=0)

    def bought(self, award: Award) -> Mask:
        return np.asarray((award.winner != NOBODY) & (award.winner != self.auction.buyers))

    def revenue(self) -> Array:
        """What the buyers pay the seller."""
        if not self.auction.entry_fee:
            return self.takings()
        return reduce(np.add, map(self._fee, range(self.auction.buyers)), self.takings())

    def seller_payoff(self) -> Array:
        """The revenue, plus her value of what she is left with, less what she pays the bank."""
        auction = self.auction
        prizes = zip(filter(None, auction.prizes), self.awards, strict=True)
        kept = auction.seller._value * sum(prize * ~self.bought(award) for prize, award in prizes)
        own = self.charged(auction.buyers) if auction.seller_may_buy else 0
        return np.asarray(auction.market._sign * self.revenue() + kept - own)

    def _fee(self, seat: int) -> Array:
        auction = self.auction
        entered = auction.counts(self.bids[auction.market._rows(seat)[0]])
        return np.asarray(auction.market._sign * auction.entry_fee * entered)


@dataclass(frozen=True)
class Sale(Outcome):
    """One lot, stored as a winner and a price, which takes far less memory than a row for each seat."""

    award: Award

    @property
    def awards(self) -> Sequence[Award]:
        return [self.award]

    def prize(self, row: int) -> Mask:
        return np.asarray(self.award.winner == row)

    def charge(self, row: int) -> Array:
        return self.award.price * self.prize(row)

    def takings(self) -> Array:
        return self.award.price * self.sold() if self.auction.seller_may_buy else self.award.price


@dataclass(frozen=True)
class Ranking(Outcome):
    """Prizes and payments go by rank. Who has which rank is worked out only if it is asked."""

    paid: Array  # a row for each of the first ranks; 0 where that rank passed
    lottery: int  # the seed that breaks ties
    _ranks: dict[int, Winners] = field(default_factory=dict)

    @cached_property
    def awards(self) -> Sequence[Award]:
        auction, size = self.auction, self.bids.shape[1]
        last = len(auction.prizes)
        winners = np.full((last + 1, size), NOBODY, dtype=np.int16)
        for row in range(len(self.bids)):
            winners[np.minimum(self.rank(row), last), np.arange(size)] = row // auction.market._demand
        return [
            Award(winners[rank], self.paid[rank] if rank < len(self.paid) else np.zeros(size))
            for rank, prize in enumerate(auction.prizes)
            if prize
        ]

    def prize(self, row: int) -> Array:
        return np.asarray(np.append(self.auction.prizes, 0.0).take(self.rank(row), mode="clip"))

    def charge(self, row: int) -> Array:
        ranks = self.rank(row)
        paid = np.take_along_axis(self.paid, np.minimum(ranks, len(self.paid) - 1)[None], axis=0)[0]
        return np.asarray(paid * (ranks < len(self.paid)))

    def takings(self) -> Array:
        return np.asarray(self.paid.sum(axis=0))

    def rank(self, row: int) -> Winners:
        """From 0. A pass comes after every prize and payment."""
        if row not in self._ranks:
            own = self.bids[row]
            ahead = self.bids > own if self.auction.market._sign > 0 else self.bids < own
            rank = ahead.sum(axis=0, dtype=np.int16)
            if (tied := self._tied).any():
                level, luck = self.bids[:, tied] == own[tied], self._luck
                rank[tied] += (level & (luck > luck[row])).sum(axis=0, dtype=np.int16)
            rank[~self.auction.counts(own)] = np.iinfo(np.int16).max
            self._ranks[row] = rank
        return self._ranks[row]

    @cached_property
    def _tied(self) -> Mask:
        """The auctions in which two bids are equal."""
        ranked, counted = self.auction.ranked(self.bids)
        return np.asarray(((ranked[1:] == ranked[:-1]) & counted[1:]).any(axis=0))

    @cached_property
    def _luck(self) -> Array:
        """A number for each tied bid. A seat's equal bids stay in their order."""
        shape = self.auction.buyers, self.auction.market._demand, np.count_nonzero(self._tied)
        luck = np.sort(np.random.default_rng(self.lottery).random(shape), axis=1)[:, ::-1]
        return luck.reshape(len(self.bids), -1)


@dataclass(frozen=True)
class Series(Outcome):
    """Sales one after another. `bids` are those of the first."""

    sales: Sequence[Outcome]

    @property
    def awards(self) -> Sequence[Award]:
        return [sale.awards[0] for sale in self.sales]

    def prize(self, row: int) -> Array | Mask:
        return reduce(np.add, (sale.prize(row) for sale in self.sales))

    def charge(self, row: int) -> Array:
        return reduce(np.add, (sale.charge(row) for sale in self.sales))

    def takings(self) -> Array:
        return reduce(np.add, (sale.takings() for sale in self.sales))

    def bids_of(self, seat: int) -> Array:
        """A row for each sale, with NaN once the seat has its unit."""
        won = np.cumsum([sale.prize(seat) for sale in self.sales], axis=0)
        bids = np.array([sale.bids[seat] for sale in self.sales])
        bids[1:][won[:-1].astype(bool)] = np.nan
        return bids
