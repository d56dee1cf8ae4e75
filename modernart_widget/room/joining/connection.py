"""The socket to a room, on a thread of its own, so that it works in a script and beside a busy cell."""

import asyncio
import concurrent.futures
import contextlib
import itertools
import random
import secrets
import threading
import time
from collections.abc import Callable, Mapping
from urllib.parse import urlsplit

import msgspec
from tornado.httpclient import HTTPClientError
from tornado.websocket import WebSocketClientConnection, WebSocketError, websocket_connect

from modernart_widget._spelling import brief
from modernart_widget.room import limits
from modernart_widget.wire.messages import Reply
from modernart_widget.wire.room_intents import Hello
from modernart_widget.wire.room_snapshots import Frame, RoomSnapshot
from modernart_widget.wire.table_snapshots import LogLine

_PATIENCE = 15.0  # seconds of silence after which the line counts as dead; a room speaks every 5
_CONNECT_TIME = 5.0
_RETRY_FIRST, _RETRY_LONGEST = 0.25, 4.0
_RATE, _BURST = 0.85 * limits.RATE, 0.7 * limits.BURST  # a network may deliver messages in bunches
_LARGEST_FRAME = 1_000_000

_FAILURES = (OSError, HTTPClientError, WebSocketError, msgspec.DecodeError, UnicodeError)


def socket_address(url: object) -> str:
    """From a room's link, which may be typed as a projector shows it, with no scheme."""
    if not isinstance(url, str):
        raise TypeError(f"url must be the room's link as text, such as room.url, not {brief(url)}.")
    with contextlib.suppress(ValueError):
        parts = urlsplit(url.strip() if "://" in url else f"http://{url.strip()}")
        path = parts.path.rstrip("/")
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and path:
            return f"{parts.scheme.replace('http', 'ws')}://{parts.netloc.lower()}{path}/socket"
    raise ValueError(
        f"{brief(url)} is not a room's link. One looks like 'http://192.168.1.20:8765/abc-def-ghj'."
    )


