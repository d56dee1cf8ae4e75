"""The four manners. Each tilts what a player of any level would do."""

from collections import Counter
from dataclasses import dataclass

from modernart_widget.engine.cards import Artist, Card
from modernart_widget.engine.events import Moved, RoundStarted
from modernart_widget.engine.moves import CardMove
from modernart_widget.engine.rules import CARDS_TO_END_ROUND
from modernart_widget.engine.scoring import payouts
from modernart_widget.engine.view import View

_FAR_BEHIND = 25_000  # in the first round, and as much again with each one after


@dataclass(frozen=True, slots=True)
class Style:
    """How a bot departs from its own best judgement."""

    keenness: float = 1.0  # multiplies what it will pay
    markup: float = 1.0  # multiplies what it asks
    loyalty: float = 0.0  # pays this share more for its favourite
    daring: float = 0.0  # pays this share more when far behind
    favouritism: int = 0  # the money that it would give up to play its favourite
    haste: int = 0  # the money that it would give up to end a round; a quarter to bring the end near

    def on_lot(self, view: View) -> float:
        """What to multiply a limit by."""
        factor = self.keenness
        if self.loyalty and view.artist is favourite(view):
            factor += self.loyalty
        if self.daring:
            factor += self.daring * arrears(view)
        return factor

    def on_card(self, view: View, card: Card) -> float:
        """What to add to the worth of playing a card."""
        bonus = self.favouritism if self.favouritism and card.artist is favourite(view) else 0
        to_go = CARDS_TO_END_ROUND - view.played[card.artist]
        return bonus + (self.haste / to_go**2 if to_go <= 2 else 0)


def favourite(view: View) -> Artist | None:
    """The artist of whom this seat held most cards when the round began."""
    held = Counter(card.artist for card in view.hand)
    for event in reversed(view.events):
        if type(event) is RoundStarted:
            break
        if type(event) is Moved and event.seat == view.seat and isinstance(event.move, CardMove):
            held[event.move.card.artist] += 1
    return max(Artist, key=held.__getitem__) if held else None


def arrears(view: View) -> float:
    """From 0 in the lead to 1 far behind, by money and what the paintings would pay now."""
    board = view._board
    pays = payouts(board.played, board.columns)
    fortunes = [
        money + sum(pays[card._column] for card in gallery)
        for money, gallery in zip(board.balances, board.galleries, strict=True)
    ]
    return min((max(fortunes) - fortunes[view.seat or 0]) / (_FAR_BEHIND * view.round), 1)


# What each gains or loses by its manner is evened out by its keenness.
STYLES = {
    "bold": Style(keenness=0.88, daring=0.24),
    "thrifty": Style(keenness=0.95, markup=1.3),
    "loyal": Style(keenness=0.95, loyalty=0.19, favouritism=4_000),
    "hasty": Style(keenness=0.99, haste=8_000),
}
