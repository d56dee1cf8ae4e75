"""Equilibria and optimal reserves, where the lab knows them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from modernart_widget._spelling import checks_keywords
from modernart_widget.lab.equilibria import fees, procurement, sealed, selling, several
from modernart_widget.lab.equilibria.models import NoEquilibrium
from modernart_widget.lab.equilibria.open import english, once_around
from modernart_widget.lab.formats import auction_of, auctions
from modernart_widget.lab.formats import several as several_units
from modernart_widget.lab.formats.base import Design, Format, Seat, Seller, Strategy
from modernart_widget.lab.formats.own import OwnRule
from modernart_widget.lab.markets import DrawnMarket, IndependentMarket, Market
from modernart_widget.lab.strategies import TRUTHFUL, Formula


@checks_keywords
def equilibrium(
    format: str | Design,
    market: Market,
    *,
    reserve: float = 0,
    seat: Seat | None = None,
    seller: Seller | None = None,
    units: int = 1,
    entry_fee: float = 0,
) -> Strategy:
    """The equilibrium strategy: a function from a value or signal, or an array of them, to the bid.

    `seat` is needed only where the seats bid differently; `seat="seller"` gives the strategy of a seller
    who bids. It is exact, or raises `NoEquilibrium`; `solve` finds approximate ones.
    """
    auction = auction_of(format, market, reserve, seller, units=units, entry_fee=entry_fee)
    chosen = None if seat is None else auction.seat(seat)
    if chosen == "seller":
        if not auction.seller_bids:
            raise ValueError('seat="seller" needs a seller who bids: seller=lab.Seller(value, bids=True).')
        return for_seller(auction)
    formulas = for_buyers(auction, chosen)
    if chosen is None and len(set(formulas)) > 1:
        raise ValueError("These bidders bid differently. Say whose strategy you want, as in seat=0.")
    return formulas[chosen or 0]


@checks_keywords
def optimal_reserve(market: Market, *, format: str = "second-price", seller: Seller | None = None) -> float:
    """The one reserve that is best for the seller when the buyers play the equilibrium.

    With `format="posted-price"` it is her best price. Raises `NoEquilibrium` where the lab knows none.
    """
    auction = auction_of(format, market, 0, seller)
    with _explained("best reserve", auction, "Compare a few with lab.simulate."):
        return selling.best_reserve(auction)


def for_buyers(auction: Format, seat: int | None = None) -> list[Formula]:
    """Each buyer's strategy. In a once-around, `seat` lets it be called without `to_come`."""
    way_out = "Give every seat a strategy, and test it with lab.best_response."
    if auction.why_unsolvable() is None:
        way_out = "lab.solve can search for one, and its .strategies are what lab.simulate takes."
    with _explained("equilibrium", auction, way_out):
        return _for_buyers(auction, seat)


def _for_buyers(auction: Format, seat: int | None = None) -> list[Formula]:
    market = auction.market
    if isinstance(auction, OwnRule):
        raise NoEquilibrium("the rule is your own")
    if _truth_dominates(auction):
        return [TRUTHFUL if market._sign > 0 else procurement.OWN_COST] * market.bidders
    if isinstance(market, DrawnMarket):
        raise NoEquilibrium("it knows the market only by its draws")
    if isinstance(market, IndependentMarket) and any(market._utilities):
        raise NoEquilibrium("a bidder has a utility of your own")
    if market._sign < 0:
        return procurement.mirrored(auction, _for_buyers)
    if auction.entry_fee:
        return [fees.with_fee(auction)] * market.bidders
    return _for_one_lot(auction, seat) if auction.one_lot else [_for_several(auction)] * market.bidders


def _truth_dominates(auction: Format) -> bool:
    """Whether a bid decides only if one wins, and never the price."""
    if not auction.market._private or auction.entry_fee:
        return False
    if auction.market._demand > 1:
        return isinstance(auction, several_units.VickreyAuction)
    return auction.pays_second_bid or auction.posts_price


def _for_one_lot(auction: Format, seat: int | None) -> list[Formula]:
    market, reserve = auction.market, auction.reserve
    floor = selling.seller_strategy(auction)[1] if auction.seller_bids else 0
    match auction:
        case auctions.FirstPriceAuction() | auctions.DutchAuction():
            return sealed.first_price(market, max(reserve, floor))
        case auctions.EnglishAuction():
            formula = english(market, reserve)
        case auctions.SecondPriceAuction():
            formula = sealed.second_price(market, reserve)
        case auctions.AllPayAuction():
            formula = sealed.all_pay(market, reserve)
        case auctions.OnceAroundAuction():
            formula = once_around(market, reserve, floor, seat)
        case _:
            raise NoEquilibrium("each refusal tells later buyers something about the value")
    return [formula] * market.bidders


def _for_several(auction: Format) -> Formula:
    if not isinstance(auction.market, IndependentMarket):
        raise NoEquilibrium("the values are not independent and private")
    match auction:
        case several_units.SequentialAuction():
            return several.sequential(auction, first_price=not auction.each.pays_second_bid)
        case several_units.UniformPriceAuction():
            return several.demand_reduction(auction)
        case _:
            return several.discriminatory(auction)


def for_seller(auction: Format) -> Strategy:
    bids = auction.seller._bids
    if callable(bids):
        return bids
    if bids is not True:
        return selling.fixed_bid(bids)
    with _explained("equilibrium", auction, ""):
        return selling.seller_strategy(auction)[0]


def priced(auction: Format) -> Format:
    """The auction with the seller's best price, if it needs one and has none."""
    if not auction.posts_price or auction.price is not None:
        return auction
    with _explained("best price", auction, "Name one with price=."):
        return replace(auction, price=selling.best_price(auction))


@contextmanager
def _explained(what: str, auction: Format, way_out: str) -> Iterator[None]:
    """Inside the package a NoEquilibrium gives only its reason. Make a whole message of it."""
    try:
        yield
    except NoEquilibrium as reason:
        message = f'The lab knows no {what} for "{auction.name}" in this market: {reason}. {way_out}'
        raise NoEquilibrium(message.strip()) from None
