"""What a bot does where it does not override a hook."""

from operator import itemgetter

from modernart_widget.bots.valuation import estimate, prospects_after
from modernart_widget.engine.board import Board
from modernart_widget.engine.cards import ARTISTS, Auction, Card
from modernart_widget.engine.rules import CARDS_TO_END_ROUND
from modernart_widget.engine.view import View

# What lots tend to fetch, as a share of their expected payout.
GOING_RATE = 0.75
# A card that stays in hand may be sold later, for about this share of what it would fetch now.
_WORTH_OF_WAITING = 0.4
_GAIN_FROM_SELLING_NOW = (1 - _WORTH_OF_WAITING) * GOING_RATE

# For each artist in a gallery: its column, how many more I own than the average rival, its earlier tiles.
Edges = list[tuple[int, float, int]]

_DOUBLE = Auction.DOUBLE


def usual_limit(view: View) -> float:
    """The going rate, or half of it for your own lot: buying that also gives up the sale."""
    return GOING_RATE * estimate(view) / (2 if view.is_auctioneer else 1)


def usual_offer(view: View) -> Card:
    """The card that does most for your lead, by its sale and by moving the ranking."""
    return max(offer_scores(view), key=itemgetter(1))[0]


def offer_scores(view: View) -> list[tuple[Card, float]]:
    """One card for each artist in hand, a double if it has a partner, and the lead that it promises."""
    singles: dict[int, Card] = {}
    doubles: dict[int, Card] = {}
    for card in view._hand:
        (doubles if card.auction is _DOUBLE else singles)[card._column] = card
    edges, board = _edges(view), view._board
    scores = []
    for column, card in singles.items():
        if column in doubles and board.played[column] + 2 < CARDS_TO_END_ROUND:
            scores.append((doubles[column], _lead_after(board, edges, column, 2, 2)))
        else:
            scores.append((card, _lead_after(board, edges, column, 1, 1)))
    for column, card in doubles.items():
        if column not in singles:  # a rival is likely to add a card, and take the proceeds
            scores.append((card, _lead_after(board, edges, column, 2, 0)))
    return scores


def usual_second_card(view: View) -> Card | None:
    """A card for the double, unless adding it ends the round to your loss."""
    column = view.lot[0]._column
    for card in view._hand:
        if card._column == column and card.auction is not _DOUBLE:
            edges, board = _edges(view), view._board
            as_it_is = _lead_after(board, edges, column, cards=0, sold=0)
            return card if _lead_after(board, edges, column, cards=1, sold=2) >= as_it_is else None
    return None


def usual_reveal(view: View) -> bool:
    """Turn up a mystery card if one more card, by any artist, helps you on average."""
    edges, board = _edges(view), view._board
    leads = [_lead_after(board, edges, column, cards=1, sold=0) for column in range(len(ARTISTS))]
    return sum(leads) / len(leads) > _lead_after(board, edges, 0, cards=0, sold=0)


def _edges(view: View) -> Edges:
    board, me = view._board, view._seat
    edges: dict[int, float] = {}
    against = -1 / (len(board.galleries) - 1)
    for seat, gallery in enumerate(board.galleries):
        edge = 1 if seat == me else against
        for card in gallery:
            column = card._column
            edges[column] = edges[column] + edge if column in edges else edge
    return [(column, edge, board.columns[column]) for column, edge in edges.items()]


def _lead_after(board: Board, edges: Edges, column: int, cards: int, sold: int) -> float:
    """My gallery's lead over the average rival's after more `cards` by one artist, plus my sale of `sold`."""
    outlook, lead = prospects_after(board.played, column, cards), 0.0
    for owned, edge, earlier in edges:
        ranked, tile = outlook[owned]
        lead += edge * (tile + ranked * earlier)
    if board.played[column] + cards < CARDS_TO_END_ROUND:  # a fifth card is not sold
        ranked, tile = outlook[column]
        lead += _GAIN_FROM_SELLING_NOW * sold * (tile + ranked * board.columns[column])
    return lead
