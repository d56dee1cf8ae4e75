"""The phases between two auctions."""

from collections.abc import Sequence
from dataclasses import dataclass

from modernart_widget.engine.moves import OFFERS, PASS, REVEAL, Move
from modernart_widget.engine.phase import Hand, Phase, Seats


@dataclass(slots=True)
class Turn(Phase):
    """The player on turn offers a card."""

    decision = "offer"
    expected = "Offer(card)"

    to_act: Seats

    def legal_moves(self, hand: Hand, money: int) -> Sequence[Move]:
        return tuple([OFFERS[card._index] for card in hand])


@dataclass(slots=True)
class Mystery(Phase):
    """After a lot, its auctioneer may turn up the oldest card of the mystery hand."""

    decision = "reveal"
    expected = "Reveal() or Pass()"

    to_act: Seats

    def legal_moves(self, hand: Hand, money: int) -> Sequence[Move]:
        return PASS, REVEAL


@dataclass(slots=True)
class Over(Phase):
    """Nobody may move."""
