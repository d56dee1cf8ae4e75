"""The parts of an experiment's snapshot. They hold only what the student may know by now."""

import functools
import random
from typing import Any

from modernart_widget.art.paintings import painting_svg
from modernart_widget.classroom.experiment.plan import Treatment
from modernart_widget.classroom.experiment.rules import description
from modernart_widget.classroom.experiment.sale import Ending, Sale
from modernart_widget.classroom.experiment.ticker import Ticker
from modernart_widget.classroom.results.record import Row
from modernart_widget.engine.cards import CARDS
from modernart_widget.lab.distributions import Distribution
from modernart_widget.lab.markets import CommonValue, DrawnMarket, Market, PrivateValues, Wallet
from modernart_widget.wire import classroom_snapshots as wire


def entry(row: Row) -> wire.Entry:
    return wire.Entry(*(getattr(row, column) for column in wire.Entry.__struct_fields__))


@functools.lru_cache(maxsize=4)
def painting(experiment: str, number: int) -> str:
    """Mere decoration: it says nothing of the value."""
    return painting_svg(random.Random(experiment).sample(CARDS, len(CARDS))[number % len(CARDS)])


def treatment(terms: Treatment) -> wire.Treatment:
    auction, scale = terms.auction, terms.scale
    market, rule = auction.market, terms.rule
    name: Any = "own" if rule else auction.name
    drawn = description(market._function) if isinstance(market, DrawnMarket) else None
    sizes = terms.rounds, terms.bidders, auction.reserve, auction.price
    return wire.Treatment(
        name, *sizes, scale.decimals, scale.tick, _market(market), rule.shown if rule else None, drawn
    )


def _market(market: Market) -> wire.PrivateMarket | wire.CommonMarket:
    if isinstance(market, DrawnMarket):
        ends = market._value_range()
        return (
            wire.PrivateMarket([wire.Draws(*ends, None)]) if market._private else wire.CommonMarket(*ends, 0)
        )
    if isinstance(market, CommonValue):
        return wire.CommonMarket(market._low, market._high, market._noise)
    if isinstance(market, Wallet):
        return wire.WalletMarket([_draws(market._distribution)])
    assert isinstance(market, PrivateValues)
    distributions = market._distributions[:1] if market._same_values else market._distributions
    return wire.PrivateMarket(list(map(_draws, distributions)))


@functools.lru_cache(maxsize=64)
def _draws(distribution: Distribution) -> wire.Draws:
    return wire.Draws(*distribution.span(), None if distribution.is_uniform else repr(distribution))


def _tied(sale: Sale, ending: Ending) -> bool:
    if ending.awards:
        level = [award for award in ending.awards if award.bid == ending.bids[sale.seat]]
        return len({(award.prize, award.payment) for award in level}) > 1 and sale.treatment.auction.by_rank
    tied = ending.bids.count(max(ending.bids)) > 1
    return tied and ending.winner is not None and not sale.treatment.auction.posts_price


def sale(sale: Sale, ending: Ending | None, ticker: Ticker | None) -> wire.Sale:
    result = clock = None
    if ending:
        bids = sale.public_bids(ending)
        result = wire.Ending(ending.winner, _tied(sale, ending), ending.awards)
    elif ticker:
        bids = ticker.gone()
        prices = ticker.price, ticker.start, ticker.far_end, ticker.limit
        clock = wire.PriceClock(ticker.state, ticker.tick, *prices, ticker.wait)
    else:
        bids = dict(enumerate(sale.undisturbed[: sale.seat]))
    by_seat = [bids.get(seat) for seat in range(sale.treatment.bidders)]
    return wire.Sale(sale.seat, sale.signal, sale.least, by_seat, clock, result)