class Connection:
    """Holds the room's latest snapshot, and reconnects until it has `ended`. No intent is sent twice.

    Making one waits for the first snapshot, or raises. Its `listeners` are called on its own thread.
    """

    def __init__(self, address: str, key: str) -> None:
        self.snapshot = RoomSnapshot(title="", locked=False)
        self.arrived = time.monotonic()  # of the snapshot
        self.past_log: list[LogLine] = []
        self.online = False
        self.room_closed = False  # by its host, who may open it again
        self.ended: str | None = None  # why
        self.listeners: list[Callable[[], None]] = []
        self._address, self._key = address, key
        self._socket: WebSocketClientConnection | None = None
        self._changed = threading.Condition()
        self._replies: dict[str, asyncio.Future[Reply]] = {}
        self._ids = map(f"{secrets.token_hex(4)}-{{}}".format, itertools.count())
        self._clock_offset = 0.0  # the room's time less ours
        self._booked_until = 0.0  # when all messages so far would have gone out at the steady rate
        self._opened: concurrent.futures.Future[None] = concurrent.futures.Future()
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._stay_connected())
        self._thread = threading.Thread(target=self._run, name="modernart-seat", daemon=True)
        self._thread.start()
        try:
            self._opened.result()
        except BaseException:
            self.close()
            raise

    # For any thread

    def send(self, intent: Mapping[str, object]) -> concurrent.futures.Future[Reply]:
        """The reply to come. It fails with `ConnectionError` if the line is down, or drops first."""
        message = {"id": next(self._ids), **intent, "at": time.monotonic() + self._clock_offset}
        with self._changed:
            if not self.ended:
                return asyncio.run_coroutine_threadsafe(self._exchange(message), self._loop)
        failed: concurrent.futures.Future[Reply] = concurrent.futures.Future()
        failed.set_exception(self.error())
        return failed

    def ask(self, kind: str, **fields: object) -> Reply:
        return self.wait_for(self.send({"type": kind, **fields}))

    def wait_for(self, reply: concurrent.futures.Future[Reply]) -> Reply:
        try:
            return reply.result()
        except concurrent.futures.CancelledError:
            raise self.error() from None

    def wait_until(self, condition: Callable[[], object], timeout: float | None = None) -> None:
        """Returns sooner if the connection ends."""
        with self._changed:
            self._changed.wait_for(lambda: self.ended or condition(), timeout)

    def error(self) -> ConnectionError:
        why = "The host has closed the room." if self.room_closed else "The room does not answer."
        return ConnectionError(self.ended or why)

    def wait_until_online(self) -> None:
        """Raises if that takes long, or is not to be expected."""
        self.wait_until(lambda: self.online or self.room_closed, _PATIENCE)
        if not self.online:
            raise self.error()

    def close(self, why: str = "This seat is closed. To take it again, run ma.join again.") -> None:
        with self._changed:
            if not self.ended:
                self.ended = why
                self._loop.call_soon_threadsafe(self._task.cancel)
        if threading.current_thread() is not self._thread:
            self._thread.join()

    # On its own thread

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop), contextlib.suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)

    async def _stay_connected(self) -> None:
        delay = _RETRY_FIRST
        try:
            while not self.ended:
                try:
                    await self._listen()
                except _FAILURES as failure:
                    if not self._opened.done():
                        self._opened.set_exception(_explained(failure, self._address))
                        return
                delay = _RETRY_FIRST if self.online else min(2 * delay, _RETRY_LONGEST)
                self._go_offline()
                if not self.ended:  # at random, so that a class does not come back all at once
                    await asyncio.sleep(delay * random.SystemRandom().uniform(0.5, 1))
        except Exception as error:  # a cell may be waiting for it
            self.ended = f"The seat has stopped, because of {error!r}."
            raise
        finally:
            with self._changed:
                self.ended = self.ended or "The room could not be reached."
            if not self._opened.done():
                self._opened.set_exception(self.error())
            self._go_offline()

    async def _listen(self) -> None:
        async with asyncio.timeout(_CONNECT_TIME):
            socket = self._socket = await websocket_connect(self._address, max_message_size=_LARGEST_FRAME)
        try:
            await socket.write_message(msgspec.json.encode(Hello(self._key)))
            while True:
                async with asyncio.timeout(_PATIENCE if self.online else _CONNECT_TIME):
                    text = await socket.read_message()
                if text is None:
                    break
                self._take(msgspec.json.decode(text, type=Frame))
        finally:
            stream = socket.protocol and socket.protocol.stream
            socket.close()
            if stream:  # Tornado would wait for the room's farewell, on a loop that may be about to end
                stream.close()
        self.room_closed |= socket.close_code == limits.ROOM_CLOSED
        if socket.close_code == limits.TOO_MANY_TABS:
            self.close("This seat is open in too many places. Close it in another notebook.")
        else:
            raise ConnectionError("it is full" if socket.close_code == limits.ROOM_FULL else "it hung up")

    def _take(self, frame: Frame) -> None:
        offset = frame.now - time.monotonic()  # too low, if the frame has lain unread
        self._clock_offset = max(offset, self._clock_offset) if self.online else offset
        if frame.past_log is not None:
            self.past_log = frame.past_log
        if isinstance(frame.snapshot, RoomSnapshot):
            self.arrived = time.monotonic()
            self.snapshot, self.online, self.room_closed = frame.snapshot, True, False
            if not self._opened.done():
                self._opened.set_result(None)
            self._announce()
        waiting = frame.reply and self._replies.get(frame.reply.reply)
        if frame.reply and waiting and not waiting.done():
            waiting.set_result(frame.reply)

    def _go_offline(self) -> None:
        self.online = False
        for waiting in self._replies.values():
            if not waiting.done():
                waiting.set_exception(self.error())
        self._announce()

    def _announce(self) -> None:
        for listener in tuple(self.listeners):
            listener()
        with self._changed:
            self._changed.notify_all()

    async def _exchange(self, message: dict[str, object]) -> Reply:
        now = time.monotonic()
        self._booked_until = max(self._booked_until, now) + 1 / _RATE
        await asyncio.sleep(self._booked_until - now - _BURST / _RATE)
        if not (self.online and self._socket):
            raise self.error()
        name = str(message["id"])
        waiting = self._replies[name] = asyncio.Future[Reply]()
        try:
            async with asyncio.timeout(_PATIENCE):
                await self._socket.write_message(msgspec.json.encode(message))
                return await waiting
        except (TimeoutError, WebSocketError):
            raise self.error() from None
        finally:
            self._replies.pop(name, None)


def _explained(failure: Exception, address: str) -> Exception:
    place = urlsplit(address).netloc
    if isinstance(failure, HTTPClientError) and failure.code == 404:
        return ConnectionError(
            f"{place} has no room at this link. Compare it with the host's, to the last letter."
        )
    if isinstance(failure, TimeoutError):
        cause = f"no answer in {_CONNECT_TIME:g} s"
    elif isinstance(failure, HTTPClientError):
        cause = str(failure) if failure.code == 599 else f"the answer was HTTP {failure.code}"
    else:
        cause = str(failure) if isinstance(failure, OSError) else "what answers there is not a room"
    return ConnectionError(
        f"Cannot join the room at {place}: {cause}. Is it open, and on this machine's network?"
    )
