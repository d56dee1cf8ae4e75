"""All that the coach has to say on one view, as data. `advise`, the hint and the review only word it."""

from typing import NamedTuple

from modernart_widget.bots.coach import cards
from modernart_widget.bots.coach.chances import Forecast, Outcome, about, forecast, is_on_sale
from modernart_widget.bots.coach.guidance import Guidance, guide
from modernart_widget.bots.coach.lots import LotCoach
from modernart_widget.bots.coach.wording import Sentence, say
from modernart_widget.bots.expert import Expert
from modernart_widget.engine.cards import ARTISTS
from modernart_widget.engine.view import View


class Counsel(NamedTuple):
    """`action` says the guidance, and `reason` why. There are `outcomes` while a lot is on sale."""

    guidance: Guidance
    action: Sentence
    reason: Sentence
    outcomes: tuple[Outcome, ...]
    forecast: Forecast


def counsel(view: View) -> Counsel:
    """For a seat's view of a game that is not over."""
    expert = Expert()
    guidance, ahead = guide(expert, view), forecast(expert, view)
    if is_on_sale(view):
        coach = LotCoach(view, guidance, expert, about(ahead.payout(view)[0]))
        action, reason = coach.action(), coach.reason()
    elif move := guidance.move:
        action, reason = cards.action(move), cards.CardCoach(expert, view, move).reason()
    else:
        best = int(ahead.worth.argmax())
        action = say("wait")
        reason = say("why.favourite", artist=ARTISTS[best].label, payout=about(ahead.worth[best]))
    return Counsel(guidance, action, reason, ahead.outcomes(view), ahead)
