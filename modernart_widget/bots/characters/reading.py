"""How a player expects the round to end, from the table and from its own hand."""

from modernart_widget.bots.valuation import prospects, prospects_after
from modernart_widget.engine.cards import ARTISTS, CARDS
from modernart_widget.engine.events import Settled
from modernart_widget.engine.rules import TILES
from modernart_widget.engine.view import View

_PRINTED = [sum(card.artist is artist for card in CARDS) for artist in ARTISTS]
# An artist's whole share of the unseen cards counts as so many cards played. Fitted to what lots paid.
_UNSEEN_PULL = 2.5
# With fewer cards than this in all hands, the round may run out before anyone plays a fifth.
_FEW_CARDS = 8


def best_payout(view: View) -> int:
    """What the lot pays if its artist comes first."""
    return sum(TILES[0] + view._board.columns[card._column] for card in view.lot)


def expected_payout(view: View, hand_pull: float, counts_cards: bool) -> float:
    """What the lot should pay, if each card in hand counts as `hand_pull` of a card already played."""
    board, column = view._board, view.lot[0]._column
    earlier = board.columns[column]
    held = list(view.in_hand.values())
    pulls = [hand_pull * count for count in held]
    if counts_cards and any(unseen := _unseen(view, held)):
        pulls = [pull + _UNSEEN_PULL * count / sum(unseen) for pull, count in zip(pulls, unseen, strict=True)]
    ranked, tile = prospects(board.played)[column]
    payout = usual = tile + ranked * earlier
    average = sum(pulls) / len(pulls)
    for other, pull in enumerate(pulls):
        ranked, tile = prospects_after(board.played, other)[column]
        payout += (pull - average) * (tile + ranked * earlier - usual)
    payout = min(len(view.lot) * max(payout, 0), best_payout(view))
    running_out = max(1 - sum(board.hand_sizes) / _FEW_CARDS, 0)
    return payout + running_out * (view.lot_value - payout)


def _unseen(view: View, held: list[int]) -> list[int]:
    """`view.unseen` by artist, without going through every card."""
    rounds = [event.played.values() for event in view._board.history if type(event) is Settled]
    return [
        printed - sum(seen)
        for printed, *seen in zip(_PRINTED, held, view._board.played, *rounds, strict=True)
    ]
