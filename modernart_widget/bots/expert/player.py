"""Expert as a `Bot`."""

from typing import Any

from modernart_widget.bots.base import Bot
from modernart_widget.bots.expert import thinking
from modernart_widget.bots.expert.networks import trained
from modernart_widget.bots.expert.reading import Notes, notes_for
from modernart_widget.engine import moves
from modernart_widget.engine.cards import Auction, Card
from modernart_widget.engine.moves import CardMove, Move
from modernart_widget.engine.view import View

trained()  # read the weights on import, so that no decision waits for them


class Expert(Bot):
    """Looks one move ahead with two small networks, and adapts to what each rival pays at this table.

    It draws on no chance: the same view always gives the same move.
    """

    # Both only save work, and are checked against each view before use.
    _notes: Notes | None = None
    _appraised: tuple[tuple[object, ...], thinking.Appraisal] | None = None

    def choose_limit(self, view: View) -> float:
        return self._appraisal(view).limit(view, self._keenness(view)) if view.lot else 0

    def choose_sealed_bid(self, view: View) -> float:
        return self._planned(view)

    def choose_price(self, view: View) -> float:
        return self._planned(view)

    def choose_offer(self, view: View) -> Card:
        return self._best_card(view) or view.hand[0]

    def choose_second_card(self, view: View) -> Card | None:
        return self._best_card(view)

    def choose_reveal(self, view: View) -> bool:
        return self._best_move(view) == moves.REVEAL

    def _bid_move(self, view: View) -> Move:
        if view.auction is Auction.SEALED:
            return super()._bid_move(view)
        limit = self._as_amount("choose_limit", self.choose_limit(view), view)
        return thinking.bid_aloud(view, limit, self._planned(view))

    def _planned(self, view: View) -> int:
        appraisal = self._appraisal(view)
        amount = appraisal.amount(view, self._keenness(view))
        if type(self).choose_limit is Expert.choose_limit:
            return amount
        # A subclass that changes the limit moves every amount in step with it.
        limit = self._as_amount("choose_limit", self.choose_limit(view), view)
        usual = Expert.choose_limit(self, view)
        return self._as_amount("choose_limit", amount * limit / usual if usual else limit, view)

    def _best_card(self, view: View) -> Card | None:
        move = self._best_move(view)
        return move.card if isinstance(move, CardMove) else None

    def _best_move(self, view: View) -> Move:
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        merits = self._merits(view)
        return max(merits, key=merits.__getitem__)

    def _merits(self, view: View) -> dict[Move, float]:
        return thinking.card_merits(trained(), view, self._read(view))

    def _keenness(self, view: View) -> float:
        """What to multiply its amounts by, for an Expert with a character."""
        return 1.0

    def _read(self, view: View) -> Notes:
        self._notes = notes_for(view, self._notes)
        return self._notes

    def _appraisal(self, view: View) -> thinking.Appraisal:
        key = (view.seat, view.hand, view._board)
        if self._appraised is None or self._appraised[0] != key:
            self._appraised = key, thinking.appraise(trained(), view, self._read(view))
        return self._appraised[1]

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_notes", "_appraised")}
