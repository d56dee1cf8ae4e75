"""The search for sales one after another. It finds a bid for each value and sale, and reads no prices."""

import numpy as np

from modernart_widget._numbers import count
from modernart_widget.lab._numbers import MOST_MONEY, Array, Mask, Places
from modernart_widget.lab.formats.outcomes import Series
from modernart_widget.lab.formats.several import SequentialAuction
from modernart_widget.lab.markets import Draw
from modernart_widget.lab.replies.base import Search
from modernart_widget.lab.strategies import Formula

_POINTS = 60
_DRAWS = 2**14
_SWEEPS = 3


class SequentialSearch(Search):
    """Amounts are multiplied by the market's sign, so that higher is better in procurement too."""

    def candidates(self) -> list[Formula]:
        market, signals = self.auction.market, self._signals(_POINTS)
        bids, rivals = [], None
        for signal in signals:
            if rivals is None or not self._independent:
                draw = market._given(self.seat, signal, self._shares[:, :_DRAWS])
                rivals = self._to_beat(draw)
            values = np.full(rivals[0].shape[1], signal) if self._independent else draw.values[self.seat]
            bids.append(self._best(market._sign * values, *rivals))
        curves = [self._through(signals, own) for own in np.transpose(bids)]

        def bid(value: Array, sale: int = 1) -> Array:
            return np.asarray(curves[count("sale", sale, 1, len(curves)) - 1](value))

        return [Formula(bid, "the best reply found")]

    def _to_beat(self, draw: Draw) -> tuple[Array, Places]:
        """By sale: the best rival's bid while this seat has not won, and the auctions in order of it."""
        auction, sign = self.auction, self.auction.market._sign
        passes = Formula(lambda value: np.full_like(value, auction.no_bid), "pass")
        outcome = auction.play(self.with_mine(passes), draw.signals, self.rng)
        assert isinstance(outcome, Series)
        floor = max(sign * auction.worst_bid, -MOST_MONEY)
        to_beat = np.array([(sign * sale.bids).max(axis=0, initial=floor) for sale in outcome.sales])
        return to_beat, to_beat.argsort(axis=1)

    def _best(self, values: Array, to_beat: Array, orders: Places) -> Array:
        """Go back from the last sale, and choose each bid given all the others. Then do it again."""
        auction, utility = self.auction, self.auction.market._utility
        assert isinstance(auction, SequentialAuction)
        limits = np.full(len(to_beat), -np.inf)
        for _ in range(_SWEEPS):
            wins = to_beat <= limits[:, None]
            waiting: Mask = np.cumsum(wins, axis=0) - wins == 0
            later = np.zeros(len(values))
            for sale in reversed(range(len(to_beat))):
                order = orders[sale][waiting[sale][orders[sale]]]
                levels, won = to_beat[sale][order], np.arange(1, len(order) + 1)
                if auction.each.pays_second_bid:
                    gains = utility(self.seat, values[order] - levels).cumsum()
                else:
                    gains = won * utility(self.seat, values[order].cumsum() / won - levels)
                gains -= later[order].cumsum()
                gains[:-1][levels[:-1] == levels[1:]] = -np.inf  # a bid beats all of these or none
                limits[sale] = levels[gains.argmax()] if gains.max(initial=0) > 0 else -np.inf
                now = to_beat[sale] <= limits[sale]
                price = to_beat[sale][now] if auction.each.pays_second_bid else limits[sale]
                later[now] = utility(self.seat, values[now] - price)
        made = np.isfinite(limits)
        return np.where(made, self._beating(auction.market._sign * np.where(made, limits, 0)), auction.no_bid)
