"""What a move should cost against a better one, by Expert's reckoning."""

import numpy as np

from modernart_widget.bots.expert import Expert, bidding, thinking
from modernart_widget.bots.expert.networks import trained
from modernart_widget.bots.expert.position import Array
from modernart_widget.engine.cards import Auction
from modernart_widget.engine.moves import AmountMove, Buy, Move
from modernart_widget.engine.rules import STEP
from modernart_widget.engine.view import View

_TRACE = 1e-9  # of chance that the leader stops here, however surprising the bid was


def cost_of(expert: Expert, view: View, move: Move, better: Move) -> float:
    """The money by which `move` should leave the seat further behind its rivals than `better`."""
    if view.decision in ("offer", "add", "reveal"):
        merits = thinking.card_merits(trained(), view, expert._read(view), in_money=True)
        return merits[better] - merits[move]
    best, made = _auction_leads(expert._appraisal(view), view, (better, move))
    return best - made


def _auction_leads(appraisal: thinking.Appraisal, view: View, moves: tuple[Move, ...]) -> list[float]:
    """The seat's expected lead after each of these moves, in money, up to a constant."""
    amounts = [move.amount // STEP if isinstance(move, AmountMove) else None for move in moves]
    standing = (view.price or view.high_bid) // STEP
    scale = np.maximum(appraisal.scale, max(standing, *[amount or 0 for amount in amounts]))
    prices = bidding.try_prices(appraisal.stakes, appraisal.competition, scale, thinking.PRICES_TRIED)
    as_it_stands = bidding.lead_if_sold_to(
        appraisal.stakes, np.array([thinking.otherwise_to(view)]), prices.price
    )
    if view.decision == "buy":
        declined = prices.fixed(unsold=as_it_stands)
        leads = [(prices.mine if isinstance(move, Buy) else declined)[0, standing] for move in moves]
    elif view.decision == "price":
        leads = [prices.fixed(unsold=prices.mine)[0, amount] for amount in amounts]
    elif view.auction is Auction.SEALED:
        leads = [prices.sealed()[0, amount or 0] for amount in amounts]
    elif view.auction is Auction.ONCE_AROUND and view.is_auctioneer:  # the last word
        leads = [prices.mine[0, amount] if amount else as_it_stands[0, standing] for amount in amounts]
    elif view.auction is Auction.ONCE_AROUND:
        passed = ((1 - prices.above) * as_it_stands + prices.if_outbid())[0, standing]
        leads = [prices.once_around()[0, amount] if amount else passed for amount in amounts]
    else:
        leads = [_open_lead(appraisal, view, prices, as_it_stands[0], amount) for amount in amounts]
    return [STEP * float(lead) for lead in leads]


def _open_lead(
    appraisal: thinking.Appraisal, view: View, prices: bidding.Prices, as_it_stands: Array, bid: int | None
) -> float:
    """After a bid I go on to my limit, and after a pass I stay out, whatever the rivals' limit is."""
    standing, limit = view.high_bid // STEP, appraisal.limit(view) // STEP
    theirs = prices.theirs[0] if view.high_bidder is None else as_it_stands
    top = np.arange(standing, len(theirs) - 1)
    chances = np.maximum(prices.stops_here[0, top].astype(float), 0) + _TRACE * (top == standing)
    runner_up = top - int(appraisal.competition.gap[0])
    if bid is None and view._phase.to_act == (view.seat,):
        return float(as_it_stands[standing])  # the hammer falls
    if bid is None:
        leads = np.where(top == standing, as_it_stands[standing], theirs[np.maximum(runner_up, standing)])
    else:
        my_price, pushed_to = np.where(top <= bid, bid, top + 1), max(bid + 1, limit)
        sold_at = np.minimum(np.maximum(runner_up, pushed_to), top)
        leads = np.where(top < pushed_to, prices.mine[0, my_price], theirs[sold_at])
    return float(np.average(leads, weights=chances))
