"""What a student is shown of a treatment and of a past round, alone or in a room."""

import functools
import math
import random
from typing import Any

from modernart_widget.art.paintings import painting_svg
from modernart_widget.classroom.experiment.rules import description
from modernart_widget.classroom.experiment.treatment import Treatment
from modernart_widget.classroom.results.record import Row
from modernart_widget.engine.cards import CARDS
from modernart_widget.lab.distributions import Distribution
from modernart_widget.lab.markets import CommonValue, DrawnMarket, IndependentMarket, Market, Wallet
from modernart_widget.wire import classroom_snapshots as wire


def entry(row: Row) -> wire.Entry:
    row = row._replace(bid=as_sent(row.bid))
    return wire.Entry(*(getattr(row, column) for column in wire.Entry.__struct_fields__))


def as_sent(bid: float | None) -> float | None:
    """In a row, a supplier who passes has offered infinity."""
    return 0.0 if bid == math.inf else bid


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
    told = _market(market), rule.shown if rule else None, drawn
    return wire.Treatment(
        name, *sizes, scale.decimals, scale.tick, *told, auction.units, market._demand, terms.series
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
    assert isinstance(market, IndependentMarket)
    distributions = market._distributions[:1] if market._same_values else market._distributions
    return (wire.PrivateMarket if market._sign > 0 else wire.CostMarket)(list(map(_draws, distributions)))


@functools.lru_cache(maxsize=64)
def _draws(distribution: Distribution) -> wire.Draws:
    return wire.Draws(*distribution.span(), None if distribution.is_uniform else repr(distribution))
