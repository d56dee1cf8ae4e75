"""The lots sold and where the money came from, read from the events in one quick pass each."""

from collections.abc import Iterable
from typing import NamedTuple

from modernart_widget.engine.cards import Auction, Card
from modernart_widget.engine.events import Event, FistClosed, Moved, Paid, Revealed, Settled, Sold
from modernart_widget.engine.moves import CardMove
from modernart_widget.engine.scoring import EMPTY_ROW, column_sums, payouts


class SoldLot(NamedTuple):
    """A lot that went to a gallery. `auctioneer` and `buyer` are seats."""

    round: int
    cards: tuple[Card, ...]
    auction: Auction
    auctioneer: int
    buyer: int
    price: int
    value: int  # what the whole lot would have paid, had the round ended at the hammer
    payout: int | None  # what the whole lot did pay; None until its round is settled
    move_count: int  # the moves made when it was sold, the last bid or pass included


class Sources(NamedTuple):
    """A seat's money is its starting money + selling - buying + collecting."""

    selling: int  # from other players, for lots
    buying: int  # to other players and the bank, for lots
    collecting: int  # from the bank, for paintings


def sold_lots(events: Iterable[Event]) -> list[SoldLot]:
    """Every lot sold, in order. A card that ends a round is not sold."""
    settled: list[SoldLot] = []
    unsettled: list[SoldLot] = []
    round, move_count = 1, 0
    played, columns = list(EMPTY_ROW), EMPTY_ROW
    for event in events:
        if type(event) is Moved:
            move_count += 1
            if isinstance(event.move, CardMove):
                played[event.move.card._column] += 1
        elif type(event) is FistClosed:
            move_count += 1
        elif type(event) is Revealed:
            played[event.card._column] += 1
        elif type(event) is Sold:
            value = len(event.lot) * payouts(tuple(played), columns)[event.lot[0]._column]
            sale = (event.lot, event.auction, event.auctioneer, event.buyer, event.price)
            unsettled.append(SoldLot(round, *sale, value, None, move_count))
        elif type(event) is Settled:
            pays = payouts(tuple(played), columns)
            settled += [lot._replace(payout=len(lot.cards) * pays[lot.cards[0]._column]) for lot in unsettled]
            columns = column_sums((columns, tuple(event.tiles.values())))
            round, played, unsettled = round + 1, list(EMPTY_ROW), []
    return settled + unsettled


def money_sources(events: Iterable[Event], seats: int) -> list[Sources]:
    """What each seat has taken in and paid out."""
    selling, buying, collecting = [0] * seats, [0] * seats, [0] * seats
    for event in events:
        if type(event) is Paid:
            if event.payer is not None:
                buying[event.payer] += event.amount
            if event.payee is not None:
                (collecting if event.payer is None else selling)[event.payee] += event.amount
    return list(map(Sources, selling, buying, collecting))
