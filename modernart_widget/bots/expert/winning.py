"""From expected fortunes to my odds of winning, by going through the sixty ways that the round can end.

Only first place counts. So a player who is level or behind gains from a gamble at fair odds, such as a
second painting by the same artist, and one who is well ahead gains from safety.
"""

from itertools import permutations
from typing import NamedTuple

import numpy as np

from modernart_widget.bots.expert.outlook import NO_LUCK, Outlook, alike
from modernart_widget.bots.expert.position import (
    COLUMNS,
    ME,
    TILE_BY_PLACE,
    UNRANKED,
    Array,
    Position,
    one_hot,
)

# (artist, ending): the place
_ENDINGS = np.array(
    [
        [top.index(artist) if artist in top else UNRANKED for top in permutations(COLUMNS, UNRANKED)]
        for artist in COLUMNS
    ]
)
_HAS_PLACE = (
    one_hot(_ENDINGS, UNRANKED + 1).transpose(0, 2, 1).reshape(-1, _ENDINGS.shape[1]).astype(np.float32)
)
_PAYS = np.concatenate([TILE_BY_PLACE[_ENDINGS], _ENDINGS < UNRANKED], dtype=np.float32)

# An ending's chance is the product of its five places' chances, to this power: each place is told twice,
# by the artist who takes it and by those who do not.
_OVERLAP = 0.7
_VARIANCE_OF_LUCK = np.pi**2 / 3  # of a logistic distribution with a scale of 1
_LEAST_LUCK_LEFT = 0.4  # as a share of all luck
_LEAST_PULL = 0.3  # of money on my odds, against what it would be with nothing in the galleries
_TRACE = 1e-6


class Temper(NamedTuple):
    """How to treat risk. With both at 0, a lead is expected money.

    boldness: the share of an ending's swing that counts. All of it would be right if no gamble could be
        taken up or laid off later.
    trust: in the judge, when it says that one card leaves more to luck than another.
    """

    boldness: float
    trust: float

    def for_bids(self) -> "Temper":
        """Whoever buys, the same cards are still to be played."""
        return self._replace(trust=0)


TO_WIN, IN_MONEY = Temper(0.6, 0.5), Temper(0, 0)


class Standing(NamedTuple):
    """How a position compares with the others of the same decision."""

    lead: Array  # the log of my odds of winning, scaled so that a difference reads as thousands
    threats: Array  # (seat): each rival's part in what keeps me from winning
    scale: "Scale"


class Scale(NamedTuple):
    """What makes the leads of one decision comparable."""

    luck: Array  # still to come, beyond the ranking's effect on today's galleries
    unit: Array  # the money that is worth 1 in the log of my odds

    def take(self, rows: Array) -> "Scale":
        return Scale(self.luck[rows], self.unit[rows])


def stand(
    position: Position, outlook: Outlook, origin: Array, temper: Temper, scale: Scale | None = None
) -> Standing:
    """Rows with the same `origin` belong to one decision."""
    boldness, trust = temper
    log_chances, swings = _endings(position, outlook)
    own_luck = _luck_left(outlook, np.exp(log_chances), swings)
    usual = scale.luck if scale else alike(own_luck, origin)
    luck = own_luck**trust * usual ** (1 - trust)
    if trust:
        luck[position.rounds_left < 0] = NO_LUCK

    behind = outlook.fortunes - outlook.fortunes[:, ME, None]
    behind = (np.where(outlook.rivals, behind, -np.inf)[..., None] + boldness * swings) / luck[:, None, None]
    against = _log_sum(behind, axis=1)  # (ending): the log of the odds against me
    log_win = -np.logaddexp(0, against)
    wins, losses = log_chances + log_win, log_chances + log_win + against
    win, loss = _log_sum(wins, axis=1), _log_sum(losses, axis=1)

    # Money counts in the endings that leave the game close.
    pull = np.exp(losses + log_win - (win + loss)[:, None]) + _TRACE
    threats = np.einsum("pse,pe->ps", np.exp(behind - against[:, None]), pull) / pull.sum(1, keepdims=True)
    scale = scale or Scale(usual, usual / np.maximum(alike(pull.sum(1), origin), _LEAST_PULL))
    return Standing((win - loss) * scale.unit, threats, scale)


def _endings(position: Position, outlook: Outlook) -> tuple[Array, Array]:
    """(ending): the log of its chance. (seat, ending): how far it moves that seat ahead of me."""
    scores = _OVERLAP * np.log(outlook.chances.reshape(len(position), -1) + _TRACE) @ _HAS_PLACE
    log_chances = scores - _log_sum(scores, axis=1)[:, None]
    edges = (position.galleries - position.galleries[..., ME, None]).transpose(0, 2, 1)
    stakes = np.concatenate([edges, edges * position.columns[:, None]], axis=2)
    gains = (stakes.reshape(-1, len(_PAYS)) @ _PAYS).reshape(*edges.shape[:2], -1)
    return log_chances, gains - np.einsum("pse,pe->ps", gains, np.exp(log_chances))[..., None]


def _luck_left(outlook: Outlook, chances: Array, swings: Array) -> Array:
    """The judge's luck, less the part that the endings spell out."""
    spelt_out = np.einsum("pse,pse,pe->ps", swings, swings, chances) / _VARIANCE_OF_LUCK
    left = np.maximum(outlook.luck**2 - spelt_out, (_LEAST_LUCK_LEFT * outlook.luck) ** 2)
    luck: Array = np.sqrt((left * outlook.rivals).sum(1) / outlook.rivals.sum(1), dtype=np.float32)
    return luck


def _log_sum(logs: Array, axis: int) -> Array:
    most = logs.max(axis, keepdims=True)
    total: Array = np.log(np.exp(logs - most).sum(axis)) + most.squeeze(axis)
    return total
