"""What has happened, from the public events: the log, the last sale and a round's settlement."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import takewhile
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
    return _lines(events, lot_start(events), in_full=True)


def past_log(events: Sequence[Event]) -> tuple[wire.LogLine, ...]:
    """Every round and sale before the last lot. It changes once a lot, so it is cached: do not alter it."""
    return _past_log(_Past(events[: lot_start(events)]))


class _Past(tuple[Event, ...]):
    def __hash__(self) -> int:
        return len(self)  # hashing each event would cost what the cache saves


@lru_cache(maxsize=16)
def _past_log(events: _Past) -> tuple[wire.LogLine, ...]:
    return tuple(_lines(events, 0, in_full=False))


def _lines(events: Sequence[Event], start: int, in_full: bool) -> list[wire.LogLine]:
    lines = []
    for place, event in enumerate(events[start:], start):
        if isinstance(event, Sold):
            lines.append(wire.LogLine(place, sale=_sale(events, place)))
        elif isinstance(event, RoundStarted):
            lines.append(wire.LogLine(place, round=event.round))
        elif (in_full or _is_never_sold(events, place)) and (done := _action(event)):
            is_news = done.card or place >= len(events) - _MOST_BIDS_LOGGED
            lines += [wire.LogLine(place, done)] if is_news else []
    return lines


def _is_never_sold(events: Sequence[Event], place: int) -> bool:
    """Whether this event plays a card that no sale will mention."""
    ends_round = place + 1 < len(events) and isinstance(events[place + 1], Settled)
    return ends_round or isinstance(events[place], Revealed)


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
    lots = [lot for lot in sold_lots(events) if lot.round == round]
    return wire.Settlement(
        round=round,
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
