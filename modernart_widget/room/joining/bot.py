"""Plays a seat with a user's bot, and keeps what the bot prints and gets wrong."""

import contextlib
import contextvars
import threading
from collections.abc import Callable
from typing import TypeVar

from modernart_widget.bots.base import Bot
from modernart_widget.bots.seating import ask, harmless_move, seated
from modernart_widget.engine.errors import IllegalMove
from modernart_widget.engine.moves import Move
from modernart_widget.room.joining.bidder import StrategyPlayer
from modernart_widget.room.joining.connection import Connection
from modernart_widget.room.joining.keys import Tenure
from modernart_widget.room.joining.player import Player, Position, is_held, own_table
from modernart_widget.sandbox.threads import call_guarded
from modernart_widget.wire.room_snapshots import RoomSnapshot

TAKEN_OVER = "This seat was taken over by a later ma.join with the same link and name."
_RETRY = 1.0  # seconds until a move that was turned down is tried again, if nothing changes first
_RAISE_TIMEOUT = "If it only needs longer, raise move_timeout in ma.join."
_GIVEN_UP = "It could not be stopped, so it is asked no more. Restart the kernel."

T = TypeVar("T")


def _is_stood_in(snapshot: RoomSnapshot) -> bool:
    table, me = own_table(snapshot), snapshot.me
    if not (table and me and table.snapshot.board.to_act):
        return False
    return any(person.stood_in for person in table.people if person.seat == me.seat)


class BotPlayer:
    """Calls `tell(printed, fault)` after each answer that comes with either."""

    def __init__(
        self,
        bot: Bot,
        timeout: float | None,
        connection: Connection,
        player: Player,
        tenure: Tenure,
        tell: Callable[[str, str | None], None],
    ) -> None:
        self._bot, self._timeout, self._tell = bot, timeout, tell
        self._connection, self._tenure, self._player = connection, tenure, player
        self._copies: dict[object, Bot] = {}  # the one for the game at hand
        self._given_up = False
        self._bidder = StrategyPlayer(bot, connection, self._guarded)

    def start(self) -> None:
        # In the context of the cell that joined, which is then where its output goes.
        run = contextvars.copy_context().run
        threading.Thread(target=run, args=[self._run], name="modernart-seat-bot", daemon=True).start()

    def _run(self) -> None:
        connection = self._connection
        while True:
            connection.wait_until(lambda: self._is_asked() or self._bidder.is_asked())
            if not connection.ended and not self._tenure.is_ours:
                connection.close(TAKEN_OVER)
                self._tell("", TAKEN_OVER)
            if connection.ended:
                return
            self._take_turn()

    def _is_asked(self) -> bool:
        snapshot = self._connection.snapshot
        table, me = own_table(snapshot), snapshot.me
        if not (table and me and self._connection.online) or is_held(snapshot):
            return False
        return me.seat in table.snapshot.board.to_act or _is_stood_in(snapshot)

    def _take_turn(self) -> None:
        connection, before = self._connection, self._connection.snapshot
        with contextlib.suppress(IllegalMove, ConnectionError):  # overtaken, or offline: it looks again
            if _is_stood_in(before):  # the kernel was too busy to answer
                connection.ask("back")
            if before.experiment:
                self._bidder.take_turn()
            elif (position := self._player.look()) and position.view.decision:
                self._player.play(self._move(position), position)
        connection.wait_until(lambda: connection.snapshot is not before, _RETRY)

    def _move(self, position: Position) -> Move:
        def think() -> Move:
            if position.place not in self._copies:
                self._copies = {position.place: seated(self._bot, position.game._deck, position.seen.seat)}
            return position.check(ask(self._copies[position.place], position.view))

        return self._guarded(think, "A harmless move was made.") or harmless_move(position.view)

    def _guarded(self, think: Callable[[], T], instead: str) -> T | None:
        """None if it fails. The report then says what happens `instead`."""
        if self._given_up:
            return None
        call, fault = call_guarded(think, self._timeout), None
        if call.report:
            self._given_up = call.still_running
            advice = _GIVEN_UP if call.still_running else _RAISE_TIMEOUT if call.timed_out else ""
            fault = f"{self._bot.name}:\n{call.report}\n{instead} {advice}".rstrip()
        if call.printed or fault:
            self._tell(call.printed, fault)
        return call.result
