"""The hint and the review. Expert loads only when one is asked for."""

from functools import lru_cache

from modernart_widget import bots
from modernart_widget.engine.game import Game
from modernart_widget.engine.rules import MOST_SEATS
from modernart_widget.engine.view import View
from modernart_widget.table.snapshots.history import as_action, ids
from modernart_widget.wire import table_snapshots as wire

_MOST_MISSTEPS = 5


@lru_cache(maxsize=MOST_SEATS)
def hint(view: View) -> wire.Hint:
    advice = bots.advise(view)
    return wire.Hint(
        move=as_action(view.seat or 0, advice.move) if advice.move else None,
        chances=[[round(float(chance), 2) for chance in places] for places in advice.chances.values()],
        payout=int(round(advice.payout, -3)),
        spread=int(round(advice.spread, -3)),
        limit=advice.limit,
    )


def missteps(game: Game, seat: int) -> wire.Missteps:
    from modernart_widget.bots.coach.review import review

    worst = []
    for misstep in review(game, seat)[:_MOST_MISSTEPS]:
        view = game._after(misstep.move_count).view(seat)
        moves = as_action(seat, misstep.move), as_action(seat, misstep.better)
        worst.append(wire.Misstep(misstep.move_count, view.round, ids(view.lot), *moves, int(misstep.cost)))
    return wire.Missteps(worst)
