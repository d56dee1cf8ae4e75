"""What happens in public. `game.events` and `view.events` are tuples of these."""

from collections.abc import Mapping
from dataclasses import dataclass

from modernart_widget.engine.cards import Artist, Auction, Card
from modernart_widget.engine.moves import Move

__all__ = [
    "Event",
    "FistClosed",
    "FistsOpened",
    "Moved",
    "Paid",
    "Revealed",
    "RoundStarted",
    "Settled",
    "Sold",
]


@dataclass(frozen=True, slots=True)
class Event:
    """The base of all events."""


@dataclass(frozen=True, slots=True)
class RoundStarted(Event):
    """The cards are dealt, and round 1, 2, 3 or 4 begins."""

    round: int


@dataclass(frozen=True, slots=True)
class Moved(Event):
    """A seat made a move that everyone saw."""

    seat: int
    move: Move


@dataclass(frozen=True, slots=True)
class FistClosed(Event):
    """A seat made a sealed bid, or passed in secret."""

    seat: int


@dataclass(frozen=True, slots=True)
class FistsOpened(Event):
    """The sealed bids, by seat. An empty fist is 0."""

    bids: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Revealed(Event):
    """A seat turned up a card of the mystery hand."""

    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class Sold(Event):
    """A lot went to a gallery. `auction` is the type that sold it: "double" for a lone, free double."""

    lot: tuple[Card, ...]
    auction: Auction
    auctioneer: int
    buyer: int
    price: int


@dataclass(frozen=True, slots=True)
class Paid(Event):
    """Money changed hands; None is the bank. Nothing is ever paid in an amount of 0."""

    payer: int | None
    payee: int | None
    amount: int


@dataclass(frozen=True, slots=True)
class Settled(Event):
    """A round ended. The bank's payments for the paintings follow."""

    round: int
    played: Mapping[Artist, int]
    tiles: Mapping[Artist, int]
