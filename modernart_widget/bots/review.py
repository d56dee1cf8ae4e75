"""After a game: the decisions that cost a seat most, judged by what it knew at the time."""

from dataclasses import dataclass

from modernart_widget.bots.coach import advise
from modernart_widget.engine.game import Game
from modernart_widget.engine.moves import Move


@dataclass(frozen=True, slots=True)
class Misstep:
    """A decision that Expert would have made otherwise."""

    move_count: int
    move: Move
    better: Move
    cost: int


def review(game: Game, seat: int) -> list[Misstep]:
    """A seat's missteps, costliest first."""
    replay, missteps = game._after(0), []
    for count, (mover, move) in enumerate(game._moves()):
        if mover == seat:
            advice = advise(replay.view(seat))
            excess = getattr(move, "amount", 0) - (advice.limit or 0)
            if advice.move and advice.move != move and excess > 0:
                missteps.append(Misstep(count, move, advice.move, excess))
        replay.play(mover, move)
    return sorted(missteps, key=lambda misstep: -misstep.cost)
