"""Temperaments, so that a table of bots is not four clones. Any level can have any of them."""

from dataclasses import dataclass

from modernart_widget.engine.cards import Card
from modernart_widget.engine.rules import CARDS_TO_END_ROUND
from modernart_widget.engine.view import View


@dataclass(frozen=True, slots=True)
class Style:
    """How a bot departs from its own best judgement."""

    keenness: float = 1.0  # multiplies what it will pay
    loyalty: float = 0.0  # pays this share more for an artist that it owns, and that much less for others
    favouritism: int = 0  # the money that it would give up to play an artist that it owns
    haste: int = 0  # the money that it would give up to end a round; half that to bring the end near

    def on_lot(self, view: View) -> float:
        """What to multiply a limit by."""
        if not self.loyalty or view.artist is None:
            return self.keenness
        return self.keenness * (1 + self.loyalty if view.owned[view.artist] else 1 - self.loyalty)

    def on_card(self, view: View, card: Card) -> float:
        """What to add to the worth of playing a card."""
        bonus = self.favouritism if self.favouritism and view.owned[card.artist] else 0.0
        to_go = CARDS_TO_END_ROUND - view.played[card.artist]
        return bonus + (self.haste / to_go if to_go <= 2 else 0)


PLAIN = Style()
STYLES = {
    "bold": Style(keenness=1.08),
    "thrifty": Style(keenness=0.92),
    "loyal": Style(loyalty=0.07, favouritism=3_000),
    "hasty": Style(haste=6_000),
}
