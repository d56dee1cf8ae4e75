"""A game as one seat sees it, in arrays, so that many possible futures can be judged at once.

Every array has a row for each position. Money is in thousands. Seats are counted clockwise from the
seat that looks, which is seat 0, and padded to five with zeros.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from modernart_widget.engine.cards import ARTISTS, Auction
from modernart_widget.engine.rules import CARDS_TO_END_ROUND, MOST_SEATS, STEP, TILES

Array = NDArray[Any]

ME = 0
SLOTS = np.arange(MOST_SEATS)
COLUMNS = np.arange(len(ARTISTS))
FORMATS = tuple(Auction)
OPEN, ONCE_AROUND, SEALED, FIXED_PRICE, DOUBLE = range(len(FORMATS))
UNRANKED = len(TILES)
TILE_BY_PLACE = np.array([*TILES, 0], np.float32) / STEP


@dataclass(slots=True)
class Position:
    """What is known. The comments give the axes after the first."""

    seats: Array
    classic: Array  # 1 if once-around auctions run clockwise
    only_format: Array  # the one that sells every lot, else DOUBLE
    rounds_left: Array  # after this one; -1 when the game is over
    dealing: Array  # the cards that each seat is about to take, just after a settlement
    deals: Array  # (round to come): the cards that each seat will take then
    played: Array  # (artist)
    columns: Array  # (artist): the tiles of earlier rounds
    hand: Array  # (artist, format)
    unseen: Array  # (artist)
    unseen_doubles: Array  # (artist)
    galleries: Array  # (artist, seat)
    hand_sizes: Array  # (seat)
    money: Array  # (seat)
    habits: Array  # (seat, habit): see memory.habits
    turn: Array  # the auctioneer; with no lot, whoever offers next
    lot_artist: Array
    lot_format: Array
    lot_size: Array  # 0 with no lot

    def __len__(self) -> int:
        return len(self.seats)

    def take(self, rows: Array) -> "Position":
        """A copy of some rows, which may repeat."""
        return Position(*[getattr(self, name).take(rows, axis=0) for name in self.__slots__])

    @property
    def present(self) -> Array:
        """(seat): whether anyone sits there."""
        return self.seats[:, None] > SLOTS

    def play(self, rows: Array, artist: Array, form: Array) -> None:
        """In these rows, put one of my cards on the easel."""
        self.hand[rows, artist, form] -= 1
        self.hand_sizes[rows, ME] -= 1
        self.played[rows, artist] += 1
        self.turn[rows] = ME
        self.lot_artist[rows], self.lot_format[rows] = artist, form
        self.lot_size[rows] += 1

    def sell(self, buyer: Array, payments: Array) -> None:
        """In every row, hang the lot in the buyer's gallery, move the money, and pass the turn on."""
        self.galleries[np.arange(len(self)), self.lot_artist, buyer] += self.lot_size
        self.money += payments
        self.lot_size[:] = 0
        self.turn = next_seat(self.turn, self.seats, self.hand_sizes)

    def round_is_over(self) -> Array:
        over: Array = (self.played.max(1) >= CARDS_TO_END_ROUND) | (self.hand_sizes.sum(1) == 0)
        return over

    def settle(self, rows: Array) -> None:
        """In these rows, pay for the paintings and stop just short of the next deal."""
        if not len(rows):
            return
        tiles = TILE_BY_PLACE[places(self.played[rows])]
        self.columns[rows] += tiles
        pays = self.columns[rows] * (tiles > 0)
        self.money[rows] += (self.galleries[rows] * pays[:, :, None]).sum(1)
        self.galleries[rows] = self.played[rows] = self.lot_size[rows] = 0
        self.dealing[rows] = self.deals[rows, 0]
        self.deals[rows, :-1] = self.deals[rows, 1:]
        self.deals[rows, -1] = 0
        cards = self.hand_sizes[rows] + self.dealing[rows, None]
        self.turn[rows] = next_seat(self.turn[rows], self.seats[rows], cards)
        self.rounds_left[rows] = np.where(cards.any(1), self.rounds_left[rows] - 1, -1)


def places(played: Array) -> Array:
    """(artist): 0 for first, 1, 2, or UNRANKED. A tie goes to the left."""
    strength = played * len(COLUMNS) - COLUMNS
    ahead = (strength[:, None, :] > strength[:, :, None]).sum(2)
    return np.where(played > 0, np.minimum(ahead, UNRANKED), UNRANKED)


def next_seat(seat: Array, seats: Array, cards: Array) -> Array:
    """The nearest seat to the left that holds a card."""
    clockwise = (seat[:, None] + 1 + SLOTS) % seats[:, None]
    rows = np.arange(len(seat))
    nearest: Array = clockwise[rows, (cards[rows[:, None], clockwise] > 0).argmax(1)]
    return nearest


def one_hot(values: Array, count: int) -> Array:
    marks: Array = values[..., None] == np.arange(count)
    return marks
