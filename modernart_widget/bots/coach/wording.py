"""The coach's advice in words."""

from collections.abc import Mapping
from typing import NamedTuple

from modernart_widget.engine.cards import Artist, Auction, Card
from modernart_widget.engine.moves import AddCard, Bid, Buy, Move, Offer, Reveal, SetPrice
from modernart_widget.engine.rules import CARDS_TO_END_ROUND, STEP
from modernart_widget.engine.view import View


class Facts(NamedTuple):
    view: View
    payout: float
    spread: float
    limit: int | None
    pays: Mapping[Artist, float]  # a painting's expected payout


def explain(move: Move | None, facts: Facts) -> str:
    view = facts.view
    if isinstance(move, Offer | AddCard):
        return _why_this_card(move, facts)
    if view.decision == "add":
        if len(view.legal_moves) == 1:
            return "Pass: you hold no card that fits this double."
        return "Pass: your card should do more for you in hand than added to this double."
    if view.decision == "reveal":
        if isinstance(move, Reveal):
            return "Reveal: one more card on the table is likelier to help you than your rivals."
        return "Pass: one more card on the table is likelier to help your rivals than you."
    if facts.limit is None:
        best = max(facts.pays, key=facts.pays.__getitem__)
        return f"A painting by {best.label} looks best, at about {_about(facts.pays[best])}."
    worth = f"The lot should pay about {_about(facts.payout)}, give or take {_about(facts.spread)}"
    return f"{worth}{_why_this_amount(move, view, facts.limit)}."


def _about(amount: float) -> str:
    return f"{round(amount / STEP) * STEP:,}"


def _why_this_amount(move: Move | None, view: View, limit: int) -> str:
    most = f"up to {limit:,}" if limit else "nothing"
    if limit == view.money:
        most = f"all of your {limit:,}" if limit else "nothing, since you have no money"
    if isinstance(move, SetPrice):
        return f"; ask {move.amount:,}, since you must pay the price yourself if nobody else will"
    if view.is_auctioneer:
        worth = f"; buying it would give up the sale, so it is worth {most} to you"
    else:
        worth = f", and is worth {most} to you"
    if isinstance(move, Buy):
        return f"{worth}: buy"
    if isinstance(move, Bid):
        if view.auction is Auction.SEALED and move.amount < limit:
            return f"{worth}: bid {move.amount:,}, and keep a margin"
        return f"{worth}: bid {move.amount:,}"
    if move is None:
        return worth
    if view.is_auctioneer and view.high_bidder is None and view.auction is not Auction.SEALED:
        return ": pass, and with no bid it is yours for nothing"
    return f"{worth}: pass"


def _why_this_card(move: Offer | AddCard, facts: Facts) -> str:
    view, card = facts.view, move.card
    action = f"{'Offer' if isinstance(move, Offer) else 'Add'} {_name(card)}"
    if view.played[card.artist] + 1 == CARDS_TO_END_ROUND or sum(view.hand_sizes) == 1:
        if len(view.legal_moves) == 1:
            return f"{action}: it is your only card, and it ends the round unsold."
        return f"{action}: it is not sold, but ending the round now suits you best."
    if isinstance(move, AddCard):
        return f"{action}: you then sell both paintings, which should pay about {_about(2 * facts.payout)}."
    if len(view.hand) == 1:
        return f"{action}: it is your only card."
    if owned := view.owned[card.artist]:
        paintings = "the painting" if owned == 1 else f"the {owned} paintings"
        return f"{action}: it brings in a sale, and lifts {paintings} by {card.artist.label} that you own."
    if card.auction is Auction.DOUBLE and any(_fits(other, card) for other in view.hand):
        return f"{action}: you can add a second card, and sell two paintings in one turn."
    if facts.pays[card.artist] >= max(facts.pays[other.artist] for other in view.hand):
        return f"{action}: no artist in your hand looks likely to pay more, so it should sell well."
    return (
        f"{action}: it leaves you best placed, counting its sale, the galleries and the cards that you keep."
    )


def _fits(card: Card, double: Card) -> bool:
    return card.artist is double.artist and card.auction is not Auction.DOUBLE


def _name(card: Card) -> str:
    return f"the {card.auction.value} {card.artist.label}"
