"""Expert with a character. The other characters do without NumPy."""

from modernart_widget.bots.characters.character import Character
from modernart_widget.bots.expert import Expert
from modernart_widget.engine.cards import Card
from modernart_widget.engine.moves import CardMove
from modernart_widget.engine.view import View

# Expert sees wider gaps between cards than a rule of thumb does. At full weight no style would show.
_CONVICTION = 0.4


class StyledExpert(Character, Expert):
    """Thinks as Expert does, and then lets its temper have a say."""

    def _keenness(self, view: View) -> float:
        return self._temper.on_lot(view)

    def _intended(self, view: View) -> float:
        return self._planned(view)

    def _offer_scores(self, view: View) -> list[tuple[Card, float]]:
        merits = self._merits(view).items()
        return [(move.card, _CONVICTION * lead) for move, lead in merits if isinstance(move, CardMove)]
