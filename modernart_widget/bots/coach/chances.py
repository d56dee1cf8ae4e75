"""How the round should end: each artist's chance of each place, and what a lot may pay."""

from typing import NamedTuple

import numpy as np

from modernart_widget.bots.expert import Expert
from modernart_widget.bots.expert.networks import trained
from modernart_widget.bots.expert.outlook import foresee, pay_by_place
from modernart_widget.bots.expert.position import UNRANKED, Array
from modernart_widget.bots.expert.reading import position_of
from modernart_widget.engine.cards import Auction
from modernart_widget.engine.rules import STEP
from modernart_widget.engine.view import View

_MOST_BALANCING_PASSES, _BALANCED = 1_000, 1e-5


class Outcome(NamedTuple):
    """What the lot pays if its artist ends in this `place`, or with None unranked."""

    place: int | None
    pays: int
    percent: int


class Forecast(NamedTuple):
    """Both are (artist, place), and the last place is "unranked"."""

    chances: Array
    pays: Array  # for one painting

    @property
    def worth(self) -> Array:
        """(artist): what a painting pays on average."""
        worth: Array = (self.chances * self.pays).sum(1)
        return worth

    def payout(self, view: View) -> tuple[float, float]:
        """The mean and the standard deviation for the whole lot."""
        if not view.lot:
            return 0.0, 0.0
        column = view.lot[0]._column
        outcomes = len(view.lot) * self.pays[column]
        mean = float(self.chances[column] @ outcomes)
        return mean, float(np.sqrt(self.chances[column] @ (outcomes - mean) ** 2))

    def percents(self, column: int) -> list[int]:
        """An artist's chances, rounded so that they add up to 100."""
        exact = 100 * self.chances[column]
        whole = np.floor(exact).astype(int)
        whole[np.argsort(whole - exact)[: 100 - whole.sum()]] += 1
        return list(map(int, whole))

    def outcomes(self, view: View) -> tuple[Outcome, ...]:
        if not is_on_sale(view):
            return ()
        column = view.lot[0]._column
        return tuple(
            Outcome(None if place == UNRANKED else place + 1, len(view.lot) * int(pays), percent)
            for place, (pays, percent) in enumerate(
                zip(self.pays[column], self.percents(column), strict=True)
            )
        )


def is_on_sale(view: View) -> bool:
    return view.auction not in (None, Auction.DOUBLE)


def forecast(expert: Expert, view: View) -> Forecast:
    """With a lot on sale, the average over who may buy it."""
    position = position_of(view, expert._read(view))
    if is_on_sale(view):
        buyers = np.arange(len(view.players))
        position = position.take(np.zeros_like(buyers))
        position.sell(buyers, np.zeros_like(position.money))
    chances = foresee(trained(), position).chances.astype(float).mean(0)
    # The network judges each artist apart. But somebody comes first, and no place is given twice.
    may_stay_empty = np.arange(UNRANKED) >= max(int(np.count_nonzero(position.played[0])), 1)
    for _ in range(_MOST_BALANCING_PASSES):
        totals = chances[:, :UNRANKED].sum(0)
        excess = np.where(may_stay_empty, np.maximum(totals, 1), totals)
        if abs(excess - 1).max() < _BALANCED:
            break
        chances[:, :UNRANKED] /= excess
        chances /= chances.sum(1, keepdims=True)
    return Forecast(chances, STEP * pay_by_place(position.columns[0]).astype(float))


def about(amount: float) -> int:
    """To the nearest step."""
    return round(amount / STEP) * STEP
