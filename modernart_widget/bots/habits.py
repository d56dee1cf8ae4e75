"""What a bot does where it does not override a hook."""

from modernart_widget.bots.valuation import estimate
from modernart_widget.engine.cards import Card
from modernart_widget.engine.moves import AddCard
from modernart_widget.engine.view import View


def usual_limit(view: View) -> float:
    return 0.6 * estimate(view)


def usual_offer(view: View) -> Card:
    return max(view.hand, key=lambda card: view.in_hand[card.artist] + view.owned[card.artist])


def usual_second_card(view: View) -> Card | None:
    return next((move.card for move in view.legal_moves if isinstance(move, AddCard)), None)


def usual_reveal(view: View) -> bool:
    return False
