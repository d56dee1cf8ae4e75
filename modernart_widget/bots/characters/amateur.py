"""An opponent that plays by rules of thumb, as well as its skill allows."""

from dataclasses import dataclass

from modernart_widget.bots import habits
from modernart_widget.bots.characters.character import Character
from modernart_widget.bots.characters.reading import expected_payout
from modernart_widget.bots.characters.temper import Temper
from modernart_widget.engine.board import Board
from modernart_widget.engine.cards import Card
from modernart_widget.engine.view import View


@dataclass(frozen=True, slots=True)
class Skill:
    """How good its rules of thumb are."""

    foresight: float  # 0 trusts today's ranking, and 1 allows for how the round may go on
    hand_pull: float  # a card in hand counts as this much of a card played; about 0.2 is right
    share: float  # the most that it pays, as a share of what the lot seems worth
    own_lot: float = 1.0  # and of that for its own lot, where buying gives up the sale
    shading: float = 1.0  # and of that where it names a sum before it knows the others'
    counts_cards: bool = False


class Amateur(Character):
    """Pays a share of what a lot seems worth from its own hand, and plays the card that helps it most."""

    _judged: tuple[Board, object, float] | None = None  # an open auction asks again and again

    def __init__(self, skill: Skill, temper: Temper) -> None:
        super().__init__(temper)
        self._skill = skill

    def choose_limit(self, view: View) -> float:
        return self._going_price(view) * (self._skill.own_lot if view.is_auctioneer else 1)

    def _intended(self, view: View) -> float:
        most = self._going_price(view) if view.decision == "price" else self.choose_limit(view)
        return most * self._skill.shading

    def _offer_scores(self, view: View) -> list[tuple[Card, float]]:
        return habits.offer_scores(view)

    def _going_price(self, view: View) -> float:
        """What it would pay if the lot were another's."""
        if not view.lot:
            return 0.0
        last = self._judged
        if last is None or last[0] is not view._board or last[1] != (view.seat, view.hand):
            skill, today = self._skill, view.lot_value
            expected = expected_payout(view, skill.hand_pull, skill.counts_cards)
            worth = today + skill.foresight * (expected - today)
            price = worth * skill.share * self._temper.on_lot(view)
            last = self._judged = view._board, (view.seat, view.hand), price
        return last[2]
