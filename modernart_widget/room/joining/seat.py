"""`Seat`: what a cell or a script holds of its place in a room."""

import contextlib
import sys
from typing import TYPE_CHECKING, Any, Self

from modernart_widget.bots.base import Bot
from modernart_widget.engine.errors import IllegalMove
from modernart_widget.engine.moves import Move
from modernart_widget.engine.view import View
from modernart_widget.room.joining.bot import BotPlayer
from modernart_widget.room.joining.connection import Connection
from modernart_widget.room.joining.keys import Tenure
from modernart_widget.room.joining.player import Player, Position, overtaken, own_table
from modernart_widget.sandbox.threads import is_a_bots_thread
from modernart_widget.wire.room_snapshots import RoomSnapshot

if TYPE_CHECKING:
    from modernart_widget.widget.seat import SeatWidget

_MOST_REPORTS = 5  # different faults that are written out, where no widget shows them


def _finished_match(snapshot: RoomSnapshot) -> int | None:
    """The id of the room's match or experiment, if this seat has had a part in it and is done."""
    if (experiment := snapshot.experiment) and experiment.room:
        return experiment.room.id if experiment.phase == "debrief" else None
    match, me, table = snapshot.match, snapshot.me, own_table(snapshot)
    if not (match and me and me.table):
        return None
    return match.id if table is None or table.snapshot.board.final else None


class Seat:
    """A place in a room, from `ma.join`. It stays connected until it is closed, or its `with` block ends."""

    def __init__(
        self, connection: Connection, tenure: Tenure, bot: Bot | None, timeout: float | None
    ) -> None:
        self._connection, self._tenure = connection, tenure
        self._player = Player(connection)
        self._has_bot = self._scripted = bot is not None  # code plays, so nobody reads a settlement
        self._old_match = _finished_match(connection.snapshot)
        self._question: Position | None = None  # the last decision that `view` has shown, until it is made
        self._dismissed: object = None
        self._fault: str | None = None
        self._reported: set[str] = set()
        self._widget: SeatWidget | None = None
        connection.listeners.append(self._dismiss_settlement)
        self._dismiss_settlement()
        if bot is not None:
            BotPlayer(bot, timeout, connection, self._player, tenure, self._hear_from_bot).start()

    @property
    def view(self) -> View | None:
        """What this seat may know now, or last knew if it is offline. None while it is in no game."""
        with contextlib.suppress(ConnectionError):
            self._player.look()
        position = self._player.latest
        self._question = position if position and position.view.decision else None
        return position.view if position else None

    @property
    def over(self) -> bool:
        """Whether this seat's game or experiment has ended since it joined, or the seat or room is gone."""
        connection, snapshot = self._connection, self._connection.snapshot
        is_gone = connection.ended or connection.room_closed or not snapshot.me
        return bool(is_gone) or _finished_match(snapshot) not in (None, self._old_match)

    @property
    def fault(self) -> str | None:
        """The report on the bot's last failure."""
        return self._fault

    def play(self, move: Move) -> None:
        """Make a move, or raise `IllegalMove`. It waits for the end of a pause or a settlement.

        If `view` has shown a decision, the move answers that one, and is refused if the game has moved on.
        """
        if is_a_bots_thread():
            raise RuntimeError("A bot does not call seat.play. It returns its answer, and the seat plays it.")
        connection = self._connection
        connection.wait_until_online()
        position, question, self._question = self._player.look(), self._question, None
        if position is None:
            why = (
                "wait for the host to start one"
                if connection.snapshot.me
                else "the host has taken the seat away"
            )
            raise IllegalMove(f"This seat is in no game: {why}.")
        if question and (question.place, question.seen.token) != (position.place, position.seen.token):
            raise overtaken(move)
        position.check(move)
        self._scripted = True
        self._dismiss_settlement()
        self._player.play(move, question or position)

    def close(self) -> None:
        """Leave. The next game gets no seat for this name, unless `ma.join` takes it again."""
        with contextlib.suppress(ConnectionError):
            self._connection.ask("leave")
        self._connection.close()
        self._tenure.give_up()
        if self._widget:
            self._widget.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        connection, me = self._connection, self._connection.snapshot.me
        parts = [f"Seat of {me.name!r}" if me else "Seat"]
        if me and me.table is not None:
            parts.append(f"table {me.table}")
        if not connection.online:
            parts.append("closed" if connection.ended else "offline")
        return f"<{', '.join(parts)}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        if self._connection.ended:
            return {"text/plain": repr(self)}
        data, metadata = self._view()._repr_mimebundle_(**kwargs)
        return {**data, "text/plain": repr(self)}, metadata

    def _view(self) -> "SeatWidget":
        from modernart_widget.widget.seat import SeatWidget

        if not (self._widget and self._widget.comm):
            self._widget = SeatWidget(self._connection, self._moved_by_hand)
        return self._widget

    def _moved_by_hand(self) -> None:
        self._scripted, self._question = self._has_bot, None

    def _dismiss_settlement(self) -> None:
        """Unless a person is playing in the widget."""
        snapshot = self._connection.snapshot
        table = own_table(snapshot)
        settlement = table and table.snapshot.settlement
        if not (settlement and self._connection.online):
            self._dismissed = None
        elif self._dismissed != settlement and (self._scripted or not (self._widget and self._widget.comm)):
            self._dismissed = settlement
            self._connection.send({"type": "dismiss", "round": settlement.round})

    def _hear_from_bot(self, printed: str, fault: str | None) -> None:
        self._fault = fault or self._fault
        if self._widget and self._widget.comm:
            self._widget.show_output(printed, fault)
            return
        print(printed, end="")
        if fault and fault not in self._reported and len(self._reported) < _MOST_REPORTS:
            self._reported.add(fault)
            print(fault, file=sys.stderr)
