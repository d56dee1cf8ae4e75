"""How high the others will go for the lot."""

from typing import NamedTuple

import numpy as np

from modernart_widget.bots.expert import memory
from modernart_widget.bots.expert.features import HAND, PAINTING, side_by_side
from modernart_widget.bots.expert.networks import Networks, softmax
from modernart_widget.bots.expert.position import (
    DOUBLE,
    FIXED_PRICE,
    FORMATS,
    ME,
    ONCE_AROUND,
    SLOTS,
    Array,
    Position,
    one_hot,
)
from modernart_widget.bots.expert.stakes import Stakes
from modernart_widget.bots.expert.yardsticks import ESTIMATE, worth_after_one_more
from modernart_widget.engine.rules import ROUNDS

NARROWEST = 0.15  # thousands: no bump is sharper, since bids are whole thousands
_LEAST_SCALE = 4.0
_WILDEST = 4.0  # no feature says that a limit is more than this many times the lot's scale
_FARTHEST = 30.0  # widths from a bump's centre; beyond this exp() may overflow


class Question(NamedTuple):
    """What the forecaster is told."""

    seats: Array  # (seat, feature)
    lot: Array  # (feature)
    asked: Array  # (seat): the rivals who can still take the lot from me
    scale: Array  # the unit of the answer, in thousands
    richest: Array  # the most that any of them can pay


class Competition(NamedTuple):
    """The highest limit among the rivals who can still take the lot from me."""

    mix: Array  # (bump)
    centres: Array  # (bump)
    widths: Array  # (bump)
    richest: Array
    gap: Array  # down to the next highest limit
    holder: Array  # (seat): the chance that it is theirs

    def above(self, prices: Array) -> Array:
        """(price): the chance that it is more than each price."""
        chance = np.zeros(prices.shape, np.float32)
        for bump in range(self.mix.shape[1]):
            distance = (prices + 0.5 - self.centres[:, bump, None]) / self.widths[:, bump, None]
            chance += self.mix[:, bump, None] / (1 + np.exp(np.minimum(distance, _FARTHEST)))
        return np.where(prices < 0, 1, chance * (prices < self.richest[:, None]))


def still_to_speak(position: Position) -> Array:
    """(seat): all my rivals, or only those after me where another's lot goes round once."""
    seller, form = position.turn[:, None], position.lot_format[:, None]
    after_me = np.where(position.classic[:, None] > 0, seller >= SLOTS, seller <= SLOTS)
    in_turn = np.where(form == ONCE_AROUND, after_me, (form != FIXED_PRICE) | (seller > SLOTS))
    asked: Array = (in_turn | (seller == ME)) & position.present & (SLOTS != ME)
    return asked


def ask_about(position: Position, remembered: Array, stakes: Stakes) -> Question:
    rows, asked = np.arange(len(position)), still_to_speak(position)
    scale = (stakes.payout + stakes.worth.mean(1)) / 2 + _LEAST_SCALE
    worth = stakes.worth / scale[:, None]
    general = memory.in_general(remembered)
    here = memory.in_role(remembered, memory.roles_in(position.lot_format, position.turn), general)
    cash = np.minimum(position.money / scale[:, None], _WILDEST)
    artist = position.lot_artist
    owned = position.galleries[rows, artist]
    one_more = worth_after_one_more(position.played, position.columns, artist)
    gain = 2 * (one_more * position.lot_size - stakes.worth[:, ESTIMATE]) / scale
    seats = {
        "usual limit": np.minimum(general.share * worth[:, None], cash[..., None]),
        "limit in this role": np.minimum(here.share * worth[:, None], cash[..., None]),
        "usual share": general.share,
        "share in this role": here.share,
        "usual doubt": np.log(general.doubt + 0.02) / 2 + 1,
        "doubt in this role": np.log(here.doubt + 0.02) / 2 + 1,
        "how well known": general.known,
        "how well known in this role": here.known,
        "cash": cash / 2,
        "short of cash": np.maximum(1.5 - cash, 0),
        "is selling": one_hot(position.turn, len(SLOTS)),
        "owns the artist": owned,
        "hand size": position.hand_sizes / HAND,
        "my break-even against them": np.clip(stakes.break_even() / scale[:, None], 0, 2),
        "what it would do for them": np.clip(stakes.gains / scale[:, None], 0, 2),
        "their part in the threat": stakes.threats,
    }
    lot = {
        "format": one_hot(position.lot_format, DOUBLE),
        "I am selling": position.turn == ME,
        "size": position.lot_size - 1,
        "scale": np.log(scale / PAINTING),
        "yardsticks": worth,
        "payout": stakes.payout / scale,
        "spread": stakes.spread / scale,
        "earlier tiles": position.columns[rows, artist] * position.lot_size / scale,
        "its cards played": position.played[rows, artist] / 2,
        "its cards in my hand": position.hand[rows, artist].sum(1) / 2,
        "all cards played": position.played.sum(1) / HAND,
        "cards in all hands": position.hand_sizes.sum(1) / (3 * HAND),
        "rounds left": one_hot(position.rounds_left, ROUNDS),
        "players": position.seats - 4,
        "rivals to speak": asked.sum(1) / 2,
        "gain from one more card": gain,
        "hardly any cards left": np.maximum(1 - position.hand_sizes.sum(1) / HAND, 0),
        "the only format": one_hot(position.only_format, len(FORMATS)),
    }
    richest = (position.money * asked).max(1)
    return Question(side_by_side(seats, 2), side_by_side(lot, 1), asked.astype(np.float32), scale, richest)


def size_up(networks: Networks, question: Question) -> Competition:
    forecast = networks.forecast(question.seats, question.lot, question.asked)
    scale = question.scale[:, None]
    return Competition(
        softmax(forecast.mix_scores),
        forecast.centres * scale,
        np.exp(np.minimum(forecast.log_widths, _WILDEST)) * scale + NARROWEST,
        question.richest,
        np.maximum(forecast.gap * question.scale, 1),
        softmax(forecast.seat_scores),
    )
