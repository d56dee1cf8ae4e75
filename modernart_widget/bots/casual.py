"""The opponents of the easy and normal levels."""

from modernart_widget.bots import habits
from modernart_widget.bots.base import Bot
from modernart_widget.bots.dealer import Dealer
from modernart_widget.bots.styles import PLAIN, Style
from modernart_widget.engine.cards import Card
from modernart_widget.engine.view import View

# A novice pays about this share of what a lot seems worth, give or take the second figure.
_NOVICE_SHARE, _NOVICE_WHIM = 0.68, 0.35
_NOVICE_CARELESSNESS = 0.8  # how often it plays just any card


class Regular(Dealer):
    """A Dealer with a temperament."""

    _style: Style = PLAIN

    def choose_offer(self, view: View) -> Card:
        scores = habits.offer_scores(view)
        return max(scores, key=lambda card: scores[card] + self._style.on_card(view, card))

    def _worth(self, view: View) -> float:
        return super()._worth(view) * self._style.on_lot(view)


class Novice(Regular):
    """Trusts today's ranking, bids by whim, and forgets that buying its own lot loses a sale."""

    def choose_limit(self, view: View) -> float:
        seems_worth = view.lot_value * self._style.on_lot(view)
        return seems_worth * (_NOVICE_SHARE + _NOVICE_WHIM * _whim(view))

    choose_price = Bot.choose_price

    def choose_offer(self, view: View) -> Card:
        if self.rng.random() < _NOVICE_CARELESSNESS:
            return self.rng.choice(view.hand)
        return super().choose_offer(view)


def _whim(view: View) -> float:
    """From -1 to 1. It is drawn from the cards, so that it holds for a whole auction."""
    mixed = hash((view.lot, view.hand, view.seat or 0))
    return mixed % 201 / 100 - 1
