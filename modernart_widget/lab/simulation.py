"""`simulate`: many auctions with given strategies."""

from modernart_widget._numbers import count
from modernart_widget._spelling import checks_keywords
from modernart_widget.lab._numbers import generator
from modernart_widget.lab.equilibria import priced
from modernart_widget.lab.formats import auction_of
from modernart_widget.lab.formats.base import Design, Seller
from modernart_widget.lab.markets import Market
from modernart_widget.lab.results import Result
from modernart_widget.lab.running import (
    MOST_AUCTIONS,
    Strategies,
    require_memory,
    run,
    seated,
    warn_of_negative_bids,
)

# Beyond the signals and bids: the outcome, a seller's bid and a common value.
_OTHER_COLUMNS = 4


@checks_keywords
def simulate(
    format: str | Design,
    market: Market,
    strategies: Strategies = None,
    *,
    auctions: int = 100_000,
    reserve: float = 0,
    seller: Seller | None = None,
    price: float | None = None,
    units: int = 1,
    entry_fee: float = 0,
    seed: int | None = 1,
) -> Result:
    """Run independent auctions, and return their means with standard errors.

    `strategies` is one function for all, or a list with one for each seat; None is the equilibrium.
    `price` is for "posted-price", and by default the seller's best. Whoever bids pays the `entry_fee`.
    The same `seed` and market give the same values in every format and with any strategies, so runs
    compare like with like.
    """
    auction = auction_of(format, market, reserve, seller, price, units=units, entry_fee=entry_fee)
    size = count("auctions", auctions, 1, MOST_AUCTIONS)
    # For each bid: a signal and the bid; in other formats also a payment and a rank, or a bid in each sale.
    each_bid = 2 if auction.plain else 3 + (auction.units if "sale" in auction.keywords else 1)
    require_memory(size, 8 * (each_bid * market.bidders * market._demand + _OTHER_COLUMNS))
    auction = priced(auction)
    bidders = seated(auction, strategies)
    batches = run(auction, bidders, size, generator(seed))
    warn_of_negative_bids(bidders)
    return Result(auction, batches)
