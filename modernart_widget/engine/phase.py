"""A phase is one question put to some seats. It is never changed: a move gives the next one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from modernart_widget.engine.cards import Auction, Card
from modernart_widget.engine.moves import Move
from modernart_widget.engine.rules import FEWEST_SEATS, MOST_SEATS

Hand = tuple[Card, ...]
Seats = tuple[int, ...]

# CLOCKWISE[seats][seat]: everyone from that seat's left round to the seat itself.
CLOCKWISE: dict[int, tuple[Seats, ...]] = {
    seats: tuple(tuple((seat + step) % seats for step in range(1, seats + 1)) for seat in range(seats))
    for seats in range(FEWEST_SEATS, MOST_SEATS + 1)
}
EVERYONE_ELSE = {seats: tuple(order[:-1] for order in orders) for seats, orders in CLOCKWISE.items()}


@dataclass(slots=True)
class Lot:
    """The card or two on sale, and who sells them."""

    cards: tuple[Card, ...]
    auction: Auction  # the type in force
    auctioneer: int
    opener: int  # who offered the first card; not the auctioneer if somebody else added the second
    clockwise: Seats  # from the auctioneer's left; the auctioneer is last


@dataclass(slots=True)
class Hammer:
    """How an auction ended."""

    lot: Lot
    buyer: int
    price: int


class Phase:
    """Who may move, and how. A phase holds only what is public, so that views can share it."""

    __slots__ = ()

    decision: ClassVar[str | None] = None
    expected: ClassVar[str] = ""  # the moves that answer, for a message

    # What a phase does not set reads as "there is none".
    to_act: Seats = ()
    to_come: Seats = ()  # who is asked after them, where there is an order
    lot: Lot | None = None
    high_bid: int = 0
    high_bidder: int | None = None
    price: int | None = None

    def legal_moves(self, hand: Hand, money: int) -> Sequence[Move]:
        """What a seat in `to_act` with this hand and money may do."""
        return ()


def without(seats: Seats, seat: int) -> Seats:
    if seats[0] == seat:
        return seats[1:]
    place = seats.index(seat)
    return seats[:place] + seats[place + 1 :]
