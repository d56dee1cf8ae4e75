"""Equilibria and optimal reserves, where the lab knows them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from modernart_widget._spelling import checks_keywords
from modernart_widget.lab.equilibria import sealed, selling
from modernart_widget.lab.equilibria.models import NoEquilibrium
from modernart_widget.lab.equilibria.open import english, once_around
from modernart_widget.lab.formats import auction_of, auctions
from modernart_widget.lab.formats.base import Format, Seat, Seller, Strategy
from modernart_widget.lab.markets import Market
from modernart_widget.lab.strategies import TRUTHFUL, Formula


@checks_keywords
def equilibrium(
    format: str,
    market: Market,
    *,
    reserve: float = 0,
    seat: Seat | None = None,
    seller: Seller | None = None,
) -> Strategy:
    """The equilibrium strategy: a function from a value or signal, or an array of them, to the bid.

    `seat` is needed only where the seats bid differently; `seat="seller"` gives the strategy of a seller
    who bids. Raises `NoEquilibrium` where the lab knows none.
    """
    auction = auction_of(format, market, reserve, seller)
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
    market, reserve = auction.market, auction.reserve
    way_out = "Give every seat a strategy, and test it with lab.best_response."
    with _explained("equilibrium", auction, way_out):
        if market._private and (auction.pays_second_bid or auction.posts_price):
            return [TRUTHFUL] * market.bidders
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
