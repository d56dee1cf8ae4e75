"""How a position should turn out: the artists' places, and everyone's final money."""

from typing import NamedTuple

import numpy as np

from modernart_widget.bots.expert.features import describe
from modernart_widget.bots.expert.networks import Networks, softmax
from modernart_widget.bots.expert.position import ME, SLOTS, TILE_BY_PLACE, UNRANKED, Array, Position

TYPICAL_LUCK = 20.0  # thousands
NO_LUCK = 2.0  # for a game that is over: not 0, so that a wider win still counts for more
_IS_RANKED = np.arange(UNRANKED + 1) < UNRANKED


class Outlook(NamedTuple):
    """The judge's verdict, in chances and money."""

    chances: Array  # (artist, place)
    pays: Array  # (artist): a painting's expected payout
    fortunes: Array  # (seat): expected final money, up to a constant
    windfall: Array  # (seat): the part of it that is owed to who the rivals are
    luck: Array  # (seat): the scale on which my lead over that seat may yet change
    rivals: Array  # (seat): whether a rival sits there

    def with_windfalls_alike(self, origin: Array) -> "Outlook":
        """For rows that differ only in who bought a lot.

        Whoever gets lots cheaply tends to sit at a timid table, and so has more to come. But buying
        does not make the table timid.
        """
        windfall = alike(self.windfall, origin)
        return self._replace(fortunes=self.fortunes - self.windfall + windfall, windfall=windfall)


def alike(values: Array, origin: Array) -> Array:
    """In each row, the mean of the rows with its origin. `origin` counts up from 0."""
    sizes = np.bincount(origin).reshape(-1, *[1] * (values.ndim - 1))
    mean: Array = np.add.reduceat(values, sizes.cumsum() - sizes.ravel(), dtype=float) / sizes
    return mean[origin].astype(np.float32)


def pay_by_place(columns: Array) -> Array:
    """(artist, place): what a painting pays."""
    pays: Array = TILE_BY_PLACE + columns[..., None] * _IS_RANKED
    return pays


def holdings(position: Position, pays: Array) -> Array:
    """(seat): money, plus paintings at their expected payout."""
    worth: Array = position.money + np.einsum("pas,pa->ps", position.galleries, pays)
    return worth


def foresee(networks: Networks, position: Position, features: tuple[Array, Array] | None = None) -> Outlook:
    verdict = networks.judge(*(features or describe(position)))
    chances = softmax(verdict.place_scores)
    pays = np.einsum("pak,pak->pa", chances, pay_by_place(position.columns))
    going_on = position.rounds_left[:, None] >= 0
    fortunes = holdings(position, pays) + verdict.to_come * going_on
    luck = np.where(going_on, TYPICAL_LUCK * np.exp(verdict.log_luck), NO_LUCK)
    rivals = position.present & (SLOTS != ME)
    return Outlook(chances, pays, fortunes, verdict.windfall * going_on, luck, rivals)
