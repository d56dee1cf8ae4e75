"""The rules of the seven formats, for many auctions at once: first the bids, then who wins and pays what.

Arrays have a row for each seat and a column for each auction. A seller who bids has the last row.
A bid of 0, or one below the reserve, is a pass.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from modernart_widget.lab._numbers import Array, Mask
from modernart_widget.lab.auction import PAYS_SECOND_BID, Auction
from modernart_widget.lab.strategies import Bidder

Seats = NDArray[np.int16]

NOBODY = -1
_SMALLEST_BID = 5e-324


class Outcome(NamedTuple):
    bids: Array
    winner: Seats  # a seat, NOBODY, or the number of bidders when the seller buys
    price: Array  # what the winner pays; 0 when there is none


def play(auction: Auction, bidders: Sequence[Bidder], signals: Array, rng: np.random.Generator) -> Outcome:
    return settle(auction, collect(auction, bidders, signals, rng), rng)


def collect(
    auction: Auction,
    bidders: Sequence[Bidder],
    signals: Array,
    rng: np.random.Generator,
    out: Array | None = None,
) -> Array:
    """Everyone's bid, drop-out price or highest acceptable price."""
    seen = list(signals)
    if auction.seller_bids:
        seen.append(np.full(signals.shape[1], auction.seller._value))
    bids = np.empty((len(bidders), signals.shape[1])) if out is None else out
    if auction.format == "once-around":
        _go_around(auction, bidders, seen, bids)
        return bids
    for seat, bidder in enumerate(bidders):
        bids[seat] = bidder.bids(seen[seat], dropouts=())
    if auction.format == "english" and any(bidder.keywords for bidder in bidders):
        _run_clock(auction, bidders, seen, bids, rng)
    return bids


def settle(auction: Auction, bids: Array, rng: np.random.Generator) -> Outcome:
    """Who wins and at what price, given the final bids. In a once-around, a pass must be given as 0."""
    if auction.format == "posted-price":
        return _first_to_accept(auction, bids)
    if auction.format in PAYS_SECOND_BID:
        best, price = _best_two(bids)
    else:
        best = price = bids.max(axis=0)
    sold = counts(auction, best)
    winner = _any_of(bids == best, rng, sold)
    if auction.format in PAYS_SECOND_BID:
        # The reserve is the seller's own, so she does not pay it to keep a lot that nobody wants.
        free = (winner == auction.market.bidders) & ~counts(auction, price) if auction.seller_bids else None
        price = np.maximum(price, auction.reserve)
        if free is not None:
            price[free] = 0
    if not sold.all():
        winner = (winner + 1) * sold - 1
        price = price * sold
    return Outcome(bids, winner, price)


def counts(auction: Auction, bids: Array) -> Mask:
    """Which of these are bids and not passes."""
    return bids >= max(auction.reserve, _SMALLEST_BID)


def paid(auction: Auction, outcome: Outcome, seat: int) -> Array:
    if auction.format == "all-pay" and seat < len(outcome.bids):
        return np.asarray(outcome.bids[seat] * counts(auction, outcome.bids[seat]))
    return np.asarray(outcome.price * (outcome.winner == seat))


def profit(auction: Auction, outcome: Outcome, values: Array, seat: int) -> Array:
    won = outcome.winner == seat
    if auction.format == "all-pay":
        return np.asarray(values[seat] * won - paid(auction, outcome, seat))
    return np.asarray((values[seat] - outcome.price) * won + 0.0)  # adding 0 turns −0 into 0


def sold(auction: Auction, outcome: Outcome) -> Mask:
    """Where the lot went to a buyer."""
    return np.asarray((outcome.winner != NOBODY) & (outcome.winner != auction.market.bidders))


def revenue(auction: Auction, outcome: Outcome) -> Array:
    """What the buyers pay the seller."""
    if auction.format == "all-pay":
        bids = outcome.bids[: auction.market.bidders]
        return np.asarray((bids * counts(auction, bids) if auction.reserve else bids).sum(axis=0))
    if auction.seller_bids or auction.seller._must_buy:
        return np.asarray(outcome.price * sold(auction, outcome))
    return outcome.price


