"""What has happened, from the public events: the log, the last sale and a round's settlement."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import takewhile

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
from modernart_widget.engine.moves import VERBS, AmountMove, CardMove, Offer, Reveal
from modernart_widget.engine.rules import CARDS_TO_END_ROUND
from modernart_widget.engine.scoring import column_sums, payouts, ranking
from modernart_widget.engine.view import View
from modernart_widget.wire.intent import Json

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


def action(event: Event) -> Json | None:
    """What a seat did, if this event says so."""
    if isinstance(event, FistClosed):
        return {"kind": "fist", "seat": event.seat}
    if isinstance(event, Revealed):
        return {"kind": "reveal", "seat": event.seat, "card": event.card.id}
    if not isinstance(event, Moved) or isinstance(event.move, Reveal):
        return None
    done: Json = {"kind": VERBS[type(event.move)], "seat": event.seat}
    if isinstance(event.move, CardMove):
        done["card"] = event.move.card.id
    elif isinstance(event.move, AmountMove):
        done["amount"] = event.move.amount
    return done


def last_actions(events: Sequence[Event], seats: int) -> list[Json | None]:
    """What each seat last did in this lot."""
    last: list[Json | None] = [None] * seats
    for event in events[lot_start(events) :]:
        if isinstance(event, FistsOpened):
            last = [
                {"kind": "bid" if bid else "pass", "seat": s, "amount": bid}
                for s, bid in enumerate(event.bids)
            ]
        elif done := action(event):
            last[done["seat"]] = done
    return last


def _sale(events: Sequence[Event], place: int) -> Json:
    sold, before = events[place], events[place - 1]
    assert isinstance(sold, Sold)
    following = takewhile(lambda event: isinstance(event, Paid), events[place + 1 : place + 3])
    return {
        "kind": "sold",
        "n": place,
        "cards": ids(sold.lot),
        "auction": sold.auction.value,
        "auctioneer": sold.auctioneer,
        "seat": sold.buyer,
        "amount": sold.price,
        "paid": [{"to": paid.payee, "amount": paid.amount} for paid in following if isinstance(paid, Paid)],
        "fists": list(before.bids) if isinstance(before, FistsOpened) else None,
    }


def log(events: Sequence[Event]) -> list[Json]:
    """The last lot: its cards, its latest bids and its sale. `n` is the event's number."""
    return _lines(events, lot_start(events), in_full=True)


def past_log(events: Sequence[Event]) -> tuple[Json, ...]:
    """Every round and sale before the last lot. It changes once a lot, so it is cached: do not alter it."""
    return _past_log(_Past(events[: lot_start(events)]))


class _Past(tuple[Event, ...]):
    def __hash__(self) -> int:
        return len(self)  # hashing each event would cost what the cache saves


@lru_cache(maxsize=16)
def _past_log(events: _Past) -> tuple[Json, ...]:
    return tuple(_lines(events, 0, in_full=False))


def _lines(events: Sequence[Event], start: int, in_full: bool) -> list[Json]:
    lines = []
    for place, event in enumerate(events[start:], start):
        if isinstance(event, Sold):
            lines.append(_sale(events, place))
        elif isinstance(event, RoundStarted):
            lines.append({"kind": "round", "n": place, "round": event.round})
        elif (in_full or _is_never_sold(events, place)) and (done := action(event)):
            is_news = "card" in done or place >= len(events) - _MOST_BIDS_LOGGED
            lines += [{**done, "n": place}] if is_news else []
    return lines


def _is_never_sold(events: Sequence[Event], place: int) -> bool:
    """Whether this event plays a card that no sale will mention."""
    ends_round = place + 1 < len(events) and isinstance(events[place + 1], Settled)
    return ends_round or isinstance(events[place], Revealed)


def last_sale(events: Sequence[Event]) -> Json | None:
    """The sale, until the next card is offered."""
    places = range(lot_start(events), len(events))
    return next((_sale(events, place) for place in places if isinstance(events[place], Sold)), None)


def settlement(view: View, round: int) -> Json:
    events = view.events
    place, settled = next((p, e) for p, e in enumerate(events) if isinstance(e, Settled) and e.round == round)
    played = tuple(settled.played.values())
    earlier = column_sums(view._board.tableau[: round - 1])
    pays = payouts(played, earlier)
    *_, (_, last_card) = cards_shown(events[:place])
    lots = [lot for lot in sold_lots(events) if lot.round == round]
    return {
        "round": round,
        "card": last_card.id,
        "fifth": played[last_card._column] == CARDS_TO_END_ROUND,
        "ranking": [
            {
                "artist": c,
                "played": played[c],
                "tile": pays[c] and pays[c] - earlier[c],
                "earlier": earlier[c],
                "pays": pays[c],
            }
            for c in ranking(played)
        ],
        "lots": [
            [
                {"cards": ids(lot.cards), "cost": lot.price, "paid": lot.payout}
                for lot in lots
                if lot.buyer == seat
            ]
            for seat in range(len(view.players))
        ],
    }
