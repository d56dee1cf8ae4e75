"""What a bot does where it does not override a hook."""

from modernart_widget.bots.valuation import Prospects, estimate, prospects, prospects_after
from modernart_widget.engine.cards import ARTISTS, Auction, Card
from modernart_widget.engine.rules import CARDS_TO_END_ROUND
from modernart_widget.engine.scoring import Row
from modernart_widget.engine.view import View

# What lots tend to fetch, as a share of their expected payout.
GOING_RATE = 0.75
# A card that stays in hand may be sold later, for about this share of what it would fetch now.
_WORTH_OF_WAITING = 0.4

_DOUBLE = Auction.DOUBLE


def usual_limit(view: View) -> float:
    """The going rate, or half of it for your own lot: buying that also gives up the sale."""
    return GOING_RATE * estimate(view) / (2 if view.is_auctioneer else 1)


def usual_offer(view: View) -> Card:
    """The card that does most for your lead, by its sale and by moving the ranking."""
    return max(offer_scores(view).items(), key=lambda scored: scored[1])[0]


def offer_scores(view: View) -> dict[Card, float]:
    """One card for each artist in hand, a double if it has a partner, and the lead that it promises."""
    singles: dict[int, Card] = {}
    doubles: dict[int, Card] = {}
    for card in view._hand:
        (doubles if card.auction is _DOUBLE else singles).setdefault(card._column, card)
    edges, played = _edges(view), view._board.played
    scores = {}
    for column, card in singles.items():
        if column in doubles and played[column] + 2 < CARDS_TO_END_ROUND:
            scores[doubles[column]] = _lead_after(view, edges, column, cards=2, sold=2)
        else:
            scores[card] = _lead_after(view, edges, column, cards=1, sold=1)
    for column, card in doubles.items():
        if column not in singles:  # a rival is likely to add a card, and take the proceeds
            scores[card] = _lead_after(view, edges, column, cards=2, sold=0)
    return scores


def usual_second_card(view: View) -> Card | None:
    """A card for the double, unless adding it ends the round to your loss."""
    column = view.lot[0]._column
    for card in view._hand:
        if card._column == column and card.auction is not _DOUBLE:
            edges, board = _edges(view), view._board
            as_it_is = _lead(edges, prospects(board.played), board.columns)
            return card if _lead_after(view, edges, column, cards=1, sold=2) >= as_it_is else None
    return None


def usual_reveal(view: View) -> bool:
    """Turn up a mystery card if one more card, by any artist, helps you on average."""
    edges, board = _edges(view), view._board
    leads = [_lead(edges, prospects_after(board.played, c), board.columns) for c in range(len(ARTISTS))]
    return sum(leads) / len(leads) > _lead(edges, prospects(board.played), board.columns)


def _edges(view: View) -> list[float]:
    """By artist: how many more paintings this seat has than the average rival."""
    galleries, me = view._board.galleries, view._seat
    edges = [0.0] * len(ARTISTS)
    against = -1 / (len(galleries) - 1)
    for seat, gallery in enumerate(galleries):
        for card in gallery:
            edges[card._column] += 1 if seat == me else against
    return edges


def _lead(edges: list[float], outlook: Prospects, columns: Row) -> float:
    """How much more this seat's gallery should pay than the average rival's."""
    lead = 0.0
    for column, edge in enumerate(edges):
        if edge:
            ranked, tile = outlook[column]
            lead += edge * (tile + ranked * columns[column])
    return lead


def _lead_after(view: View, edges: list[float], column: int, cards: int, sold: int) -> float:
    """The lead once `cards` by one artist are played, with the proceeds of `sold` of them."""
    board = view._board
    outlook = prospects_after(board.played, column, cards)
    lead = _lead(edges, outlook, board.columns)
    if board.played[column] + cards < CARDS_TO_END_ROUND:  # a fifth card is not sold
        ranked, tile = outlook[column]
        lead += (1 - _WORTH_OF_WAITING) * GOING_RATE * sold * (tile + ranked * board.columns[column])
    return lead
