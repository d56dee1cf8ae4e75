"""What a painting is likely to pay, allowing for how the round may still go."""

from functools import cache

from modernart_widget.engine.rules import CARDS_TO_END_ROUND
from modernart_widget.engine.scoring import Row, award_tiles, payouts
from modernart_widget.engine.view import View

# For each artist: the chance of being ranked, and the expected tile.
Prospects = tuple[tuple[float, float], ...]

# How likely each artist is to be played next: by cards in the deck, and more so for each one on the table.
# Expert's networks read `prospects`, so a change to these two means training them again.
_CARDS_PRINTED = (12, 13, 14, 15, 16)
_HERDING = 0.35
# A card in hand beyond a fair share counts as this much of a card already played.
_HAND_PULL = 0.3
# An artist on sale is running low in all hands, which the odds above leave out. It counts as so many fewer.
_RUNNING_LOW = 0.7
_FAIR_SHARE = 1 / len(_CARDS_PRINTED)
# With fewer cards than this in all hands, the round may run out before anyone plays a fifth.
_FEW_CARDS = 8

# Each seat's last estimate, with the board and hand that it was for: an open auction asks again and again.
_last_estimates: dict[int | None, tuple[object, object, float]] = {}


def one_more(played: Row, column: int, cards: int = 1) -> Row:
    """These counts after more cards by one artist, up to the one that ends the round."""
    return (*played[:column], min(played[column] + cards, CARDS_TO_END_ROUND), *played[column + 1 :])


@cache
def prospects(played: Row) -> Prospects:
    """The average over every way that the round can go on from these counts."""
    if CARDS_TO_END_ROUND in played:
        return tuple([(1.0 if tile else 0.0, tile) for tile in award_tiles(played)])
    odds = [printed * (1 + _HERDING * count) for printed, count in zip(_CARDS_PRINTED, played, strict=True)]
    total = sum(odds)
    ranked, tiles = [0.0] * len(played), [0.0] * len(played)
    for next_card, weight in enumerate(odds):
        chance = weight / total
        for column, (then_ranked, then_tile) in enumerate(prospects(one_more(played, next_card))):
            ranked[column] += chance * then_ranked
            tiles[column] += chance * then_tile
    return tuple(zip(ranked, tiles, strict=True))


@cache
def prospects_after(played: Row, column: int, cards: int = 1) -> Prospects:
    """The prospects once more cards by one artist are played."""
    return prospects(one_more(played, column, cards))


@cache
def _now_and_after_one_more(played: Row, column: int) -> tuple[float, float, float, float]:
    return *prospects(played)[column], *prospects_after(played, column)[column]


def estimate(view: View) -> float:
    """A quick guess at what the lot will really pay; 0 when there is no lot.

    `view.lot_value` supposes that the round ends now. This averages over the ways that it can go on,
    and leans towards an artist whose cards you hold.
    """
    lot = view._phase.lot
    if lot is None:
        return 0.0
    board, hand, last = view._board, view._hand, _last_estimates.get(view._seat)
    if last and last[0] is board and last[1] is hand:
        return last[2]
    column, held = lot.cards[0]._column, len(hand)
    earlier = board.columns[column]
    ranked, tile, then_ranked, then_tile = _now_and_after_one_more(board.played, column)
    worth = tile + ranked * earlier
    surplus = -held * _FAIR_SHARE - _RUNNING_LOW
    for card in hand:
        if card._column == column:
            surplus += 1
    pull = _HAND_PULL * surplus
    worth += (pull if pull < 1 else 1) * (then_tile + then_ranked * earlier - worth)
    if held < _FEW_CARDS and (cards_left := sum(board.hand_sizes)) < _FEW_CARDS:
        worth += (1 - cards_left / _FEW_CARDS) * (payouts(board.played, board.columns)[column] - worth)
    worth = len(lot.cards) * worth if worth > 0 else 0.0
    _last_estimates[view._seat] = board, hand, worth
    return worth
