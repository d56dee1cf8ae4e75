"""The four selling auctions, run move by move from every seat's plan. Amounts are whole thousands."""

from typing import Any

import numpy as np

from modernart_widget.bots.expert import bidding
from modernart_widget.bots.expert.memory import NO_CEILING
from modernart_widget.bots.expert.position import ONCE_AROUND, OPEN, SEALED, SLOTS, Array
from training.compiled import compiled

Record = Any

# One auction: what each seat means to do, and then what came of it.
SALE = np.dtype(
    [
        ("limits", "i8", (len(SLOTS), len(SLOTS))),  # (seat, leader)
        ("amount", "i8", len(SLOTS)),
        ("stride", "f4", len(SLOTS)),  # below 0 for an Expert, who raises in its own way
        ("buyer", "i8"),
        ("price", "i8"),
        ("floor", "f4", len(SLOTS)),
        ("ceiling", "f4", len(SLOTS)),
    ]
)

_open_bid, _once_around_bid = compiled(bidding.open_bid), compiled(bidding.once_around_bid)


@compiled
def _limit(sale: Record, seat: int) -> int:
    """Nobody bids for a lot that is theirs if they pass."""
    return 0 if seat == sale["buyer"] else int(sale["limits"][seat, sale["buyer"]])


@compiled
def _open(sale: Record, seller: int, seats: int) -> None:
    seat, waiting = seller, seats
    while waiting:
        seat = (seat + 1) % seats
        standing, limit = sale["price"], _limit(sale, seat)
        if sale["stride"][seat] < 0:
            bid = _open_bid(standing, limit, sale["amount"][seat])
        else:
            raised = standing + max(int((limit - standing) * sale["stride"][seat] + 1e-3), 1)
            bid = raised if limit > standing else 0
        if bid:
            sale["buyer"], sale["price"], waiting = seat, bid, seats - 1
            sale["floor"][seat], sale["ceiling"][seat] = bid, NO_CEILING
        else:
            waiting -= 1
            sale["ceiling"][seat] = min(sale["ceiling"][seat], standing)


@compiled
def _once_around(sale: Record, seller: int, seats: int, direction: int) -> None:
    for step in range(1, seats + 1):
        seat, standing = (seller + direction * step) % seats, sale["price"]
        planned = 0 if seat == seller else sale["amount"][seat]
        bid = _once_around_bid(standing, _limit(sale, seat), planned)
        if bid:
            sale["buyer"], sale["price"], sale["floor"][seat] = seat, bid, bid
        if bid != standing + 1:  # the least raise says nothing of how much further they would go
            sale["ceiling"][seat] = max(bid, standing)


@compiled
def _sealed(sale: Record, seller: int, seats: int) -> None:
    for step in range(seats):
        seat = (seller + step) % seats
        bid = sale["floor"][seat] = sale["ceiling"][seat] = sale["amount"][seat]
        if bid > sale["price"]:
            sale["buyer"], sale["price"] = seat, bid


@compiled
def _fixed_price(sale: Record, seller: int, seats: int) -> None:
    price = sale["amount"][seller]
    sale["price"] = sale["floor"][seller] = sale["ceiling"][seller] = price
    for step in range(1, seats):
        seat = (seller + step) % seats
        if sale["limits"][seat, seller] >= price:
            sale["buyer"], sale["floor"][seat] = seat, price
            return
        sale["ceiling"][seat] = price - 1


@compiled
def run(tables: Array, rows: Array, sales: Array) -> None:
    """Fill in the outcome of each sale."""
    for i, row in enumerate(rows):
        table, sale = tables[row], sales[i]
        seller, seats, form = table["turn"], table["seats"], table["lot_format"]
        sale["buyer"] = seller
        sale["ceiling"][:] = NO_CEILING
        if form == OPEN:
            _open(sale, seller, seats)
        elif form == ONCE_AROUND:
            _once_around(sale, seller, seats, 1 if table["classic"] else -1)
        elif form == SEALED:
            _sealed(sale, seller, seats)
        else:
            _fixed_price(sale, seller, seats)
        for seat in range(seats):
            if sale["ceiling"][seat] >= table["money"][seat]:  # it was the purse that stopped them
                sale["ceiling"][seat] = NO_CEILING
