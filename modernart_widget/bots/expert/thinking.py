"""Expert's thoughts about one view, in the game's own terms. The player and the coach both use them."""

from typing import NamedTuple

import numpy as np

from modernart_widget.bots.expert import bidding, cardplay, rivals, selling
from modernart_widget.bots.expert.networks import Networks
from modernart_widget.bots.expert.position import COLUMNS, Array
from modernart_widget.bots.expert.reading import Notes, clockwise, form_of, position_of, sellers_of
from modernart_widget.bots.expert.stakes import Stakes, weigh_stakes
from modernart_widget.bots.expert.winning import IN_MONEY, TO_WIN, Temper
from modernart_widget.engine import moves
from modernart_widget.engine.cards import Auction
from modernart_widget.engine.moves import Move
from modernart_widget.engine.rules import STEP
from modernart_widget.engine.view import View

PRICES_TRIED = 10_000  # enough for every thousand


class Appraisal(NamedTuple):
    """All that Expert thinks of one lot. None of it changes while the bids come in."""

    stakes: Stakes
    competition: rivals.Competition
    scale: Array
    plan: bidding.BidPlan

    def limit(self, view: View, keenness: float = 1.0) -> int:
        """The most worth paying, given who gets the lot otherwise."""
        if view.high_bidder is None and view.decision != "buy":  # nobody leads: think of the likely buyer
            holder = self.competition.holder[0, 1 : len(view.players)]
            limit = self.stakes.break_even()[0, 1 : len(view.players)] @ holder / holder.sum()
        else:
            limit = self.plan.limits[0, otherwise_to(view)]
        return _money(limit * keenness, view)

    def amount(self, view: View, keenness: float = 1.0) -> int:
        """The sealed bid, the asking price or the first bid aloud."""
        return _money(self.plan.amount[0] * keenness, view)


def otherwise_to(view: View) -> int:
    """Who gets the lot if nobody speaks again, counted clockwise from this seat."""
    seat = view.auctioneer if view.high_bidder is None else view.high_bidder
    return ((seat or 0) - (view.seat or 0)) % len(view.players)


def _money(thousands: float, view: View) -> int:
    return min(max(int(thousands), 0) * STEP, view.money)


def appraise(networks: Networks, view: View, notes: Notes, temper: Temper = TO_WIN) -> Appraisal:
    position = position_of(view, notes)
    stakes = weigh_stakes(networks, position, sellers_of(view), temper)
    question = rivals.ask_about(position, notes.remembered[:, clockwise(view)], stakes)
    competition = rivals.size_up(networks, question)
    prices = bidding.try_prices(stakes, competition, question.scale, PRICES_TRIED)
    return Appraisal(
        stakes, competition, question.scale, bidding.make_plan(position, stakes, competition, prices)
    )


def bid_aloud(view: View, limit: int, amount: int) -> Move:
    """The move in an open or once-around auction."""
    if view.is_auctioneer and view.high_bidder is None:
        return moves.PASS  # with no bid it is mine for nothing
    rule = bidding.open_bid if view.auction is Auction.OPEN else bidding.once_around_bid
    bid = rule(view.high_bid // STEP, limit // STEP, amount // STEP)
    return moves.bid(bid * STEP) if bid else moves.PASS


def card_merits(networks: Networks, view: View, notes: Notes, in_money: bool = False) -> dict[Move, float]:
    """For each legal move of an "offer", "add" or "reveal" decision: the lead that it promises.

    With `in_money`, a safe lead counts for no more than a risky one.
    """
    position, temper = position_of(view, notes), IN_MONEY if in_money else TO_WIN
    if view.decision == "reveal":
        after = cardplay.mystery_cards(position)
        leads = STEP * cardplay.weigh(networks, after, np.zeros(len(after), np.intp), temper).lead
        revealed = np.average(leads[COLUMNS], weights=position.unseen[0])
        return {moves.PASS: float(leads[-1]), moves.REVEAL: float(revealed)}
    choices = cardplay.offers(position) if view.decision == "offer" else cardplay.second_cards(position)
    if in_money:
        leads = cardplay.weigh(networks, choices.after, choices.origin, temper).lead
    else:
        leads = selling.weigh_with_care(networks, choices, notes.remembered[:, clockwise(view)])
    best = _best_by_card(choices, STEP * leads)
    return {
        move: best[move.card._column, form_of(move.card, view.rules)]
        if isinstance(move, moves.CardMove)
        else best[view.lot[0]._column, cardplay.NO_CARD]
        for move in view.legal_moves
    }


def _best_by_card(choices: cardplay.CardChoices, leads: Array) -> dict[tuple[int, int], float]:
    """A double is as good as the best thing to do with it."""
    ascending = sorted(zip(leads.tolist(), choices.artist.tolist(), choices.form.tolist(), strict=True))
    return {(artist, form): lead for lead, artist, form in ascending}
