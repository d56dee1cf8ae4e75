"""Runs many auctions."""

from collections.abc import Iterator, Sequence

import numpy as np

from modernart_widget._spelling import checks_keywords
from modernart_widget.lab import formats, memory
from modernart_widget.lab._numbers import count, generator
from modernart_widget.lab.auction import Auction, Seller
from modernart_widget.lab.formats import Outcome
from modernart_widget.lab.markets import Draw, Market
from modernart_widget.lab.results import Result
from modernart_widget.lab.seating import Strategies, priced, seated
from modernart_widget.lab.strategies import Bidder

# Auctions run in batches that fit the processor's cache, so the time grows only with their number.
_BATCH = 16_384
MOST_AUCTIONS = 10**18
# Beyond the signals and bids: the outcome, a seller's bid and a common value.
_OTHER_COLUMNS = 4


@checks_keywords
def simulate(
    format: str,
    market: Market,
    strategies: Strategies = None,
    *,
    auctions: int = 100_000,
    reserve: float = 0,
    seller: Seller | None = None,
    price: float | None = None,
    seed: int | None = 1,
) -> Result:
    """Run independent auctions, and return their means with standard errors.

    `strategies` is one function for all, or a list with one for each seat; None is the equilibrium.
    `price` is for "posted-price", and by default the seller's best. The same `seed` and market give the
    same values in every format and with any strategies, so runs compare like with like.
    """
    auction = Auction.of(format, market, reserve, seller, price)
    size = count("auctions", auctions, 1, MOST_AUCTIONS)
    memory.require(size, 8 * (2 * market.bidders + _OTHER_COLUMNS))
    auction = priced(auction)
    return run(auction, seated(auction, strategies), size, generator(seed))


def run(auction: Auction, bidders: Sequence[Bidder], size: int, rng: np.random.Generator) -> Result:
    values_rng, ties_rng = rng.spawn(2)
    seats, rows = auction.market.bidders, auction.market.bidders + len(bidders) + 1
    # One large block, which the system hands over several times as fast as many small ones.
    store = np.empty(rows * size)
    batches = []
    for start in range(0, size, _BATCH):
        block = store[rows * start : rows * (start + _BATCH)].reshape(rows, -1)
        draw = auction.market._draw(values_rng, block.shape[1], block[:seats])
        bids = formats.collect(auction, bidders, draw.signals, ties_rng, block[seats:-1])
        _, winner, block[-1] = formats.settle(auction, bids, ties_rng)
        batches.append((draw, Outcome(bids, winner, block[-1])))
    return Result(auction, batches)


def draws(market: Market, size: int, rng: np.random.Generator) -> Iterator[Draw]:
    for start in range(0, size, _BATCH):
        yield market._draw(rng, min(_BATCH, size - start))
