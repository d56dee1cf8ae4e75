"""What the coach tells a seat to do, and so which moves count as following it."""

from collections.abc import Sequence
from typing import NamedTuple

from modernart_widget.bots.coach.chances import is_on_sale
from modernart_widget.bots.expert import Expert
from modernart_widget.bots.expert.reading import form_of
from modernart_widget.engine.cards import Auction
from modernart_widget.engine.moves import PASS, Bid, Buy, CardMove, Move
from modernart_widget.engine.rules import STEP
from modernart_widget.engine.view import View


class Guidance(NamedTuple):
    """The hint words this, and the review judges by it. `limit` is None while no lot is on sale."""

    move: Move | None
    limit: int | None


def guide(expert: Expert, view: View) -> Guidance:
    move = expert.act(view) if view.decision else None
    if not is_on_sale(view):
        return Guidance(move, None)
    if view.high_bidder == view.seat:
        # Expert has no limit against its own bid, so take the one against whoever may top it.
        limits = expert._appraisal(view).plan.limits[0, 1 : len(view.players)]
        return Guidance(move, STEP * int(limits.min()))
    # A bid that must also beat those still to speak can be above the break-even with the leader.
    return Guidance(move, max(int(expert.choose_limit(view)), move.amount if isinstance(move, Bid) else 0))


def same_kind(view: View, advised: Move | None) -> list[Move]:
    """The moves that the hint's words cannot tell from the advised one."""
    if not isinstance(advised, CardMove):
        return [advised] if advised else []
    kind = advised.card.artist, form_of(advised.card, view.rules)
    return [
        move
        for move in view.legal_moves
        if isinstance(move, CardMove) and (move.card.artist, form_of(move.card, view.rules)) == kind
    ]


def least_price(view: View) -> int:
    """What it takes to buy the lot, or to lead."""
    return view.high_bid + STEP if view.price is None else view.price


def follows(view: View, move: Move, advised: Move | None, limits: Sequence[int]) -> bool:
    """Whether a move keeps to the advice. `limits` are all that the coach gave for this lot.

    The limit changes with the leader, and a player may go by any of them: up to the highest, or only
    as far as the lowest.
    """
    if move in same_kind(view, advised):
        return True
    if view.decision not in ("bid", "buy"):
        return False
    if move == PASS:
        return view.auction is not Auction.SEALED and least_price(view) > min(limits)
    assert isinstance(move, Bid | Buy)
    return (move.amount if isinstance(move, Bid) else least_price(view)) <= max(limits)
