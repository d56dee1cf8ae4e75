"""`join`, and the seat that it returns."""

import contextlib
import sys
from typing import TYPE_CHECKING, Any, Self

from modernart_widget._spelling import brief, checks_keywords
from modernart_widget.bots.seating import BotLike, as_bot
from modernart_widget.engine.errors import IllegalMove
from modernart_widget.engine.moves import Move
from modernart_widget.engine.players import check_name
from modernart_widget.engine.view import View
from modernart_widget.room.joining.bot import TAKEN_OVER, BotPlayer
from modernart_widget.room.joining.connection import Connection, socket_address
from modernart_widget.room.joining.keys import Tenure, seat_key
from modernart_widget.room.joining.player import Player, Position, overtaken, own_table
from modernart_widget.sandbox.threads import is_a_bots_thread
from modernart_widget.table.options import MOVE_TIMEOUT, Options

if TYPE_CHECKING:
    from modernart_widget.widget.seat import SeatWidget

_MOST_REPORTS = 5  # different faults that are written out, where no widget shows them
_REFUSALS: dict[str, tuple[type[Exception], str]] = {
    "room.refused.name-taken": (
        ValueError,
        "Somebody in this room is called {name} already. Choose another name.",
    ),
    "room.refused.no-name": (ValueError, "A name needs a character that can be seen, and {name} has none."),
    "room.refused.long-name": (ValueError, "A name in a room has at most {most} characters, so not {name}."),
    "room.refused.locked": (ConnectionError, "The room is locked. Ask the host to unlock it."),
    "room.refused.full": (ConnectionError, "The room is full: it holds {most} players."),
    "room.refused.disk": (ConnectionError, "The room can let nobody in: the host's disk cannot be written."),
}

_open_seats: dict[str, "Seat"] = {}  # by key


@checks_keywords
def join(
    url: str, name: str, *, bot: BotLike | None = None, move_timeout: float | None = MOVE_TIMEOUT
) -> "Seat":
    """Take a seat in a room. As a cell's last line it shows the table from that seat.

    url: the room's link.
    name: what the others see. The same link and name give the same seat, in a restarted kernel too.
    bot: plays the seat from this kernel: a `Bot`, a `Bot` class or a function.
    move_timeout: seconds until that bot is given up for a move; None is never.
    """
    address, name = socket_address(url), check_name(name)
    player = None if bot is None else as_bot(bot)
    timeout = Options(move_timeout=move_timeout).move_timeout
    key = seat_key(address, name)
    connection = Connection(address, key)
    try:
        if not connection.snapshot.me:
            _enter(connection, name)
        if earlier := _open_seats.get(key):
            earlier._connection.close(TAKEN_OVER)
            earlier.close()
        seat = _open_seats[key] = Seat(connection, key, scripted=bool(player))
    except BaseException:
        connection.close()
        raise
    if player:
        BotPlayer(player, timeout, connection, seat._player, seat._tenure, seat._hear_from_bot).start()
    return seat


def _enter(connection: Connection, name: str) -> None:
    if refused := connection.ask("join", name=name).refused:
        kind, message = _REFUSALS.get(refused.key, (ConnectionError, "The room would not let {name} in."))
        most = refused.facts.get("most")
        raise kind(message.format(name=brief(name), most=f"{most:,.0f}" if isinstance(most, float) else "?"))


class Seat:
    """A place in a room, from `ma.join`. It stays connected until it is closed, or its `with` block ends."""

    def __init__(self, connection: Connection, key: str, scripted: bool) -> None:
        self._connection, self._key, self._tenure = connection, key, Tenure(key)
        self._player = Player(connection)
        self._has_bot = self._scripted = scripted  # code plays, so nobody is there to read a settlement
        self._question: Position | None = None  # the last decision that `view` has shown, until it is made
        self._dismissed: object = None
        self._fault: str | None = None
        self._reported: set[str] = set()
        self._widget: SeatWidget | None = None
        connection.listeners.append(self._dismiss_settlement)
        self._dismiss_settlement()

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
        """Whether there is no more to play: this seat's game has ended, or the seat or the room is gone."""
        snapshot = self._connection.snapshot
        table = own_table(snapshot)
        finished = (table and table.snapshot.board.final) or (
            snapshot.match and snapshot.match.stage == "over"
        )
        return bool(self._connection.ended or self._connection.room_closed or not snapshot.me or finished)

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
        """Leave. The room keeps the seat, and `ma.join` takes it again."""
        if _open_seats.get(self._key) is self:
            del _open_seats[self._key]
            self._tenure.give_up()
        self._connection.close()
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
