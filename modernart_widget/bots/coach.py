"""`advise`: Expert's move with its reasons."""

from modernart_widget.bots.advice import Advice
from modernart_widget.bots.expert import Expert
from modernart_widget.bots.valuation import estimate, prospects
from modernart_widget.engine.cards import ByArtist
from modernart_widget.engine.view import View


def advise(view: View) -> Advice:
    """What Expert would do in this seat's place, and why."""
    bot, payout = Expert(), estimate(view)
    chances = ByArtist([(r / 3, r / 3, r / 3) for r, _ in prospects(view._board.played)])
    limit = int(bot.choose_limit(view)) // 1000 * 1000 if view.lot else None
    move = bot.act(view) if view.decision else None
    return Advice(move, chances, payout, payout / 2, limit, f"The lot should pay about {payout:,.0f}.")
