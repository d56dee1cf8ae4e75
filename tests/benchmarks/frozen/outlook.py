"""How a position should turn out: the artists' places, everyone's final money, and my chance to win."""

from typing import NamedTuple

import numpy as np

from tests.benchmarks.frozen.features import describe
from tests.benchmarks.frozen.networks import Networks, softmax
from tests.benchmarks.frozen.position import ME, SLOTS, TILE_BY_PLACE, UNRANKED, Array, Position

TYPICAL_LUCK = 20.0  # thousands
NO_LUCK = 2.0  # for a game that is over: not 0, so that a wider win still counts for more
# How far to trust the judge when it says that one choice leaves more to luck than another.
RISK_SENSE = 0.5
_IS_RANKED = np.arange(UNRANKED + 1) < UNRANKED


class Outlook(NamedTuple):
    """The judge's verdict, in chances and money."""

    chances: Array  # (artist, place)
    pays: Array  # (artist): a painting's expected payout
    fortunes: Array  # (seat): expected final money, up to a constant
    luck: Array  # (seat): the scale on which my lead over that seat may yet change
    rivals: Array  # (seat): whether a rival sits there
    over: Array  # whether the game is

    def win_odds(self, luck: Array) -> tuple[Array, Array]:
        """The log of my odds of winning, and (seat): each rival's part in the threat."""
        behind = np.where(self.rivals, (self.fortunes - self.fortunes[:, ME, None]) / luck, -np.inf)
        worst = behind.max(1, keepdims=True)
        threats = np.exp(behind - worst)
        total = threats.sum(1, keepdims=True)
        return -(worst + np.log(total))[:, 0], threats / total

    def mean_luck(self) -> Array:
        mean: Array = (self.luck * self.rivals).sum(1) / self.rivals.sum(1)
        return mean

    def usual_luck(self, origin: Array) -> Array:
        """The mean luck of all rows with the same origin: one yardstick for the choices of one decision."""
        usual: Array = (np.bincount(origin, self.mean_luck()) / np.bincount(origin))[origin]
        return usual.astype(np.float32)

    def leads(self, usual: Array, risk_sense: float = RISK_SENSE) -> Array:
        """My odds of winning, scaled so that a difference between two choices reads as thousands."""
        luck = self.luck**risk_sense * usual[:, None] ** (1 - risk_sense)
        if risk_sense:
            luck[self.over] = NO_LUCK
        scaled: Array = self.win_odds(luck)[0] * usual
        return scaled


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
    return Outlook(chances, pays, fortunes, luck, position.present & (SLOTS != ME), ~going_on[:, 0])
