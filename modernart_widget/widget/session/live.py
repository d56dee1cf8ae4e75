"""A game being played at a table."""

import itertools
import threading
import time
from collections.abc import Sequence

from modernart_widget.engine.auctions import Open
from modernart_widget.engine.errors import IllegalMove
from modernart_widget.engine.events import FistClosed, Moved
from modernart_widget.engine.game import Game
from modernart_widget.engine.moves import PASS, Move
from modernart_widget.engine.view import View
from modernart_widget.widget.session.cast import Cast
from modernart_widget.widget.session.countdown import Countdown
from modernart_widget.widget.session.curtain import Curtain
from modernart_widget.widget.session.options import OPTIONS, Options
from modernart_widget.widget.session.orders import Orders
from modernart_widget.widget.session.pacing import beats
from modernart_widget.widget.session.seats import Occupant
from modernart_widget.wire.clock import Action, Clock, Timer

_LONGEST_BURST = 0.5  # seconds of bots moving at once, before clicks get a turn
_epochs = itertools.count()


def _nothing() -> None:
    pass


class Session:
    """Moves the bots, follows standing orders, runs the countdown and draws the curtain.

    Every move, from a click, a bot or a cell, goes through the game, which tells the session. With no clock
    (a script) bots move at once and nothing waits.
    """

    def __init__(
        self,
        game: Game,
        occupants: Sequence[Occupant],
        options: Options,
        clock: Clock | None,
        lock: "threading.RLock | None" = None,
    ) -> None:
        self.game = game
        self.options = options
        self.cast = Cast(game, occupants)
        self.curtain = Curtain()
        self.orders = Orders()
        self.countdown = Countdown(clock, self.refresh, self._count_out, lambda: self.watch(False))
        self.on_change: Action = _nothing  # the screen may differ
        self.on_record: Action = _nothing  # the saved game would differ
        self.watched = False
        self.settlement: int | None = None  # the round whose settlement is showing
        self.epoch = next(_epochs)  # changes with each undo
        self.hint_for: str | None = None  # the token of the decision that a hint was asked for
        self.offers_classic = False
        self._clock = clock
        self._lock = lock or threading.RLock()
        self._timer = Timer(clock)
        self._timed: object = None  # what the timer is running for
        self._seen = (game._state, game._move_count, len(game.tableau))
        self._not_decisions: set[int] = set()  # the numbers of people's moves that were made for them
        self._paused_by_undo = False
        self._busy = False
        self._closed = False
        self._share_seating()
        game._watchers += (self._game_changed,)
        options.observe(self._option_changed, names=list(OPTIONS))

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self.game._watchers = tuple(w for w in self.game._watchers if w != self._game_changed)
            self.options.unobserve(self._option_changed, names=list(OPTIONS))
            self._timer.stop()
            self.countdown.stop()

    @property
    def view(self) -> View:
        """That of the seat on screen."""
        return self.game.view(self.curtain.seat)

    def token(self, seat: int) -> str:
        """Changes with this seat's move, a new lot or phase, or an undo; not with other players' bids."""
        state = self.game._state
        own = sum(isinstance(event, Moved | FistClosed) and event.seat == seat for event in state.recent)
        return f"{self.epoch}/{len(state.board.history)}/{type(state.phase).__name__}/{own}"

    # What people do

    def play_and_wait(self, seat: int, move: Move) -> None:
        """Play, and go on until a person is next to move."""
        with self._lock:
            self._play(seat, move)
            self.refresh(hurry=True)

    def decide(self, seat: int, move: Move) -> None:
        self._play(seat, move)
        self.refresh()

    def give_order(self, seat: int, limit: int | None) -> None:
        self.orders.give(seat, limit)
        if limit is not None and seat in self.game.to_act:
            self._play(seat, self.orders.move_of(seat, self.game))
        self.refresh()

    def hammer(self, last_bid: tuple[int, Move] | None) -> None:
        """The shouting is over: people pass, after the last bid. A bot or an order may still top it."""
        if last_bid:
            self._play(*last_bid)
        self._pass_people(decided=last_bid is None)
        self.refresh()

    def dismiss_settlement(self) -> None:
        self.settlement = None
        self.refresh()

    def put(self, seat: int, occupant: Occupant) -> None:
        with self._lock:
            self.cast.put(seat, occupant)
            self.orders.give(seat, None)
            self._share_seating()
            self.on_record()
            if self._paused_by_undo and occupant and seat in self.game.to_act:
                self.options.paused = False  # the bot is to make the move that was taken back
            self.refresh()

    def _share_seating(self) -> None:
        """Tables of one game agree on who sits where, or a bot at one would move for a person at another."""
        for other in sessions_of(self.game):
            if other is not self:
                for seat, occupant in enumerate(self.cast.occupants):
                    if other.cast.occupants[seat] is not occupant:
                        other.cast.put(seat, occupant)
                        other.orders.give(seat, None)
                other._show()

    def last_decision(self) -> int | None:
        """How many moves had been made before a person last decided something."""
        people, number = self.cast.people, self.game._move_count
        for event in reversed(self.game.events if people else ()):
            if isinstance(event, Moved | FistClosed):
                number -= 1
                if event.seat in people and number not in self._not_decisions:
                    return number
        return None

    def undo(self) -> None:
        with self._lock:
            if (number := self.last_decision()) is None:
                raise IllegalMove("There is nothing to undo: no person at this table has moved yet.")
            self.game._rewind(number)

    def watch(self, in_sight: bool) -> None:
        self.watched = self.countdown.seen = in_sight
        self.refresh()

    # Following the game

    def _play(self, seat: int, move: Move, *, decided: bool = True) -> None:
        number, was_busy = self.game._move_count, self._busy
        self._busy = True
        try:
            self.game.play(seat, move)
        finally:
            self._busy = was_busy
        if not decided:
            self._not_decisions.add(number)

    def _game_changed(self) -> None:
        with self._lock:
            was_busy, self._busy = self._busy, True
            try:
                self._take_note()
            finally:
                self._busy = was_busy
            self.refresh()

    def _take_note(self) -> None:
        state_before, moves_before, rows_before = self._seen
        state = self.game._state
        moves, rows = state.move_count, len(state.board.tableau)
        undone = state is not state_before
        if not undone and moves == moves_before:  # another table's answer to this move got here first
            return
        self._seen = state, moves, rows
        self.cast.fault = None
        self.settlement = rows_before + 1 if rows > rows_before and self._clock else None
        if undone:
            self.epoch = next(_epochs)
            self._not_decisions = {number for number in self._not_decisions if number < moves}
            self.orders.clear()
            if not self.options.paused:  # else a bot would make its move again at once
                self.options.paused = self._paused_by_undo = True
        elif self._paused_by_undo:
            self.options.paused = False
        self.orders.follow(self.game)
        self.on_record()

    def _option_changed(self, change: dict[str, object]) -> None:
        if not self.options.paused:
            self._paused_by_undo = False
        self.refresh()

    def refresh(self, *, hurry: bool = False, patient: bool = False) -> None:
        """Make the moves that are due, set the timers, and tell the screen.

        hurry: go past the pace, a pause and any settlement.
        patient: do not break off a long run of bots that move at once.
        """
        with self._lock:
            if self._busy or self._closed:
                return
            self._busy = True
            try:
                self._move_at_once(hurry, patient or hurry or not self._clock)
            finally:
                self._busy = False
                self._show()

    def _show(self) -> None:
        self.curtain.follow(self.game, self.cast.people, self.options.open_hands, self.epoch)
        self._set_timers()
        self.on_change()

    def _move_at_once(self, hurry: bool, patient: bool) -> None:
        deadline = time.monotonic() + _LONGEST_BURST
        while patient or time.monotonic() < deadline:
            if hurry:
                self.settlement = None
            elif self._held() or (self._clock and self.options.pace):
                return
            if self.cast.fault or (seat := self._next_automatic()) is None:
                return
            self._move_for(seat)

    def _held(self) -> bool:
        return self.options.paused or self.settlement is not None or self.cast.fault is not None

    def _next_automatic(self) -> int | None:
        people, limits = self.cast.people, self.orders.limits
        return next((seat for seat in self.game.to_act if seat not in people or seat in limits), None)

    def _move_for(self, seat: int) -> None:
        if seat in self.cast.people:
            self._play(seat, self.orders.move_of(seat, self.game), decided=False)
        elif (move := self.cast.move_of(seat, self.options.move_timeout)) is not None:
            self._play(seat, move)

    def _set_timers(self) -> None:
        state, options = self.game._state, self.options
        live = self.watched and not (self._held() or self.curtain.stops_timers or self._closed)
        seat = self._next_automatic()
        timed = (self.epoch, state.move_count, seat, options.pace)
        if not live or seat is None:
            self._timer.stop()
        elif not self._timer.running or timed != self._timed:
            self._timed = timed
            self._timer.start(options.pace * beats(self.game), self._tick)
        shouting = options._shouting and len(self.cast.people) > 1
        bid_stands = isinstance(state.phase, Open) and state.phase.high_bid > 0
        if live and seat is None and bid_stands and options.countdown and not shouting:
            subject = (self.epoch, len(state.board.history), state.phase.high_bid)
            self.countdown.keep_running(subject, options.countdown)
        else:
            self.countdown.stop()

    def _tick(self) -> None:
        if (seat := self._next_automatic()) is not None:
            self._move_for(seat)
        self.refresh()

    def _count_out(self) -> None:
        self._pass_people(decided=True)
        self.refresh()

    def _pass_people(self, decided: bool) -> None:
        """One undo takes back all these passes: at most the first counts as a decision."""
        silent = [s for s in self.game.to_act if s in self.cast.people and not self.orders.limits.get(s)]
        for place, seat in enumerate(silent):
            if seat in self.game.to_act:
                self._play(seat, PASS, decided=decided and place == 0)


def sessions_of(game: Game) -> list[Session]:
    """The open tables that show this game, oldest first."""
    owners = (getattr(watcher, "__self__", None) for watcher in game._watchers)
    return [owner for owner in owners if isinstance(owner, Session)]
