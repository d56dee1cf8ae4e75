"""After a game: the decisions that cost a seat most, judged by what it knew at the time."""

from dataclasses import dataclass
from itertools import groupby

from modernart_widget.bots.expert import Expert
from modernart_widget.bots.expert.costs import auction_leads
from modernart_widget.bots.expert.networks import trained
from modernart_widget.bots.expert.thinking import card_merits
from modernart_widget.engine.cards import Auction
from modernart_widget.engine.game import Game
from modernart_widget.engine.moves import PASS, Move
from modernart_widget.engine.rules import STEP
from modernart_widget.engine.view import View

_LEAST_COST = 2 * STEP  # Expert is not sure enough of anything smaller


@dataclass(frozen=True, slots=True)
class Misstep:
    """A decision that Expert would have made otherwise.

    move_count: how many moves had been made before it.
    cost: the money by which `move` should leave the seat further behind its rivals than `better`.
    """

    move_count: int
    move: Move
    better: Move
    cost: int


def review(game: Game, seat: int) -> list[Misstep]:
    """A seat's missteps, costliest first. Each is judged from its view alone, so luck plays no part."""
    expert, missteps = Expert(), []
    # An open auction asks many times about one lot, and counts as one decision.
    for _, group in groupby(
        _decisions(game, game._check_seat(seat)), key=lambda d: (d[1].lot, d[1].decision, d[1].hand)
    ):
        *earlier, last = group
        # A pass that was taken back cost nothing.
        counted = [d for d in earlier if d[2] != PASS or d[1].auction is not Auction.OPEN] + [last]
        missteps.append(max((_judge(expert, *decision) for decision in counted), key=lambda m: m.cost))
    return sorted((m for m in missteps if m.cost >= _LEAST_COST), key=lambda misstep: -misstep.cost)


def _decisions(game: Game, seat: int) -> list[tuple[int, View, Move]]:
    replay, decisions = game._after(0), []
    for move_count, (mover, move) in enumerate(game._moves()):
        if mover == seat:
            decisions.append((move_count, replay.view(seat), move))
        replay.play(mover, move)
    return decisions


def _judge(expert: Expert, move_count: int, view: View, move: Move) -> Misstep:
    better = expert.act(view)
    if better == move:
        return Misstep(move_count, move, better, 0)
    if view.decision in ("offer", "add", "reveal"):
        merits = card_merits(trained(), view, expert._read(view), in_money=True)
        cost = merits[better] - merits[move]
    else:
        best, made = auction_leads(expert._appraisal(view), view, (better, move))
        cost = best - made
    return Misstep(move_count, move, better, round(cost / STEP) * STEP)
