"""Reading a game's moves and cards back out of its events."""

from collections.abc import Iterable, Iterator, Sequence

from modernart_widget.engine.cards import Card
from modernart_widget.engine.events import Event, FistClosed, FistsOpened, Moved, Revealed
from modernart_widget.engine.moves import PASS, CardMove, Move, bid


def moves_made(events: Iterable[Event], fists: Sequence[int]) -> list[tuple[int, Move]]:
    """Every (seat, move) in order. `fists` has the amounts in those that are still closed."""
    made: list[tuple[int, Move]] = []
    closed: list[int] = []

    def open_fists(bids: Sequence[int]) -> None:
        made.extend((seat, bid(bids[seat]) if bids[seat] else PASS) for seat in closed)
        closed.clear()

    for event in events:
        if isinstance(event, Moved):
            made.append((event.seat, event.move))
        elif isinstance(event, FistClosed):
            closed.append(event.seat)
        elif isinstance(event, FistsOpened):
            open_fists(event.bids)
    open_fists(fists)
    return made


def cards_shown(events: Iterable[Event]) -> Iterator[tuple[int | None, Card]]:
    """Every card played, in order, with the seat that held it: None for the mystery hand."""
    for event in events:
        if isinstance(event, Moved):
            if isinstance(event.move, CardMove):
                yield event.seat, event.move.card
        elif isinstance(event, Revealed):
            yield None, event.card
