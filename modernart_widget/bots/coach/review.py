"""After a game: the decisions that cost a seat most, judged by what it knew at the time."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from modernart_widget.bots.coach.chances import about
from modernart_widget.bots.coach.costs import cost_of
from modernart_widget.bots.coach.guidance import follows, guide
from modernart_widget.bots.expert import Expert
from modernart_widget.engine.cards import Auction
from modernart_widget.engine.game import Game
from modernart_widget.engine.moves import PASS, Move
from modernart_widget.engine.rules import STEP
from modernart_widget.engine.view import View

_LEAST_COST = 2 * STEP  # Expert is not sure enough of anything smaller


@dataclass(frozen=True, slots=True)
class Misstep:
    """A decision that went against the coach's advice.

    move_count: how many moves had been made before it.
    cost: the money by which `move` should leave the seat further behind its rivals than `better`.
    """

    move_count: int
    move: Move
    better: Move
    cost: int


class _Moment(NamedTuple):
    """`move` is None unless the seat made the next move."""

    move_count: int
    view: View
    move: Move | None


def review(game: Game, seat: int) -> list[Misstep]:
    """A seat's missteps, costliest first. Each is judged from its view alone, so luck plays no part."""
    expert, missteps = Expert(), []
    # An open auction asks many times about one lot, and counts as one decision.
    moments = _moments(game, game._check_seat(seat))
    for _, group in groupby(
        moments, key=lambda it: (it.view.lot, it.view.hand, it.view._phase.decision == "reveal")
    ):
        if worst := max(_missteps(expert, list(group)), key=lambda it: it.cost, default=None):
            missteps.append(worst)
    return sorted((m for m in missteps if m.cost >= _LEAST_COST), key=lambda misstep: -misstep.cost)


def _moments(game: Game, seat: int) -> Iterator[_Moment]:
    """Every position in which the seat could have asked for advice."""
    replay = game._after(0)
    for move_count, (mover, move) in enumerate(game._moves()):
        yield _Moment(move_count, replay.view(seat), move if mover == seat else None)
        replay.play(mover, move)
    if not replay.over:
        yield _Moment(game._move_count, replay.view(seat), None)


def _missteps(expert: Expert, moments: list[_Moment]) -> Iterator[Misstep]:
    """Among the moments of one lot, or of one choice of card."""
    made = [moment for moment in moments if moment.move]
    if not made:
        return
    advised = {moment.move_count: guide(expert, moment.view) for moment in moments}
    limits = [limit for _, limit in advised.values() if limit is not None]
    for move_count, view, move in made:
        better = advised[move_count].move
        assert move and better
        is_taken_back = move == PASS and view.auction is Auction.OPEN and move_count < made[-1].move_count
        if not (is_taken_back or follows(view, move, better, limits)):
            yield Misstep(move_count, move, better, about(cost_of(expert, view, move, better)))
