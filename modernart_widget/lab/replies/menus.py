"""The search for any format in which all bid at once. It tries bids, and sees what follows."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import ndimage, spatial

from modernart_widget.lab._numbers import Array, Places
from modernart_widget.lab.formats.outcomes import Outcome
from modernart_widget.lab.markets import Draw, Market
from modernart_widget.lab.replies.base import Search
from modernart_widget.lab.strategies import Formula

_POINTS, _COMMON_POINTS = 200, 40
_LEVELS = 64
# How many auctions each bid is tried in: at most, with many bids in each, and under a slow rule.
_DRAWS, _CROWDED_DRAWS, _SLOW_DRAWS = 2**14, 2**12, 2**11
_MANY_ROWS = 10
_ATOMS = 16
_SHOPPERS, _NEIGHBOURS, _LISTS, _REFINEMENTS = 1024, 6, 128, (0.08, 0.03)
_SMOOTHING = 3
_CHUNK = 2**22


@dataclass(frozen=True)
class Menu:
    """What each of some bids leads to, boiled down to a few outcomes with their chances.

    The arrays are by bid, and then by outcome. `prizes` is also by unit.
    """

    market: Market
    seat: int
    bids: Array
    prizes: Array
    paid: Array
    chances: Array

    @classmethod
    def of(cls, market: Market, seat: int, bids: Array, outcomes: Iterator[Outcome]) -> Self:
        atoms = [_atoms(market, seat, outcome) for outcome in outcomes]
        table = np.zeros((len(atoms), max(map(len, atoms)), market._demand + 2))
        for place, own in enumerate(atoms):
            table[place, : len(own)] = own
        return cls(market, seat, bids, table[..., :-2], table[..., -2], table[..., -1])

    def best(self, values: Array) -> Places:
        """For each column of values, the place of the bid that serves it best."""
        parts = np.array_split(values, values.shape[1] * self.paid.size // _CHUNK + 1, axis=1)
        return np.concatenate([self._payoffs(part).argmax(axis=0) for part in parts])

    def best_among(self, places: Places, values: Array) -> Places:
        """Likewise, but each column of values chooses among the bids in its own column of `places`."""
        payoffs = []
        for row in places:
            profits = np.einsum("vau,uv->va", self.prizes[row], values) - self.paid[row]
            payoffs.append((self.chances[row] * self.market._utility(self.seat, profits)).sum(axis=1))
        return np.asarray(places[np.argmax(payoffs, axis=0), np.arange(values.shape[1])])

    def _payoffs(self, values: Array) -> Array:
        profits = self.market._sign * (self.prizes @ values - self.paid[..., None])
        return np.asarray(np.einsum("ba,bav->bv", self.chances, self.market._utility(self.seat, profits)))


def _atoms(market: Market, seat: int, outcome: Outcome) -> Array:
    """Rows of the prizes, a payment and their chance. To a risk-neutral bidder only the means matter."""
    table = np.array([*map(outcome.prize, market._rows(seat)), outcome.payments(seat)], dtype=float)
    if market._neutral(seat):
        return np.append(table.mean(axis=1), 1)[None]
    size = table.shape[1]
    table = table[:, np.lexsort(table[::-1])]
    groups = np.append(0, np.flatnonzero(np.diff(table[:-1]).any(axis=0)) + 1)
    cuts = np.linspace(groups, np.append(groups[1:], size), _ATOMS // market._demand, endpoint=False).astype(
        int
    )
    starts = np.unique(cuts)
    counts = np.diff(starts, append=size)
    return np.vstack([np.add.reduceat(table, starts, axis=1) / counts, counts / size]).T


class MenuSearch(Search):
    def candidates(self) -> list[Formula]:
        if self.auction.market._demand > 1:
            return [self._several_bids()]
        signals, bids = self._by_value() if self._independent else self._by_signal()
        # Each bid is the best of a noisy sample, and a smoothed curve is often better than any of them.
        smooth, made = bids.copy(), np.flatnonzero(bids != self.auction.no_bid)
        if len(made) > 4 * _SMOOTHING:
            padded = np.pad(bids[made], 4 * _SMOOTHING, "reflect", reflect_type="odd")
            smooth[made] = ndimage.gaussian_filter1d(padded, _SMOOTHING)[4 * _SMOOTHING : -4 * _SMOOTHING]
            smooth = np.where(self.auction.counts(smooth), smooth, bids)
        return [self._through(signals, each) for each in (bids, smooth)]

    def _by_value(self) -> tuple[Array, Array]:
        signals, table = self._signals(_POINTS), self._table(self._draw(0))
        menu = self._menu(table, self._levels(table, signals, _LEVELS)[:, None])
        # Look more closely around the bids that some value has chosen.
        tried, chosen = menu.bids[:, 0], np.unique(menu.best(signals[None]))
        made = tried[np.isfinite(tried)]
        between = np.interp(chosen[:, None] + [-0.5, 0.5], np.arange(len(made)), made)
        menu = self._menu(table, np.append(between, tried[chosen])[:, None])
        return signals, menu.bids[menu.best(signals[None]), 0]

    def _by_signal(self) -> tuple[Array, Array]:
        def best(signal: float) -> float:
            draw = self._draw(signal)
            table = self._table(draw)
            bids = self._levels(table, np.array([signal, draw.values[self.seat].mean()]), _LEVELS // 3)
            outcomes = self._tried(table, bids[:, None])
            return float(bids[np.argmax([each.profit(self.seat, draw.values).mean() for each in outcomes])])

        signals = self._signals(_COMMON_POINTS)
        return signals, np.array([best(signal) for signal in signals])

    def _several_bids(self) -> Formula:
        """Start from random lists of bids, and keep trying lists near those that some values choose."""
        market, rng = self.auction.market, self.rng
        table = self._table(self._draw(0))
        values = market._draw(rng, _SHOPPERS).signals[market._rows(self.seat)]
        levels = self._levels(table, values.ravel(), _LEVELS)
        random = rng.choice(levels, (_LISTS, market._demand))
        known = np.vstack([self.bidders[self.seat].bids(values[:, :_LISTS]).T[: _LISTS // 2], random])
        flat = np.repeat(levels[:: len(levels) // 24 + 1, None], market._demand, axis=1)
        shortened = [flat * (np.arange(market._demand) < wanted) for wanted in range(market._demand + 1)]
        menu = self._menu(table, np.vstack([known, *shortened]).clip(0))
        for step in _REFINEMENTS:
            chosen = menu.bids[menu.best(values)]
            noise = rng.normal(0, step * np.ptp(values), (2 * _LISTS, market._demand))
            nearby = (chosen[: 2 * _LISTS] + noise * (chosen[: 2 * _LISTS] > 0)).clip(0)
            menu = self._menu(table, np.vstack([chosen, nearby]))
        choices, shoppers = menu.best(values), spatial.KDTree(values.T)

        def bid(values: Array) -> Array:
            """The best of what those with similar values chose."""
            columns = values.reshape(market._demand, -1)
            near = choices[shoppers.query(columns.T, _NEIGHBOURS)[1].T]
            return menu.bids[menu.best_among(near, columns)].T.reshape(values.shape)

        return Formula(bid, "the best reply found", market._demand)

    def _draw(self, signal: float) -> Draw:
        auction = self.auction
        crowded = len(self._shares) > _MANY_ROWS or auction.market._demand > 1
        size = _SLOW_DRAWS if auction.slow else _CROWDED_DRAWS if crowded else _DRAWS
        size //= 1 if self._independent else 4
        return auction.market._given(self.seat, signal, self._shares[:, :size])

    def _table(self, draw: Draw) -> Array:
        """Everyone's bids. On a clock, they are the rivals' limits while this seat stays in."""
        return self.auction.collect(self.with_mine(self._stays), draw.signals, self.rng)

    def _levels(self, table: Array, signals: Array, number: int) -> Array:
        """A pass, and bids to try: among the rivals' bids, among the best of them, and all around them."""
        auction, sign = self.auction, self.auction.market._sign
        rivals = np.delete(table, auction.market._rows(self.seat), axis=0)
        best = sign * (sign * rivals).max(axis=0)
        among = [each[auction.counts(each)] for each in (rivals, best)]
        shares = np.linspace(0, 1, number // 2)
        levels = np.concatenate(
            [np.quantile(each, shares, method="nearest") for each in among if len(each)] or [[]]
        )
        top = max(levels.max(initial=auction.reserve), signals.max())
        around = np.append(np.linspace(0, top, number // 2), [1.5 * top, auction.reserve])
        own = np.quantile(signals, shares[::2])
        bids = self._beating(np.unique(np.concatenate([levels, around, own])))
        return np.append(auction.no_bid, bids[auction.counts(bids)])

    def _menu(self, table: Array, bids: Array) -> Menu:
        bids = np.unique(np.sort(bids, axis=1)[:, ::-1], axis=0)
        return Menu.of(self.auction.market, self.seat, bids, self._tried(table, bids))

    def _tried(self, table: Array, bids: Array) -> Iterator[Outcome]:
        """Each outcome must be read before the next is asked for."""
        for own in bids:
            table[self.auction.market._rows(self.seat)] = own[:, None]
            yield self.auction.settle(table, np.random.default_rng(0))
