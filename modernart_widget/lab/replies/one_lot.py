"""The search for the seven one-lot formats. It knows who wins and who pays, so it can try many bids."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from modernart_widget.lab._numbers import Array, just_above
from modernart_widget.lab.markets import Draw
from modernart_widget.lab.replies.base import PRIVATE_DRAWS, Search
from modernart_widget.lab.strategies import PASS, Formula

_PRIVATE_POINTS, _COMMON_POINTS = 200, 80
_CANDIDATES, _HIGHEST = 1024, 64
_OPEN_CANDIDATES = 200
_CELLS, _CELL_BIDS = (16, 6), 48


class OneLotSearch(Search):
    def candidates(self) -> list[Formula]:
        if self.auction.bids_in_turn:
            return [self._once_around() if self._independent else self._once_around_by_cell()]
        if self.auction.clock == "rising" and not self._independent:
            return [self._one_bid(), self._reading_dropouts()]
        return [self._one_bid()]

    @property
    def _pays_own_bid(self) -> bool:
        return not (self.auction.pays_second_bid or self.auction.posts_price)

    def _rivals(self, draw: Draw) -> Array:
        """Their bids while this seat stays in, or has not yet accepted."""
        bids = self.auction.collect(self.with_mine(self._stays), draw.signals, self.rng)
        return np.delete(bids, self.seat, axis=0)

    def _to_beat(self, draw: Draw) -> Array:
        """In each auction, the bid above which this seat wins."""
        rivals, price = self._rivals(draw), self.auction.price
        if price is not None:
            taken = ((rivals[: self.seat] >= price) & (rivals[: self.seat] > 0)).any(axis=0)
            return np.where(taken, np.inf, price)
        return np.asarray(np.maximum(rivals.max(axis=0), self.auction.reserve))

    def _one_bid(self) -> Formula:
        market = self.auction.market
        if not self._independent:
            signals = self._signals(_COMMON_POINTS)
            return self._through(signals, np.array([self._best_for_signal(signal) for signal in signals]))
        signals, draw = self._signals(_PRIVATE_POINTS), market._given(self.seat, 0, self._shares)
        if self._pays_own_bid:
            return self._through(signals, self._best_own_bids(signals, draw))
        to_beat = np.sort(self._to_beat(draw))
        return self._through(signals, np.array([self._best_limit(value, to_beat) for value in signals]))

    def _best_own_bids(self, values: Array, draw: Draw) -> Array:
        """Rivals' private bids are independent, so multiply the chances of beating each: it is more exact."""
        rivals = np.maximum(np.sort(self._rivals(draw)), self.auction.reserve)
        levels = np.union1d(_levels(np.sort(self._to_beat(draw))), _levels(np.sort(rivals, axis=None)))
        chances = np.prod([np.searchsorted(row, levels, side="right") / len(row) for row in rivals], axis=0)
        bids, chances = np.append(0, just_above(levels)), np.append(0, chances)
        return np.asarray(bids[self._payoffs(bids, chances, values[:, None]).argmax(axis=1)])

    def _best_limit(self, value: float, to_beat: Array) -> float:
        levels = np.concatenate([[0], _levels(to_beat), [np.inf]])
        profits = np.append(0, self.auction.market._utility(self.seat, value - to_beat).cumsum())
        best = int(profits[np.searchsorted(to_beat, levels[:-1], side="right")].argmax())
        # The search cannot tell apart the limits around its best candidate: take the one nearest the value.
        return float(np.clip(value, levels[max(best - 1, 0)], levels[best + 1]))

    def _best_for_signal(self, signal: float) -> float:
        draw = self.auction.market._given(self.seat, signal, self._shares)
        to_beat = self._to_beat(draw)
        order = to_beat.argsort()
        to_beat, values = to_beat[order], draw.values[self.seat][order]
        levels = _levels(to_beat)
        bids, wins = np.append(0, just_above(levels)), np.append(0, np.searchsorted(to_beat, levels, "right"))
        if not self._pays_own_bid:
            return float(bids[np.append(0, (values - to_beat).cumsum())[wins].argmax()])
        if_won = np.append(0, values.cumsum())[wins] / np.maximum(wins, 1)
        return float(bids[self._payoffs(bids, wins / len(values), if_won).argmax()])

    def _payoffs(self, bids: Array, chances: Array, if_won: Array) -> Array:
        utility = self.auction.market._utility
        if_lost = utility(self.seat, -bids) if self.auction.losers_pay else 0
        return np.asarray(chances * utility(self.seat, if_won - bids) + (1 - chances) * if_lost)

    def _reading_dropouts(self) -> Formula:
        """Wait for the last rival. Then leave at the price at which, by regression, winning breaks even."""
        market = self.auction.market
        draw = market._draw(self.rng, PRIVATE_DRAWS)
        rivals = self._rivals(draw)[: market.bidders - 1]
        prices = np.sort(np.maximum(rivals, self.auction.reserve), axis=0)
        known = np.vstack([np.ones(PRIVATE_DRAWS), draw.signals[self.seat], prices])
        weights = np.linalg.lstsq(known.T, draw.values[self.seat], rcond=None)[0]
        watched, latest = market.bidders - 2, float(np.max(draw.values)) * 2

        def limit(value: Array, dropouts: Sequence[Any] = ()) -> Array:
            if len(dropouts) < watched:
                return np.full_like(value, latest)
            seen = sum(weight * price for weight, price in zip(weights[2:-1], dropouts, strict=False))
            worth = (weights[0] + weights[1] * value + seen) / max(1 - weights[-1], 1e-9)
            return np.asarray(np.clip(worth, 0, latest))

        return Formula(limit, "wait for the last rival, then judge the value from the dropouts")

    def _holds(self, draw: Draw, bids: Array) -> Array:
        """1 in the auctions in which nobody later tops this seat's bid."""
        auction, buyers = self.auction, self.auction.buyers
        holds = np.ones(len(bids))
        for seat in range(self.seat + 1, len(self.bidders)):
            seen = draw.signals[seat] if seat < buyers else np.full(len(bids), auction.seller._value)
            still = np.flatnonzero(holds)
            theirs = self.bidders[seat].bids(
                seen[still], standing=bids[still], to_come=max(buyers - 1 - seat, 0)
            )
            holds[still] = theirs <= bids[still]
        return holds

    def _once_around(self) -> Formula:
        auction, market = self.auction, self.auction.market
        # A quarter of the draws, as every later bidder is asked again for every candidate bid.
        draw = market._given(self.seat, 0, self._shares[:, : PRIVATE_DRAWS // 4])
        size = draw.signals.shape[1]
        levels = _refined(
            np.union1d(self._signals(_OPEN_CANDIDATES // 2), np.linspace(0, self._signals(20)[-1], 40)),
            lambda bid: float(self._holds(draw, np.full(size, bid)).mean()),
        )
        bids, chances = just_above(levels[0]), levels[1]

        def best(value: Array, standing: Array) -> Array:
            least = just_above(standing)[:, None]
            options = np.maximum(bids, least)
            odds = np.where(bids > least, chances, np.interp(least, bids, chances))
            payoffs = odds * market._utility(self.seat, np.maximum(value[:, None] - options, 0))
            chosen = options[np.arange(len(value)), payoffs.argmax(axis=1)]
            return np.asarray(chosen * (chosen < value))

        def bid(value: Array, standing: Any = auction.reserve, to_come: int = 0) -> Array:
            value, standing = np.broadcast_arrays(value, standing)
            chosen, able = np.zeros(len(value)), np.flatnonzero(value > standing)
            for part in np.array_split(able, len(able) // 256 + 1):
                chosen[part] = best(value[part], standing[part])
            return chosen

        return Formula(bid, "the best bid above the standing one")

    def _once_around_by_cell(self) -> Formula:
        """With a common value the standing bid is news, so choose a bid for each signal and standing bid."""
        auction, market = self.auction, self.auction.market
        draw = market._draw(self.rng, PRIVATE_DRAWS)
        earlier = auction.collect(self.with_mine(PASS), draw.signals, self.rng)[: self.seat]
        standing = earlier.max(axis=0, initial=auction.reserve)
        signal, value = draw.signals[self.seat], draw.values[self.seat]
        # Cells and bids are measured from a first guess at the value, so that few of them are enough.
        line = np.polyfit(signal, value, 1)

        def features(signal: Array, standing: Array) -> tuple[Array, Array]:
            guess = np.polyval(line, signal)
            return np.asarray(guess), standing - guess

        guess, gap = features(signal, standing)
        cuts = [np.quantile(each, np.arange(1, n) / n) for each, n in zip((guess, gap), _CELLS, strict=True)]

        def cell(guess: Array, gap: Array) -> Any:
            return np.digitize(guess, cuts[0]) * _CELLS[1] + np.digitize(gap, cuts[1])

        spread = (value if market._private else value - guess).std()
        cells, steps = cell(guess, gap), np.linspace(-4, 2, _CELL_BIDS) * spread
        offsets = np.append(-np.inf, steps)
        payoffs = []
        for offset in offsets:
            bids = np.maximum(guess + offset, just_above(standing))
            payoffs.append(np.bincount(cells, self._holds(draw, bids) * (value - bids), np.prod(_CELLS)))
        best, pays = offsets[np.argmax(payoffs, axis=0)], np.max(payoffs, axis=0) > 0

        def bid(value: Array, standing: Any = auction.reserve, to_come: int = 0) -> Array:
            guess, gap = features(value, standing)
            here = cell(guess, gap)
            return np.asarray(np.maximum(guess + best[here], just_above(standing)) * pays[here])

        return Formula(bid, "the best bid for the signal and the standing bid")


def _levels(to_beat: Array) -> Array:
    """Some of the sorted bids to beat, and all the highest. The best bid just tops one of them."""
    size = len(to_beat)
    places = np.append(np.linspace(0, size - 1, _CANDIDATES).astype(int), np.arange(size - _HIGHEST, size))
    levels = np.unique(to_beat[places])
    return levels[np.isfinite(levels)]


def _refined(bids: Array, chance: Callable[[float], float]) -> tuple[Array, Array]:
    """The chance of each bid, with more bids where it jumps, as it does at a rival's fixed limit."""
    known = {bid: chance(float(just_above(bid))) for bid in bids.tolist()}
    for _ in range(_OPEN_CANDIDATES // 2):
        points = sorted(known)
        rises = np.abs(np.diff([known[point] for point in points])) * np.diff(points)
        if not rises.any():
            break
        middle = sum(points[int(rises.argmax()) :][:2]) / 2
        known[middle] = chance(float(just_above(middle)))
    return np.array(sorted(known)), np.array([known[point] for point in sorted(known)])
