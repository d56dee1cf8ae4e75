"""What the coach tells a seat to do, and so which moves count as following it."""

from collections.abc import Sequence
from typing import NamedTuple

from modernart_widget.bots.coach.chances import is_on_sale
from modernart_widget.bots.expert import Expert
from modernart_widget.bots.expert.reading import form_of
from modernart_widget.engine.cards import Auction
from modernart_widget.engine.moves import BUY, PASS, Bid, CardMove, Move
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
    # The limit yields to the move: a bid that must also beat those still to speak can be above it.
    limit = int(expert.choose_limit(view))
    if move == PASS and refuses_a_price(view):
        return Guidance(move, max(min(limit, least_price(view) - STEP), 0))
    return Guidance(move, max(limit, price_of(view, move)))


def refuses_a_price(view: View) -> bool:
    """Whether a pass turns down a price. An empty fist does not, nor a pass that gets the lot for nothing."""
    return view.auction is not Auction.SEALED and not (view.is_auctioneer and view.high_bidder is None)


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


def price_of(view: View, move: Move | None) -> int:
    """What a move offers to pay."""
    return move.amount if isinstance(move, Bid) else least_price(view) if move == BUY else 0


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
        return refuses_a_price(view) and least_price(view) > min(limits)
    return price_of(view, move) <= max(limits)