def seller_payoff(auction: Auction, outcome: Outcome) -> Array:
    """The revenue, plus her value where she is left with the lot, less what she pays the bank."""
    kept = auction.seller._value * ~sold(auction, outcome)
    return np.asarray(revenue(auction, outcome) + kept - paid(auction, outcome, auction.market.bidders))


def raises(auction: Auction, bids: Array, high_bid: Array) -> Mask:
    """Which bids count in a once-around, where `high_bid` is 0 until someone has bid."""
    return (bids > high_bid) & counts(auction, bids)


def _best_two(bids: Array) -> tuple[Array, Array]:
    best, second = np.maximum(bids[0], bids[1]), np.minimum(bids[0], bids[1])
    for row in bids[2:]:
        np.maximum(second, np.minimum(best, row), out=second)
        np.maximum(best, row, out=best)
    return best, second


def _any_of(level: Mask, rng: np.random.Generator, matters: Mask | bool = True) -> Seats:
    """In each column, one of the rows that are true, at random."""
    rows = np.arange(len(level), dtype=np.uint8)[:, None]
    chosen: Seats = (level * rows).max(axis=0).astype(np.int16)
    tied = np.flatnonzero((level.sum(axis=0, dtype=np.uint8) > 1) & matters)
    if len(tied):
        chosen[tied] = np.where(level[:, tied], rng.random((len(level), len(tied))), -1).argmax(axis=0)
    return chosen


def _first_to_accept(auction: Auction, limits: Array) -> Outcome:
    assert auction.price is not None
    buyers, size = limits.shape
    # Seats count down from the number of buyers, so that the first to accept is the largest.
    turns = np.arange(buyers, 0, -1, dtype=np.uint8)[:, None]
    first = ((limits >= max(auction.price, _SMALLEST_BID)) * turns).max(axis=0)
    winner = (buyers - first).astype(np.int16)
    if auction.seller._must_buy:
        return Outcome(limits, winner, np.full(size, auction.price))
    taken = first > 0
    return Outcome(limits, (winner + 1) * taken - 1, auction.price * taken)


def _go_around(auction: Auction, bidders: Sequence[Bidder], seen: list[Array], bids: Array) -> None:
    buyers = auction.market.bidders
    high_bid = np.zeros(len(seen[0]))
    for seat, bidder in enumerate(bidders):
        standing = np.maximum(high_bid, auction.reserve)
        bid = bidder.bids(seen[seat], standing=standing, to_come=max(buyers - 1 - seat, 0))
        valid = raises(auction, bid, high_bid)
        if seat == buyers:
            valid &= high_bid > 0  # with no bid, the seller keeps the lot for nothing
        np.multiply(bid, valid, out=bids[seat])
        np.maximum(high_bid, bids[seat], out=high_bid)


def _run_clock(
    auction: Auction, bidders: Sequence[Bidder], seen: list[Array], limits: Array, rng: np.random.Generator
) -> None:
    """Let buyers leave one by one, and the rest think again. `limits` ends as the prices at which they go."""
    buyers = auction.market.bidders
    entered = counts(auction, limits)
    gone = np.zeros(limits.shape)  # infinite once a buyer has left
    columns = np.arange(limits.shape[1])
    dropouts: list[Array] = []
    # When the last rival leaves the sale is over, unless the seller is still in.
    for _ in range(buyers - 1 if auction.seller_bids else buyers - 2):
        waiting = limits[:buyers] + gone[:buyers]
        lowest = waiting.min(axis=0)
        gone[_any_of(waiting == lowest, rng), columns] = np.inf
        clock = np.maximum(lowest, auction.reserve)
        dropouts.append(clock)
        for seat, bidder in enumerate(bidders):
            if bidder.keywords:
                still_in = limits[seat] >= clock if seat == buyers else gone[seat] == 0
                where = np.flatnonzero(still_in & entered[seat])
                history = tuple(prices[where] for prices in dropouts)
                limits[seat][where] = np.maximum(
                    bidder.bids(seen[seat][where], dropouts=history), history[-1]
                )
    # Someone who has left cannot win a tie with those who left at the same price but later.
    early = (gone > 0) & (limits == limits.max(axis=0))
    limits[early] = np.nextafter(limits[early], 0)
