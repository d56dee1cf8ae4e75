"""Two opponents that anyone could write."""

from modernart_widget.bots.base import Bot
from modernart_widget.engine.moves import Move
from modernart_widget.engine.view import View


class Random(Bot):
    """Plays any legal move, each as likely as the next."""

    def act(self, view: View) -> Move:
        return self.rng.choice(view.legal_moves)


class Cautious(Bot):
    """Pays at most half of what the lot would earn if the round ended now."""

    def choose_limit(self, view: View) -> float:
        return view.lot_value / 2
