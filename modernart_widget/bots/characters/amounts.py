"""Amounts as people say them: in round steps, with a jump now and then."""

from modernart_widget.bots.characters.chance import draw
from modernart_widget.engine import moves
from modernart_widget.engine.cards import Auction
from modernart_widget.engine.moves import Move
from modernart_widget.engine.rules import STEP
from modernart_widget.engine.view import View

_OPENING = 0.5  # of the limit
_JUMP, _JUMP_CHANCE = 0.75, 0.1  # to this share of the limit, so often
_OVER_A_ROUND_NUMBER = (0, STEP, STEP, 2 * STEP)  # in a fist, to beat those who bid the round number


def grain(amount: float) -> int:
    """What counts as a round step at this height."""
    if amount < 10_000:
        return STEP
    if amount < 20_000:
        return 2_000
    return 5_000 if amount < 100_000 else 10_000


def round_down(amount: float) -> int:
    return int(amount // grain(amount)) * grain(amount)


def round_off(amount: float) -> int:
    return round_down(amount + grain(amount) / 2)


def fist(view: View, planned: float) -> int:
    """A sealed bid near the planned one, mostly just over a round number."""
    over = _OVER_A_ROUND_NUMBER[int(draw(view, "fist") * len(_OVER_A_ROUND_NUMBER))]
    if over >= grain(planned):
        over = 0
    return round_off(planned - over) + over


def bid_aloud(view: View, limit: int, planned: float) -> Move:
    """The move in an open or once-around auction. `planned` is the bid for once around."""
    standing = view.high_bid
    if standing >= limit or (view.is_auctioneer and not standing):  # with no bid, the lot is free
        return moves.PASS
    if view.auction is Auction.OPEN:
        jumps = not view.is_auctioneer and draw(view, f"jump from {standing}") < _JUMP_CHANCE
        aim = round_down(limit * (_JUMP if jumps else 0 if standing else _OPENING))
    elif view.is_auctioneer:
        return moves.bid(standing + STEP)  # nobody speaks after it
    else:
        aim = min(round_off(planned), round_down(limit))
    next_round = round_down(standing) + grain(standing)
    if next_round <= limit:
        return moves.bid(max(aim, next_round))
    # The next round number is too much: "and one more" over a round bid, and no haggling after that.
    return moves.bid(standing + STEP) if standing == round_down(standing) else moves.PASS
