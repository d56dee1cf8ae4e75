"""The widget of `ma.join`. It passes intents and snapshots between a notebook's page and a room."""

import re
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

import msgspec
import traitlets

from modernart_widget.room.joining.connection import Connection
from modernart_widget.sandbox.threads import LONGEST_PRINT
from modernart_widget.table.snapshots.board import pictures
from modernart_widget.widget.base import PageWidget, bundle
from modernart_widget.wire.messages import Reply, phrase
from modernart_widget.wire.room_snapshots import GameFile


class SeatWidget(PageWidget):
    """The room may be anybody's. Only its typed data gets through: the code and the pictures are our own."""

    _esm = bundle("room")
    _past_log = traitlets.Tuple().tag(sync=True)
    _pictures = traitlets.Dict().tag(sync=True)
    _online = traitlets.Bool().tag(sync=True)
    _trouble = traitlets.Unicode().tag(sync=True)  # why not

    def __init__(self, connection: Connection, moved: Callable[[], None]) -> None:
        self._connection, self._moved = connection, moved
        self._lock = threading.RLock()  # the socket's thread draws, so that a busy cell does not stop it
        self._printed = ""
        self._fault: str | None = None
        self._past_lines: object = None  # what `_past_log` was made from
        super().__init__(_pictures=msgspec.to_builtins(pictures()))
        self.on_msg(self._receive)
        connection.listeners.append(self._draw)
        self._draw()

    def close(self) -> None:
        with self._lock:
            if self._draw in self._connection.listeners:
                self._connection.listeners.remove(self._draw)
            super().close()

    def _fallback(self) -> str:
        return "<p>A seat in a room of Modern Art. Run the cell to take it.</p>"

    def show_output(self, printed: str, fault: str | None) -> None:
        """What the seat's bot has printed, and the report if it has failed."""
        self._printed = (self._printed + printed)[-LONGEST_PRINT:].encode(errors="replace").decode()
        self._fault = fault or self._fault
        self._draw()

    def _draw(self) -> None:
        with self._lock, self.hold_sync():
            connection = self._connection
            snapshot = msgspec.to_builtins(connection.snapshot)
            if snapshot["table"]:
                snapshot["table"]["snapshot"]["printed"] = self._printed
            if snapshot["experiment"] and snapshot["experiment"]["room"]:
                _age(snapshot["experiment"]["room"], time.monotonic() - connection.arrived)
            if connection.past_log is not self._past_lines:
                self._past_lines = connection.past_log
                self._past_log = msgspec.to_builtins(connection.past_log)
            self._online = connection.online
            self._trouble = "closed" if connection.room_closed else "offline"
            error = connection.ended or self._fault
            # The page draws when the snapshot changes, so that must change with the line.
            self._snapshot = {**snapshot, "error": error, "line": [self._online, self._trouble]}

    def _receive(self, widget: object, message: object, buffers: object) -> None:
        if not isinstance(message, dict):
            return
        if message.get("type") == "dismiss-error":
            self._fault = None
            self._draw()
        elif message.get("type") == "sight" and self._connection.snapshot.experiment:
            self._draw()  # a view that has just opened found old times
        elif message.get("type") in ("move", "order"):
            self._moved()
        exchange = self._connection.send(message)
        suffix = ".csv" if message.get("type") == "download-results" else ".json"
        if isinstance(name := message.get("id"), str):
            exchange.add_done_callback(
                lambda _: self.send(msgspec.to_builtins(_reply(name, exchange, suffix)))
            )


def _age(room: dict[str, Any], seconds: float) -> None:
    """A page takes every snapshot for a new one, so the times in one that is drawn again must go on."""
    if room["paused"]:
        return
    if room["left"] is not None:
        room["left"] = max(room["left"] - seconds, 0)
    if (clock := room["sale"] and room["sale"]["clock"]) and clock["state"] == "running":
        clock["elapsed"] += seconds


def _reply(name: str, exchange: Future[Reply], suffix: str) -> Reply:
    """A file is the only data that a page asks for. Whatever a room calls it, it gets this `suffix`."""
    if exchange.cancelled() or exchange.exception():
        return Reply(name, phrase("room.refused.lost"))
    reply = exchange.result()
    try:
        file = msgspec.convert(reply.data, GameFile)
    except msgspec.ValidationError:
        return Reply(name, reply.refused)
    stem = re.sub(r"[^\w -]", "_", file.name.removesuffix(suffix))
    return Reply(name, reply.refused, GameFile(stem + suffix, file.text))
