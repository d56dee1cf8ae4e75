"""Looking ahead: deal the unseen cards at random, play the round out, and count how it ends.

The random numbers are drawn once. So the same position always gives the same answer, and all the choices
of a decision are tried on the same deals. In the arrays here, the last axis has the playouts.
"""

from functools import cache, lru_cache

import numpy as np

from modernart_widget.bots.expert.position import (
    COLUMNS,
    DOUBLE,
    ME,
    SLOTS,
    UNRANKED,
    Array,
    Position,
    one_hot,
    places,
)
from modernart_widget.bots.expert.yardsticks import AFTER, ALL_COUNTS, count_code
from modernart_widget.engine.cards import CARDS
from modernart_widget.engine.rules import CARDS_TO_END_ROUND as FIFTH

PLAYOUTS = 96
_STRAGGLERS = 0.05  # when only this share of them is still going, those are ranked as they stand

# A seat scores a play by its gallery's lead, by this share of what it sells, and by whim.
_SALE = 0.6
_WHIM = 0.2  # of what a painting typically pays
_TYPICAL_TILE = 20.0

_ARTISTS = len(COLUMNS)
_CARDS_IN_A_PLAY = np.array([1, 2], np.float32)  # a single, or a double with its partner
_MOST_TURNS = len(SLOTS) * _ARTISTS * FIFTH  # counting those of empty hands
_rng = np.random.default_rng(0)
_SHUFFLES = _rng.random((PLAYOUTS, len(CARDS))).argsort(1)
_WHIMS = _rng.standard_normal((_MOST_TURNS, _ARTISTS, 1, PLAYOUTS), np.float32)
_BUYERS = _rng.random((_MOST_TURNS, PLAYOUTS))  # any seat is as likely to buy a lot as any other


def play_out(position: Position) -> Array:
    """(artist, place): how often it ended there. The rows are the choices of one decision.

    The answer for a row whose round is settled means nothing, and does no harm: nobody owns a painting.
    """
    first = int(position.played.any(1).argmax())
    seats, columns = int(position.seats[first]), position.columns[first]
    whim, (pays, sales) = _WHIM * (_TYPICAL_TILE + columns.mean()), _scores(tuple(columns.tolist()))
    held, doubles = _deal(position)
    played, galleries = (
        _for_each_playout(position.played),
        _for_each_playout(position.galleries.swapaxes(1, 2)),
    )

    sold = _for_each_playout(one_hot(position.lot_artist, _ARTISTS) * position.lot_size[:, None])
    wants_partner = sold * (position.lot_format == DOUBLE)[:, None] * (held - doubles)[ME + 1 :].any(0)
    played += wants_partner
    sold += wants_partner
    cards_left = played.sum(0) + held.sum((0, 1))
    seat = int(position.turn[first]) - int(position.lot_size[first] == 0)
    for buyer, whims in zip(_buyers(seats), _WHIMS, strict=True):
        galleries += buyer * sold
        going_on = (played.max(0) < FIFTH) & (cards_left > played.sum(0))
        if np.count_nonzero(going_on) <= _STRAGGLERS * going_on.size:
            break
        seat = (seat + 1) % seats
        edge = (seats * galleries[seat] - galleries.sum(0)) / (seats - 1)
        code = count_code((played * going_on).T).T
        merits = np.einsum("rpkca,arp->kcrp", pays.take(code, axis=0), edge, order="C")
        merits += sales.take(code, axis=-1) + whim * whims
        hand = held[seat] * going_on
        can = np.array([hand > 0, (hand > 1) & (doubles[seat] > 0)])
        single, pair = can & (merits == np.where(can, merits, -np.inf).max((0, 1)))
        sold = np.maximum(single, np.float32(2) * pair)
        held[seat] -= sold
        doubles[seat] -= pair
        played += sold

    endings = one_hot(places(played.reshape(_ARTISTS, -1).T), UNRANKED + 1)
    ended: Array = endings.reshape(len(position), PLAYOUTS, _ARTISTS, -1).mean(1, dtype=np.float32)
    return ended


def _for_each_playout(values: Array) -> Array:
    """From (row, …) to (…, row, playout)."""
    return np.moveaxis(values, 0, -1)[..., None].repeat(PLAYOUTS, -1).astype(np.float32)


@lru_cache(maxsize=4)
def _scores(columns: tuple[float, ...]) -> tuple[Array, Array]:
    """(counts, single or pair, artist played, artist): what a painting then pays.

    And (single or pair, artist played, counts): the score of the sale.
    """
    pays = AFTER[..., 1, :] + AFTER[..., 0, :] * np.array(columns, np.float32)
    is_sold = ALL_COUNTS[..., None] + _CARDS_IN_A_PLAY < FIFTH
    sales = _SALE * _CARDS_IN_A_PLAY * is_sold * np.einsum("naka->nak", pays)
    return pays.swapaxes(1, 2).copy(), sales.T.copy()


@cache
def _buyers(seats: int) -> Array:
    """(turn, seat): 1 for the buyer."""
    chosen = one_hot((_BUYERS * seats).astype(np.intp), len(SLOTS))
    return chosen.swapaxes(1, 2)[:, :, None, None].astype(np.float32, order="C")


def _deal(position: Position) -> tuple[Array, Array]:
    """All cards and the doubles among them, each (seat, artist): my own, and a guess at the others'."""
    unseen = np.concatenate([position.unseen[0] - position.unseen_doubles[0], position.unseen_doubles[0]])
    pile = np.arange(len(unseen)).repeat(unseen.astype(np.intp))
    takers = SLOTS.repeat((position.hand_sizes[0] * (SLOTS != ME)).astype(np.intp))
    cards = pile[_SHUFFLES[len(pile) > _SHUFFLES].reshape(PLAYOUTS, -1)[:, : len(takers)]]
    shape = (len(SLOTS), len(unseen), 1, PLAYOUTS)
    cells = np.ravel_multi_index((takers, cards, 0, np.arange(PLAYOUTS)[:, None]), shape)
    hands = np.bincount(cells.ravel(), minlength=np.prod(shape)).reshape(shape).astype(np.float32)
    singles, doubles = np.split(hands.repeat(len(position), 2), 2, axis=1)
    held = singles + doubles
    held[ME], doubles[ME] = position.hand.sum(2).T[..., None], position.hand[..., DOUBLE].T[..., None]
    return held, doubles
