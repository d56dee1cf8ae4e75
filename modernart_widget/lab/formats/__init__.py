"""The seven formats, a class each. Users name them by strings, which only this package compares."""

from modernart_widget._spelling import brief, unknown
from modernart_widget.lab._numbers import amount
from modernart_widget.lab.formats import auctions
from modernart_widget.lab.formats.base import Format, Seller
from modernart_widget.lab.markets import Market

FORMATS: dict[str, type[Format]] = {
    format.name: format
    for format in (
        auctions.EnglishAuction,
        auctions.DutchAuction,
        auctions.FirstPriceAuction,
        auctions.SecondPriceAuction,
        auctions.AllPayAuction,
        auctions.OnceAroundAuction,
        auctions.PostedPrice,
    )
}


def auction_of(
    format: str, market: Market, reserve: float = 0, seller: Seller | None = None, price: float | None = None
) -> Format:
    """Check what the user gave, and make the auction."""
    if isinstance(format, Market):
        raise TypeError('The format comes first and the market second: ("first-price", market).')
    if not isinstance(format, str) or format not in FORMATS:
        raise ValueError(unknown("format", format, FORMATS))
    if not isinstance(market, Market):
        raise TypeError(f"market must be a market, such as lab.PrivateValues(4), not {brief(market)}.")
    if seller is not None and not isinstance(seller, Seller):
        raise TypeError(f"seller must be a seller, such as lab.Seller(value=20), not {brief(seller)}.")
    posted = None if price is None else amount("price", price)
    auction = FORMATS[format](market, amount("reserve", reserve), seller or Seller(), posted)
    auction.check()
    return auction
