"""What the opponents of every level share: how a judgement and a temper become a move."""

from collections.abc import Iterable
from typing import Any

from modernart_widget.bots.base import Bot
from modernart_widget.bots.characters import amounts
from modernart_widget.bots.characters.reading import best_payout
from modernart_widget.bots.characters.temper import Temper
from modernart_widget.engine.cards import Auction, Card
from modernart_widget.engine.moves import Move
from modernart_widget.engine.rules import STEP
from modernart_widget.engine.view import View


class Character(Bot):
    """Says round amounts, and lets its temper choose a card. A subclass does the judging."""

    def __init__(self, temper: Temper) -> None:
        super().__init__()
        self._temper = temper

    def choose_sealed_bid(self, view: View) -> float:
        return amounts.fist(view, self._intended(view))

    def choose_price(self, view: View) -> float:
        return amounts.round_off(self._intended(view) * self._temper.style.markup)

    def choose_offer(self, view: View) -> Card:
        return self._temper.offer(view, self._offer_scores)

    def _bid_move(self, view: View) -> Move:
        if view.auction is Auction.SEALED:
            return super()._bid_move(view)
        limit = self._as_amount("choose_limit", self.choose_limit(view), view)
        return amounts.bid_aloud(view, limit, self._intended(view))

    def _as_amount(self, hook: str, answer: Any, view: View) -> int:
        """Whatever its whim, it names no price at which the lot is sure to bring no profit."""
        return min(super()._as_amount(hook, answer, view), best_payout(view) - STEP)

    def _intended(self, view: View) -> float:
        """The sealed bid, the bid for once around or the asking price, before it is rounded."""
        raise NotImplementedError

    def _offer_scores(self, view: View) -> Iterable[tuple[Card, float]]:
        """The cards worth offering, and the lead that each promises."""
        raise NotImplementedError
