"""Which card to play: try each, and judge the position that follows."""

from typing import NamedTuple

import numpy as np

from modernart_widget.bots.expert.networks import Networks
from modernart_widget.bots.expert.outlook import foresee
from modernart_widget.bots.expert.position import COLUMNS, DOUBLE, ME, Array, Position
from modernart_widget.bots.expert.winning import Standing, Temper, stand
from modernart_widget.engine.rules import CARDS_TO_END_ROUND

NO_CARD = -1


class CardChoices(NamedTuple):
    """A row for each choice, in the order of the positions that they belong to."""

    origin: Array  # the position's row
    artist: Array
    form: Array  # of the card to play now, or NO_CARD
    after: Position


def offers(position: Position) -> CardChoices:
    """Every kind of card in hand. A double counts once alone, and once with each kind of partner."""
    held = position.hand > 0
    ends_round = (position.played == CARDS_TO_END_ROUND - 1) | (position.hand_sizes.sum(1) == 1)[:, None]
    pairs = held[..., :DOUBLE] & (held[..., DOUBLE] & ~ends_round)[..., None]
    origin, artist, option = np.nonzero(np.concatenate([held, pairs], axis=2))
    form, after = np.minimum(option, DOUBLE), position.take(origin)
    after.play(np.arange(len(after)), artist, form)
    paired = np.flatnonzero(option > DOUBLE)
    after.play(paired, artist[paired], option[paired] - DOUBLE - 1)
    return CardChoices(origin, artist, form, _settled(after))


def second_cards(position: Position) -> CardChoices:
    """Every kind of card that fits the double on the easel, and no card at all."""
    fits = position.hand[np.arange(len(position)), position.lot_artist] > 0
    fits[:, DOUBLE] = True  # a double never fits, so its place stands for declining
    origin, option = np.nonzero(fits)
    after, added = position.take(origin), np.flatnonzero(option != DOUBLE)
    artist = after.lot_artist.copy()
    after.play(added, artist[added], option[added])
    return CardChoices(origin, artist, np.where(option == DOUBLE, NO_CARD, option), _settled(after))


def mystery_cards(position: Position) -> Position:
    """For one position: the position after the mystery hand shows each artist, then after a pass."""
    after = position.take(np.zeros(len(COLUMNS) + 1, np.intp))
    after.played[COLUMNS, COLUMNS] += 1
    after.unseen[COLUMNS, COLUMNS] = np.maximum(after.unseen[COLUMNS, COLUMNS] - 1, 0)
    after.turn[after.round_is_over()] = ME
    return _settled(after)


def _settled(position: Position) -> Position:
    position.settle(np.flatnonzero(position.round_is_over()))
    return position


def weigh(networks: Networks, after: Position, origin: Array, temper: Temper) -> Standing:
    """How I stand after each choice."""
    return stand(after, foresee(networks, after), origin, temper)
