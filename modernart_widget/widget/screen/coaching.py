"""The hint and the review. Expert loads only when one is asked for."""

from functools import lru_cache

from modernart_widget.engine.events import Moved
from modernart_widget.engine.game import Game
from modernart_widget.engine.moves import Move
from modernart_widget.engine.view import View
from modernart_widget.widget.screen import story
from modernart_widget.wire.intent import Json

_MOST_MISSTEPS = 5


def _move(seat: int, move: Move) -> Json:
    return story.action(Moved(seat, move)) or {"kind": "reveal", "seat": seat}


@lru_cache(maxsize=1)
def hint_state(view: View) -> Json:
    from modernart_widget.bots import advise

    advice = advise(view)
    return {
        "move": advice.move and _move(view.seat or 0, advice.move),
        "chances": [[round(float(chance), 2) for chance in places] for places in advice.chances.values()],
        "payout": int(round(advice.payout, -3)),
        "spread": int(round(advice.spread, -3)),
        "limit": advice.limit,
    }


def review_state(game: Game, seat: int) -> list[Json]:
    from modernart_widget.bots.coach.review import review

    missteps = []
    for misstep in review(game, seat)[:_MOST_MISSTEPS]:
        view = game._after(misstep.move_count).view(seat)
        missteps.append(
            {
                "at": misstep.move_count,
                "round": view.round,
                "lot": story.ids(view.lot),
                "move": _move(seat, misstep.move),
                "better": _move(seat, misstep.better),
                "cost": int(misstep.cost),
            }
        )
    return missteps
