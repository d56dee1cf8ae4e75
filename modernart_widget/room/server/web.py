"""The public port. It has two routes, the page and its socket, and no way to manage the room."""

import asyncio
import contextlib
import time
from typing import TYPE_CHECKING, Any

import msgspec
from tornado.httpserver import HTTPServer
from tornado.web import Application, HTTPError, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from modernart_widget.room import limits
from modernart_widget.room.hosting.host import RoomHost
from modernart_widget.room.server.page import page
from modernart_widget.room.server.screens import Screen
from modernart_widget.wire.room_intents import Hello
from modernart_widget.wire.room_snapshots import Frame

if TYPE_CHECKING:
    from modernart_widget.room.server.doors import Doors

_BEAT = 4.0  # seconds between frames on a quiet line
_PING = 10.0  # a device that answers none for so long is away
_PROBE = 0.5  # seconds between pings while a price clock runs, where a dead line must be noticed sooner
_HELLO_TIME = 10.0
_PENALTY = 1.0  # seconds for which a socket that sends too fast is not read
_LONGEST_HEADER = 32_000  # a university's cookies are sent along

_encode = msgspec.json.Encoder().encode


class Web:
    def __init__(self, room: RoomHost, doors: "Doors") -> None:
        self.room, self.doors = room, doors
        self.sockets: dict[_Socket, None] = {}  # oldest first
        # Any path may come before the code, as a proxy may leave its prefix on.
        routes: Any = [
            (r".*/([^/]+)/socket", _Socket, {"web": self}),
            (r".*/([^/]+)(/?)", _Page, {"web": self}),
        ]
        self._application = Application(
            routes,
            log_function=lambda handler: None,
            websocket_max_message_size=limits.LONGEST_MESSAGE,
            websocket_ping_interval=_PING,
            websocket_ping_timeout=_PING,
        )
        doors.make_server, doors.changed = self.server, self._doors_changed
        self._beating = asyncio.create_task(self._beat())
        self._probing = asyncio.create_task(self._probe())

    def server(self) -> HTTPServer:
        return HTTPServer(
            self._application,
            max_header_size=_LONGEST_HEADER,
            max_body_size=1,
            max_buffer_size=8 * _LONGEST_HEADER,
            idle_connection_timeout=_HELLO_TIME,
            body_timeout=_HELLO_TIME,
        )

    def say_goodbye(self) -> None:
        for socket in list(self.sockets):
            socket.close(limits.ROOM_CLOSED)

    def _doors_changed(self) -> None:
        for socket in list(self.sockets):
            if not self.doors.is_open_to(socket.request.remote_ip):
                socket.close()
        self.room.announce()

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(_BEAT)
            for socket in list(self.sockets):
                socket.beat()

    async def _probe(self) -> None:
        while True:
            await asyncio.sleep(_PROBE)
            if self.room.has_running_clock:
                for device in {socket.screen.device for socket in self.sockets if socket.screen}:
                    device.unanswered += 1
                for socket in list(self.sockets):
                    with contextlib.suppress(WebSocketClosedError):
                        socket.ping()


class _Handler(RequestHandler):
    SUPPORTED_METHODS = ("GET",)

    def initialize(self, web: Web) -> None:
        self.web = web

    def prepare(self) -> None:
        doors = self.web.doors
        if not (doors.admits(self.path_args[0]) and doors.is_open_to(self.request.remote_ip)):
            raise HTTPError(404)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish("There is no room at this link.\nUnter diesem Link gibt es keinen Raum.\n")


class _Page(_Handler):
    def get(self, code: str, slash: str) -> None:
        if slash or code != self.web.doors.code:  # one address, so that a device finds its key again
            self.redirect(f"{'../' if slash else ''}{self.web.doors.code}")
            return
        self.web.doors.note_visit(self.request.remote_ip)
        html, gzipped, headers = page()
        zipped = "gzip" in self.request.headers.get("Accept-Encoding", "")
        for name, value in (headers | {"Vary": "Accept-Encoding"}).items():
            self.set_header(name, value)
        if zipped:
            self.set_header("Content-Encoding", "gzip")
        self.finish(gzipped if zipped else html)


class _Socket(_Handler, WebSocketHandler):
    screen: Screen | None = None
    _ended = False

    def check_origin(self, origin: str) -> bool:
        return super().check_origin(origin) or self.web.doors.allows_origin(origin)

    def open(self, *args: str, **kwargs: str) -> None:
        self._opened = self._counted = time.monotonic()
        self._allowance = float(limits.BURST)
        if len(self.web.sockets) >= limits.MOST_SOCKETS:
            self.close(limits.ROOM_FULL)
            return
        self.set_nodelay(True)
        self.web.sockets[self] = None

    def close(self, code: int | None = None, reason: str | None = None) -> None:
        super().close(code, reason)
        self.on_close()  # Tornado waits for the other end first

    def on_close(self) -> None:
        self._ended = True
        self.web.sockets.pop(self, None)
        if self.screen:
            self.screen.close()

    def beat(self) -> None:
        if self.screen:
            self.screen.beat()
        elif time.monotonic() - self._opened > _HELLO_TIME:
            self.close(limits.NO_HELLO)

    async def on_message(self, message: str | bytes) -> None:
        """The next message is not read until this returns, so a client that does not read is not heard."""
        if self._ended:
            await asyncio.sleep(_PENALTY if self._is_too_fast() else 0)
        elif self.screen is None:
            self._greet(message)
        elif self._is_too_fast():
            await self.screen.refuse(_decoded(message), "room.refused.too-fast")
            await asyncio.sleep(_PENALTY)
        else:
            await self.screen.answer(_decoded(message))

    def on_ping(self, data: bytes) -> None:
        if self.screen:
            self.screen.device.unanswered = 0
        if self._is_too_fast() and self.ws_connection:  # the reading of these cannot be put off
            self.ws_connection._abort()

    on_pong = on_ping

    def _greet(self, message: str | bytes) -> None:
        try:
            device = self.web.room.people.device(msgspec.convert(_decoded(message), Hello).key)
        except msgspec.ValidationError:
            self.close(limits.NO_HELLO)
            return
        self.screen = Screen(self.web.room, device, self._write)
        if len(device.screens) > limits.MOST_TABS:
            tabs = (socket for socket in self.web.sockets if socket.screen and socket.screen.device is device)
            next(tabs).close(limits.TOO_MANY_TABS)

    def _is_too_fast(self) -> bool:
        now = time.monotonic()
        self._allowance = min(limits.BURST, self._allowance + (now - self._counted) * limits.RATE)
        self._counted = now
        if self._allowance < 1:
            return True
        self._allowance -= 1
        return False

    async def _write(self, frame: Frame) -> None:
        with contextlib.suppress(WebSocketClosedError):
            await self.write_message(_encode(frame))


def _decoded(message: str | bytes) -> dict[str, Any]:
    """What is no JSON object is an intent of no known type."""
    try:
        return msgspec.json.decode(message, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return {}
