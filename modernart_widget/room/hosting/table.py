"""One table of a match. Unlike a notebook's, it waits for nobody beyond a deadline."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from modernart_widget.analysis.lots import sold_lots
from modernart_widget.bots.seating import harmless_move
from modernart_widget.engine.cards import Auction
from modernart_widget.engine.events import Settled
from modernart_widget.engine.game import Game
from modernart_widget.engine.moves import Move, Offer
from modernart_widget.engine.record import encode_move
from modernart_widget.engine.view import View
from modernart_widget.room.hosting import deadlines
from modernart_widget.room.hosting.deadlines import MOST_MISSES, Deadlines
from modernart_widget.room.hosting.hints import RoomHints
from modernart_widget.room.hosting.people import Device, Member
from modernart_widget.table import handlers
from modernart_widget.table.client import TableClient
from modernart_widget.table.options import COUNTDOWN
from modernart_widget.table.playing import Playing
from modernart_widget.table.seats import Occupant
from modernart_widget.table.snapshots.history import PastLog
from modernart_widget.table.timing import TIME_TO_BID, beats
from modernart_widget.wire import table_intents as intents
from modernart_widget.wire.clock import Timer
from modernart_widget.wire.messages import Intent, Refused
from modernart_widget.wire.table_snapshots import Hint

if TYPE_CHECKING:
    from modernart_widget.room.hosting.match import HostedMatch

_MOST_DELAYS = 2  # how often people who make up a bid can put off the hammer, for each standing bid


class RoomTable(Playing):
    """Whatever changes it calls `touch`, and the room then calls `catch_up` and tells its screens."""

    def __init__(self, match: "HostedMatch", number: int, game: Game, occupants: Sequence[Occupant]) -> None:
        self._venue = match.venue
        super().__init__(game, occupants, match.options, self._new_timer)
        self.match, self.number = match, number
        self.members: dict[int, Member] = {}  # by seat
        self.watchers: set[Device] = set()
        self.misses = [0] * len(occupants)  # harmless moves in a row
        self.made_for = [0] * len(occupants)  # all moves that a person did not make, or order, themselves
        self.lots = sold_lots(game.events)
        self._past = PastLog()
        self.past_log = self._past.lines(game.events)
        self.deadlines = Deadlines(match.plan.move_time)
        self.reading = Deadlines(min(match.plan.move_time, deadlines.READING_TIME))
        self.settled: int | None = None  # the round whose settlement is showing
        self.unread: set[int] = set()
        self._alarm = self._new_timer()  # until the next deadline
        self._return = self._new_timer()  # while it runs, the table waits for its phones after a restart
        self._timed: object = None  # what `timer` is running for
        self._rings: float | None = None  # when `_alarm` does
        self._thinking = False
        self._delays = 0
        self._hints = RoomHints(self._venue.thinkers, self.touch)

    @property
    def is_finished(self) -> bool:
        return self.game.over or self.match.stopped

    def touch(self) -> None:
        self._venue.touched.add(self)

    def _new_timer(self) -> Timer:
        return self._venue.timer(self.touch)

    def reopen(self) -> None:
        """It comes from the journal."""
        if not self.is_finished:
            self._return.start(deadlines.RETURN_TIME, self.touch)
            self._show_settlement()

    # What a client has

    def people(self, client: TableClient) -> tuple[int, ...]:
        return tuple(seat for seat, member in self.members.items() if member.device is client)

    def view(self, client: TableClient) -> View:
        return self.game.view(next(iter(self.people(client)), None))

    def settlement(self, client: TableClient) -> int | None:
        """The last one holds nothing up, so each reads it for as long as they like."""
        return self.settled if not self.game.over or self.unread.intersection(self.people(client)) else None

    def hint(self, client: TableClient) -> Hint | None:
        if not (self.people(client) and client.hint_for and self.shows_hint(client)):
            return None
        return self._hints.latest(*client.hint_for)

    def stands_in(self, seat: int) -> bool:
        return self.misses[seat] >= MOST_MISSES

    # What people do

    def follow(self, device: Device, intent: Intent) -> None:
        (seat,) = device.seats
        if isinstance(intent, intents.Move | intents.Order):
            self._check_in_time(seat, intent)
        if isinstance(intent, intents.Dismiss):
            if intent.round == self.settled and seat in self.unread:
                self.unread.remove(seat)
                self.touch()
            return
        handlers.follow_player(self, device, intent)
        if isinstance(intent, intents.Move | intents.Order):
            self.misses[seat] = 0
            self.touch()
        elif isinstance(intent, intents.Hint):
            self._fetch_hints()

    def _check_in_time(self, seat: int, intent: intents.Move | intents.Order) -> None:
        if self.is_finished:
            raise handlers.stale()
        if self.options.paused:
            raise Refused("room.refused.paused")
        if self.settled:
            raise Refused("room.refused.reading")
        view = self.game.view(None)
        is_current = intent.token == self.token(seat) and view.auction is Auction.OPEN
        if is_current and isinstance(intent, intents.Move) and intent.verb == "bid":
            leader = view.high_bidder
            if leader not in (None, seat) and intent.amount is not None and intent.amount <= view.high_bid:
                name = self.game.players[leader or 0]
                raise Refused("room.refused.came-second", name=name, high_bid=view.high_bid)

    def welcome_back(self, seat: int, in_person: bool = False) -> None:
        """A page may come back without its owner. Then one more miss gives the bot the seat again."""
        self.misses[seat] = 0 if in_person else min(self.misses[seat], MOST_MISSES - 1)
        self.touch()

    def give_time(self) -> None:
        view = self.game.view(None)
        if view.auction is Auction.OPEN and self._delays < _MOST_DELAYS:
            self._delays += 1
            self.countdown.restart()
            if self.timer.running and self.options.pace:
                self.timer.start(max(TIME_TO_BID, self.options.pace * beats(view)), self._move_next)
            self.touch()

    def _fetch_hints(self) -> None:
        for seat, member in self.members.items():
            if self.shows_hint(member.device):
                self._hints.fetch(self.game.view(seat), self.token(seat))

    # Moves

    def play(self, seat: int, move: Move) -> None:
        self._record(seat, move, own=True)

    def play_for(self, seat: int, move: Move) -> None:
        self._record(seat, move, own=False)
        self.made_for[seat] += 1

    def _record(self, seat: int, move: Move, own: bool) -> None:
        """The one way to move: first in the journal, then on the table."""
        game = self.game
        game.copy().play(seat, move)  # an illegal one would leave a journal that cannot be opened
        self.touch()
        self._venue.journal.add_move(
            self.match.id, self.number, game._move_count, encode_move(seat, move), own
        )
        before = game.galleries, len(game.tableau), game.view(None).high_bid
        game.play(seat, move)
        self.orders.follow(game)
        if before[:2] != (game.galleries, len(game.tableau)):
            self.lots = sold_lots(game.events)
        if isinstance(move, Offer) or before[1] != len(game.tableau):
            self.past_log = self._past.lines(game.events)
        if before[1] != len(game.tableau):
            self._show_settlement()
        if before[2] != game.view(None).high_bid:
            self._delays = 0

    def _show_settlement(self) -> None:
        if any(isinstance(event, Settled) for event in self.game.view(None)._recent):
            self.settled, self.unread = len(self.game.tableau), set(self.members)

    def _next_automatic(self) -> int | None:
        return next((seat for seat in self.game.to_act if not self._waits_for(seat)), None)

    def _waits_for(self, seat: int) -> bool:
        return seat in self.members and not (self.stands_in(seat) or self._follows_order(seat))

    def _move_next(self) -> None:
        if (seat := self._next_automatic()) is None:
            return
        if self._follows_order(seat):
            self.play(seat, self.orders.move_of(seat, self.game))
            return
        asked = self.game._move_count

        def answer(move: Move) -> None:
            self._thinking = False
            self.touch()
            if asked == self.game._move_count and self._is_running() and not self._waits_for(seat):
                (self.play_for if seat in self.members else self.play)(seat, move)

        self._thinking = True
        self.match.bots.ask(self.number, self.game, seat, self.seating.occupants[seat], answer)

    def _count_out(self) -> None:
        """Silence is an answer here, so it is no miss."""
        for seat in self.game.to_act:
            if self._waits_for(seat):
                self.play(seat, harmless_move(self.game.view(seat)))

    _count_unseen = _count_out

    # Waiting

    def _is_running(self) -> bool:
        return not (self.is_finished or self.options.paused or self._return.running or self.settled)

    def catch_up(self) -> None:
        """Set the timers for how things stand."""
        now = self._venue.clock.now()
        away = [seat for seat, member in self.members.items() if member.is_away]
        if all(map(self.stands_in, away)):
            self._return.stop()
        self._wait_for_readers(now, away)
        self._fetch_hints()
        view, running, seat = self.game.view(None), self._is_running(), self._next_automatic()
        timed = (self.game._move_count, seat)
        if not running or seat is None or self._thinking:
            self.timer.stop()
        elif not self.timer.running or timed != self._timed:
            self._timed = timed
            self.timer.start(self.options.pace * beats(view), self._move_next)
        bid_stands = view.auction is Auction.OPEN and view.high_bid > 0
        if running and bid_stands and seat is None:
            self.countdown.keep_running((view.lot, view.high_bid), COUNTDOWN)
        else:
            self.countdown.stop()
        asked = filter(self._waits_for, self.game.to_act if running and not bid_stands else ())
        self.deadlines.follow(now, {seat: self.token(seat) for seat in asked}, away)
        rings = min([*self.deadlines.due.values(), *self.reading.due.values()], default=None)
        if rings is None:
            self._alarm.stop()
        elif rings != self._rings or not self._alarm.running:
            self._alarm.start(rings - now, lambda: self._ring(rings))
        self._rings = rings

    def readers(self) -> list[int]:
        """Those whom the settlement waits for."""
        return sorted(seat for seat in self.unread if seat in self.members and not self.stands_in(seat))

    def _wait_for_readers(self, now: float, away: list[int]) -> None:
        if not (self.game.over or self.readers()):
            self.settled = None
        waiting = self.settled and not (self.is_finished or self.options.paused or self._return.running)
        self.reading.follow(now, dict.fromkeys(self.readers() if waiting else (), str(self.settled)), away)

    def _ring(self, time: float) -> None:
        self.unread -= {seat for seat, due in self.reading.due.items() if due <= time}
        for seat in [seat for seat, due in self.deadlines.due.items() if due <= time]:
            self.play_for(seat, harmless_move(self.game.view(seat)))
            self.misses[seat] += 1
