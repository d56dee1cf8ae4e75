"""Looks at a seat's game and makes its moves, for a cell or a bot."""

import contextlib
from concurrent.futures import Future
from typing import NamedTuple

import msgspec

from modernart_widget.engine.errors import IllegalMove
from modernart_widget.engine.game import Game
from modernart_widget.engine.moves import Move
from modernart_widget.engine.record import encode_move
from modernart_widget.engine.view import View
from modernart_widget.room.joining.connection import Connection
from modernart_widget.room.seen import game_like
from modernart_widget.wire.messages import Phrase, Reply
from modernart_widget.wire.room_snapshots import AtTable, RoomSnapshot, Seen

_HELD = ("room.refused.paused", "room.refused.reading")
_REFUSALS: dict[str, tuple[type[Exception], str]] = {
    "room.refused.late": (ConnectionError, "The move took too long to reach the room, and was not played."),
    "room.refused.too-fast": (ConnectionError, "The room got too many messages. The move was not played."),
    "room.refused.disk": (ConnectionError, "The host's disk cannot store the move, so it was not played."),
}


class Position(NamedTuple):
    """What a seat saw at one moment. `game` has made-up cards in the other hands."""

    place: object  # which game, and which seat in it
    seen: Seen
    game: Game

    @property
    def view(self) -> View:
        return self.game.view(self.seen.seat)

    def check(self, move: Move) -> Move:
        """Raises the engine's `IllegalMove`, or returns the move as the engine records it."""
        after = self.game.copy()
        after.play(self.seen.seat, move)
        return after._moves()[-1][1]


def own_table(snapshot: RoomSnapshot) -> AtTable | None:
    """Not one that is only being watched."""
    table, me = snapshot.table, snapshot.me
    return table if table and me and me.table == table.number else None


def is_held(snapshot: RoomSnapshot) -> bool:
    """By the host's pause, or by a settlement that somebody is still reading."""
    return bool(snapshot.match and snapshot.match.paused) or bool(snapshot.table and snapshot.table.reading)


def _place(snapshot: RoomSnapshot) -> object:
    me, match = snapshot.me, snapshot.match
    return (match.id, me.table, me.seat) if me and match and me.table is not None else None


def _scene(snapshot: RoomSnapshot) -> object:
    """Changes whenever the seat's position does."""
    table = own_table(snapshot)
    return _place(snapshot), table and (table.snapshot.board, table.snapshot.people)


def overtaken(move: Move) -> IllegalMove:
    return IllegalMove(f"The game has moved on, so {move!r} was not played. Look at seat.view again.")


class Player:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._known: tuple[object, Position | None] = (None, None)  # and the scene that it goes with
        self._ending: tuple[object, Future[Reply]] | None = None  # and its place
        connection.listeners.append(self._ask_for_ending)
        self._ask_for_ending()

    @property
    def latest(self) -> Position | None:
        return self._known[1]

    def look(self) -> Position | None:
        """The position now; None with no seat in a game. The room is asked only if it has changed."""
        snapshot = self._connection.snapshot
        if (scene := _scene(snapshot)) != self._known[0]:
            self._known = scene, self._fetch(place) if (place := _place(snapshot)) else None
        return self.latest

    def _ask_for_ending(self) -> None:
        """At once, since the room may have closed by the time that a cell wants the result."""
        snapshot = self._connection.snapshot
        table, place = own_table(snapshot), _place(snapshot)
        if table and table.snapshot.board.final and not (self._ending and self._ending[0] == place):
            self._ending = place, self._connection.send({"type": "look"})

    def _fetch(self, place: object) -> Position | None:
        connection, reply = self._connection, None
        if self._ending and self._ending[0] == place:
            with contextlib.suppress(ConnectionError):
                reply = connection.wait_for(self._ending[1])
        if not reply or reply.refused:
            reply = connection.ask("look")
        if place != _place(connection.snapshot):  # another game has begun meanwhile
            return None
        if reply.refused:
            raise connection.error()
        try:
            seen = msgspec.convert(reply.data, Seen)
            return Position(place, seen, game_like(seen))
        except (ValueError, TypeError, IndexError):
            connection.close("The room sent something that is no game of Modern Art.")
            raise connection.error() from None

    def play(self, move: Move, position: Position) -> None:
        """Make a move that answers this position, once. It waits for the end of a pause or a settlement."""
        connection = self._connection
        entry = encode_move(position.seen.seat, position.check(move))
        seat, verb, *what = entry
        fields = {"seat": seat, "verb": verb, "token": position.seen.token, "answers": position.view.high_bid}
        fields |= {"card" if isinstance(value, str) else "amount": value for value in what}
        while True:
            connection.wait_until(lambda: not (connection.online and is_held(connection.snapshot)))
            if _place(connection.snapshot) != position.place:
                raise overtaken(move)
            try:
                refused = connection.ask("move", **fields).refused
            except ConnectionError:
                if self._has_arrived(entry, position):
                    return
                raise ConnectionError("The connection dropped, and the move was not played.") from None
            if not refused:
                return
            if refused.key not in _HELD:
                raise self._error(refused, move)

    def _has_arrived(self, entry: list[int | str], before: Position) -> bool:
        self._connection.wait_until_online()
        now = self._fetch(before.place)
        since = now.seen.moves[len(before.seen.moves) :] if now else []
        return next((made for made in since if made[0] == before.seen.seat), None) == entry

    def _error(self, refused: Phrase, move: Move) -> Exception:
        if known := _REFUSALS.get(refused.key):
            return known[0](known[1])
        if refused.key != "refused.stale" and (now := self.look()):
            now.check(move)
        return overtaken(move)
