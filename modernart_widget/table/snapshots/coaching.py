"""The hint and the review. Expert loads only when one is asked for."""

from functools import lru_cache
from typing import TYPE_CHECKING

from modernart_widget.engine.cards import ARTISTS
from modernart_widget.engine.game import Game
from modernart_widget.engine.moves import CardMove
from modernart_widget.engine.rules import MOST_SEATS
from modernart_widget.engine.view import View
from modernart_widget.table.snapshots.history import as_action, ids
from modernart_widget.wire import table_snapshots as wire
from modernart_widget.wire.messages import Phrase

if TYPE_CHECKING:
    from modernart_widget.bots.coach.wording import Sentence

_MOST_MISSTEPS = 5


@lru_cache(maxsize=MOST_SEATS)
def hint(view: View) -> wire.Hint:
    from modernart_widget.bots.coach.counsel import counsel
    from modernart_widget.bots.coach.guidance import same_kind

    guidance, action, reason, outcomes, forecast = counsel(view)
    return wire.Hint(
        action=_phrase(action),
        reason=_phrase(reason),
        cards=[move.card.id for move in same_kind(view, guidance.move) if isinstance(move, CardMove)],
        outcomes=[wire.Outcome(*outcome) for outcome in outcomes],
        chances=[forecast.percents(column)[:-1] for column in range(len(ARTISTS))],
    )


def _phrase(sentence: "Sentence") -> Phrase:
    return Phrase(sentence.key, dict(sentence.facts), _phrase(sentence.cause) if sentence.cause else None)


def missteps(game: Game, seat: int) -> list[wire.Misstep]:
    from modernart_widget.bots.coach.review import review

    worst = []
    for misstep in review(game, seat)[:_MOST_MISSTEPS]:
        view = game._after(misstep.move_count).view(seat)
        price = (view.high_bid or None) if view.price is None else view.price
        move = as_action(seat, misstep.move)
        worst.append(
            wire.Misstep(misstep.move_count, view.round, ids(view.lot), price, move, hint(view), misstep.cost)
        )
    return worst
