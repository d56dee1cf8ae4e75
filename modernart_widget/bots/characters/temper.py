"""All that takes an opponent away from its best judgement: its style, and its level's lapses."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from modernart_widget.bots.characters.chance import draw
from modernart_widget.bots.characters.styles import Style
from modernart_widget.engine.cards import Card
from modernart_widget.engine.view import View

_FANCY = 15_000  # how much a careless player may prefer one card to another, for no reason


@dataclass(frozen=True, slots=True)
class Temper:
    style: Style
    whim: float = 0.0  # it misjudges a lot by up to this share, either way
    carelessness: float = 0.0  # how often it offers a card without thinking

    def on_lot(self, view: View) -> float:
        """What to multiply a limit by. It holds for the whole auction."""
        return self.style.on_lot(view) * (1 + self.whim * (2 * draw(view, "whim") - 1))

    def offer(self, view: View, think: Callable[[View], Iterable[tuple[Card, float]]]) -> Card:
        """The card to sell. `think` gives cards with their worth in money."""
        if draw(view, "care") < self.carelessness:
            scores: Iterable[tuple[Card, float]] = [
                (card, _FANCY * draw(view, card.id)) for card in view.hand
            ]
        else:
            scores = think(view)
        return max(scores, key=lambda pair: pair[1] + self.style.on_card(view, pair[0]))[0]
