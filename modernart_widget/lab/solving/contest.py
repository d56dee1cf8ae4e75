"""An auction as the solver sees it: kinds of bidder, and a rule in which the higher bid is always better.

In procurement all values, bids and payments change sign, so that nothing else need know of it.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from modernart_widget.lab._numbers import Array
from modernart_widget.lab.formats.base import Format
from modernart_widget.lab.markets import IndependentMarket
from modernart_widget.lab.markets.utility import UNDEFINED
from modernart_widget.lab.strategies import Formula

_BULK = np.array([0.01, 0.99])
_RAREST = 1e-7
_LEAST_BID = 1e-12
_PROBES = 256
# Where a utility is undefined, a loss hurts this many times as much as the same gain pleases.
_STEEP = 10


@dataclass(frozen=True)
class Contest:
    auction: Format
    market: IndependentMarket

    @property
    def sign(self) -> int:
        return self.market._sign

    @cached_property
    def kinds(self) -> list[list[int]]:
        """The seats, grouped with those that are alike."""
        kinds: list[list[int]] = []
        for seat in range(self.auction.buyers):
            alike = next((kind for kind in kinds if self.market._alike(kind[0], seat)), None)
            if alike is None:
                kinds.append([seat])
            else:
                alike.append(seat)
        return kinds

    @cached_property
    def kind_of(self) -> list[int]:
        """Each seat's kind."""
        kinds = {seat: kind for kind, seats in enumerate(self.kinds) for seat in seats}
        return [kinds[seat] for seat in range(self.auction.buyers)]

    @cached_property
    def counts(self) -> Array:
        return np.array([len(kind) for kind in self.kinds], dtype=float)

    def pooled(self, by_kind: Array) -> Array:
        """The mean over all seats. The kinds are on the last axis but one."""
        return np.asarray(self.counts @ by_kind / self.auction.buyers)

    def values(self, shares: Array) -> Array:
        """For each kind, the values that these shares of it are below."""
        shares = np.broadcast_to(shares, (len(self.kinds), shares.shape[-1]))
        tables = (self.market._distributions[kind[0]]._inverse_cdf for kind in self.kinds)
        rows = shares if self.sign > 0 else 1 - shares
        return np.array([self.sign * np.interp(row, *table) for row, table in zip(rows, tables, strict=True)])

    @cached_property
    def spread(self) -> float:
        """The width of the range of values, without its tails."""
        return float(np.ptp(self.values(_BULK)))

    @property
    def unlimited(self) -> bool:
        """Whether no bid is too bad to count, as in procurement with no reserve."""
        return self.sign < 0 and not self.auction.reserve

    @cached_property
    def floor(self) -> float:
        """The worst bid that counts. Where there is none, the worst value stands in."""
        if self.unlimited:
            return float(self.values(np.array([_RAREST])).min())
        return self.sign * float(self.auction.reserve)

    def allowed(self, bids: Array) -> Array:
        """The nearest bids that count."""
        return np.maximum(bids, self.floor or _LEAST_BID * self.spread)

    @property
    def deters_all(self) -> bool:
        """Whether the best value would lose by bidding, even if nobody else did."""
        best, alone = self.values(np.ones(1)).max(), np.full((self.auction.buyers, 1), self.floor)
        return bool(self.prize(0) * best - self.pay(0, alone)[0] < self.auction.entry_fee)

    @property
    def passing(self) -> Formula:
        return Formula(lambda value: np.full_like(value, self.auction.no_bid), "pass")

    def prize(self, rank: int) -> float:
        prizes = self.auction.prizes
        return prizes[rank] if rank < len(prizes) else 0.0

    def pays(self, ranked: Array) -> Array:
        """What each rank pays, entry fee apart, for bids that are sorted along the first axis."""
        bids = self.sign * self.allowed(ranked).reshape(len(ranked), -1)
        return self.sign * self.auction.pays(bids).reshape(-1, *ranked.shape[1:])

    def pay(self, rank: int, ranked: Array) -> Array:
        pays = self.pays(ranked)
        return np.asarray(pays[rank]) if rank < len(pays) else np.zeros(ranked.shape[1:])

    def utilities(self, profits: Array) -> Array:
        """Of profits before the entry fee, with a row for each kind."""
        utility, rows = self.market._utility, []
        for kind, row in zip(self.kinds, profits - self.auction.entry_fee, strict=True):
            found = utility(kind[0], row)
            undefined = found == UNDEFINED
            if undefined.any():
                found[undefined] = -_STEEP * utility(kind[0], np.abs(row[undefined]))
            rows.append(found)
        return np.array(rows)

    @cached_property
    def stakes(self) -> Array:
        """For each kind, the utility of the best prize at a profit as wide as the range of values."""
        profit = self.spread * max(self.auction.prizes)
        return np.array([self.market._utility(kind[0], np.array([profit])) for kind in self.kinds])

    def depends_on(self, rng: np.random.Generator) -> dict[int, list[int]]:
        """For each rank that gets or pays anything: its own place, and those that change what it pays."""
        seats = self.auction.buyers
        best = max(self.values(_BULK).max(), self.floor + self.spread)
        tops = self.floor + (best - self.floor) * np.geomspace(0.02, 2, _PROBES)
        ranked = self.floor + (tops - self.floor) * -np.sort(-rng.random((seats, _PROBES)), axis=0)
        around = np.vstack([tops, ranked, np.full(_PROBES, self.floor)])

        def by_rank(bids: Array) -> Array:
            pays = self.pays(bids)
            return np.pad(pays, ((0, seats - len(pays)), (0, 0)))

        before, moves = by_rank(ranked), np.eye(seats, dtype=bool)
        for place in range(seats):
            moved = ranked.copy()
            moved[place] = rng.uniform(around[place + 2], around[place])
            moves[:, place] |= ~np.isclose(by_rank(moved), before, rtol=1e-11, atol=0).all(axis=1)
        ranks = [rank for rank in range(seats) if self.prize(rank) or before[rank].any()]
        return {rank: np.flatnonzero(moves[rank]).tolist() for rank in ranks}
