"""The snapshot that the front end draws. It holds only what the student may know by now."""

import functools
import random

from modernart_widget.art.paintings import painting_svg
from modernart_widget.classroom.experiment.plan import Treatment
from modernart_widget.classroom.experiment.results import public_bids
from modernart_widget.classroom.experiment.sale import Sale
from modernart_widget.classroom.experiment.session import Session
from modernart_widget.classroom.experiment.ticker import Ticker
from modernart_widget.engine.cards import CARDS
from modernart_widget.lab.distributions import Distribution
from modernart_widget.lab.markets import CommonValue, Market, PrivateValues, Wallet
from modernart_widget.wire.intent import Json

_LEDGER = ("treatment", "round", "signal", "bid", "won", "price", "value", "profit")


def snapshot(session: Session) -> Json:
    part, round = session.place
    store = session.store
    return {
        "kind": "experiment",
        "phase": session.phase,
        "token": session.token,
        "name": session.name,
        "parts": [_terms(treatment) for treatment in session.plan.treatments],
        "part": part,
        "round": round,
        "ledger": [{column: getattr(row, column) for column in _LEDGER} for row in session.rows],
        "painting": _painting(session.plan.id, session.plan.places.index((part, round))),
        "sale": _sale(session, session.sale) if session.sale else None,
        "file": store.path.name if store.path and session.rows else None,
        "notice": store.notice,
    }


@functools.lru_cache(maxsize=4)
def _painting(experiment: str, number: int) -> str:
    """Mere decoration: it says nothing of the value."""
    return painting_svg(random.Random(experiment).sample(CARDS, len(CARDS))[number % len(CARDS)])


def _terms(treatment: Treatment) -> Json:
    auction, scale = treatment.auction, treatment.scale
    return {
        "format": auction.name,
        "rounds": treatment.rounds,
        "bidders": treatment.bidders,
        "reserve": auction.reserve,
        "price": auction.price,
        "decimals": scale.decimals,
        "step": scale.tick,
        "market": _market(auction.market),
    }


def _market(market: Market) -> Json:
    if isinstance(market, CommonValue):
        return {"kind": "common", "low": market._low, "high": market._high, "noise": market._noise}
    if isinstance(market, Wallet):
        return {"kind": "wallet", "draws": [_draws(market._distribution)]}
    assert isinstance(market, PrivateValues)
    distributions = market._distributions[:1] if market._same_values else market._distributions
    return {"kind": "private", "draws": [_draws(each) for each in distributions]}


@functools.lru_cache(maxsize=64)
def _draws(distribution: Distribution) -> Json:
    low, high = distribution.span()
    return {"low": low, "high": high, "law": None if distribution.is_uniform else repr(distribution)}


def _sale(session: Session, sale: Sale) -> Json:
    if ending := session.ending:
        bids = public_bids(sale, ending)
        best = max(ending.bids)
        tied = not sale.treatment.auction.posts_price and ending.bids.count(best) > 1
        result = {"winner": ending.winner, "tied": tied and ending.winner is not None}
    else:
        bids = (
            session.ticker.gone() if session.ticker else dict(enumerate(sale.undisturbed.bids[: sale.seat]))
        )
        result = None
    return {
        "seat": sale.seat,
        "signal": sale.signal,
        "least": sale.least,
        "bids": [bids.get(seat) for seat in range(sale.treatment.bidders)],
        "clock": _clock(session.ticker) if session.ticker else None,
        "result": result,
    }


def _clock(ticker: Ticker) -> Json:
    return {
        "state": ticker.state,
        "tick": ticker.tick,
        "price": ticker.price,
        "start": ticker.start,
        "end": ticker.far_end,
        "limit": ticker.limit,
        "wait": ticker.wait,
    }
