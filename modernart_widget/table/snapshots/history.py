"""What has happened, from the public events: the log, the last sale and a round's settlement."""

from collections.abc import Iterable, Sequence
from itertools import takewhile, zip_longest
from typing import Any

from modernart_widget.analysis.lots import sold_lots
from modernart_widget.engine.cards import Card
from modernart_widget.engine.events import (
    Event,
    FistClosed,
    FistsOpened,
    Moved,
    Paid,
    Revealed,
    RoundStarted,
    Settled,
    Sold,
)
from modernart_widget.engine.history import cards_shown
from modernart_widget.engine.moves import VERBS, AmountMove, CardMove, Move, Offer, Reveal
from modernart_widget.engine.rules import CARDS_TO_END_ROUND
from modernart_widget.engine.scoring import column_sums, payouts, ranking
from modernart_widget.engine.view import View
from modernart_widget.wire import table_snapshots as wire

_MOST_BIDS_LOGGED = 5  # more would push the last sale out of sight


def ids(cards: Iterable[Card]) -> list[str]:
    return [card.id for card in cards]


def lot_start(events: Sequence[Event]) -> int:
    """The place of the last offer, or of the round's start."""
    for place in reversed(range(len(events))):
        event = events[place]
        if isinstance(event, RoundStarted) or (isinstance(event, Moved) and isinstance(event.move, Offer)):
            return place
    return 0


def as_action(seat: int, move: Move) -> wire.Action:
    verb: Any = VERBS[type(move)]
    card = move.card.id if isinstance(move, CardMove) else None
    return wire.Action(verb, seat, card, move.amount if isinstance(move, AmountMove) else None)


def _action(event: Event) -> wire.Action | None:
    """What a seat did, if this event says so."""
    if isinstance(event, FistClosed):
        return wire.Action("fist", event.seat)
    if isinstance(event, Revealed):
        return wire.Action("reveal", event.seat, event.card.id)
    if isinstance(event, Moved) and not isinstance(event.move, Reveal):
        return as_action(event.seat, event.move)
    return None


def last_actions(events: Sequence[Event], seats: int) -> list[wire.Action | None]:
    """What each seat last did in this lot."""
    last: list[wire.Action | None] = [None] * seats
    for event in events[lot_start(events) :]:
        if isinstance(event, FistsOpened):
            last = [wire.Action("bid" if bid else "pass", s, amount=bid) for s, bid in enumerate(event.bids)]
        elif done := _action(event):
            last[done.seat] = done
    return last


def _sale(events: Sequence[Event], place: int) -> wire.Sale:
    sold, before = events[place], events[place - 1]
    assert isinstance(sold, Sold)
    following = takewhile(lambda event: isinstance(event, Paid), events[place + 1 : place + 3])
    paid = [wire.Payment(event.payee, event.amount) for event in following if isinstance(event, Paid)]
    fists = list(before.bids) if isinstance(before, FistsOpened) else None
    return wire.Sale(place, ids(sold.lot), sold.auction, sold.auctioneer, sold.buyer, sold.price, paid, fists)


def log(events: Sequence[Event]) -> list[wire.LogLine]:
    """The last lot: its cards, its latest bids and its sale."""
    lines = filter(None, (_line(events, place) for place in range(lot_start(events), len(events))))
    latest = len(events) - _MOST_BIDS_LOGGED
    return [line for line in lines if not line.action or line.action.card or line.n >= latest]


class PastLog:
    """Every round and sale before the last lot, and the cards that ended a round or were revealed."""

    def __init__(self) -> None:
        self._events: Sequence[Event] = ()
        self._lines: tuple[wire.LogLine, ...] = ()

    def lines(self, events: Sequence[Event]) -> tuple[wire.LogLine, ...]:
        """The same object, until another lot is past. In play only the new events are read."""
        past, known = events[: lot_start(events)], len(self._events)
        if past[:known] != self._events:
            known, self._lines = 0, ()
        places = (
            place
            for place, (event, following) in enumerate(zip_longest(past[known:], past[known + 1 :]), known)
            if type(event) in (Sold, RoundStarted, Revealed) or type(following) is Settled
        )
        self._events = past
        self._lines += tuple(filter(None, (_line(past, place) for place in places)))
        return self._lines


def _line(events: Sequence[Event], place: int) -> wire.LogLine | None:
    event = events[place]
    if isinstance(event, Sold):
        return wire.LogLine(place, sale=_sale(events, place))
    if isinstance(event, RoundStarted):
        return wire.LogLine(place, round=event.round)
    return wire.LogLine(place, done) if (done := _action(event)) else None


def last_sale(events: Sequence[Event]) -> wire.Sale | None:
    """The sale, until the next card is offered."""
    places = range(lot_start(events), len(events))
    return next((_sale(events, place) for place in places if isinstance(events[place], Sold)), None)


def settlement(view: View, round: int) -> wire.Settlement:
    events = view.events
    place, settled = next((p, e) for p, e in enumerate(events) if isinstance(e, Settled) and e.round == round)
    played = tuple(settled.played.values())
    earlier = column_sums(view._board.tableau[: round - 1])
    pays = payouts(played, earlier)
    *_, (_, last_card) = cards_shown(events[:place])
    last = next(filter(None, map(_action, reversed(events[:place]))))
    lots = [lot for lot in sold_lots(events) if lot.round == round]
    return wire.Settlement(
        round=round,
        seat=last.seat,
        card=last_card.id,
        fifth=played[last_card._column] == CARDS_TO_END_ROUND,
        ranking=[
            wire.Rank(c, played[c], tile=pays[c] and pays[c] - earlier[c], earlier=earlier[c], pays=pays[c])
            for c in ranking(played)
        ],
        lots=[
            [wire.Purchase(ids(lot.cards), lot.price, lot.payout or 0) for lot in lots if lot.buyer == seat]
            for seat in range(len(view.players))
        ],
    )
