"""A Jupyter server extension that passes on an open room's page and socket to people with no account.

It is off until `ServerApp.jpserver_extensions` names this module. The room does all the judging,
and this server, which also runs the instructor's notebooks, only copies bytes at a bounded rate.
"""

import asyncio
import os
import re
import socket
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_events import EventLogger
from jupyter_server import CallContext
from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado.iostream import IOStream, StreamClosedError
from tornado.web import HTTPError, RequestHandler, stream_request_body

from modernart_widget._files import write_atomic
from modernart_widget.room.hub_folder import ROUTE, VARIABLE, origin_in, socket_in

PATH = re.compile(r"(?P<code>[A-Za-z0-9-]{9,11})(/|/socket)?")
PASSED_ON = (  # so no cookie and no token
    "Host",
    "Origin",
    "Sec-Fetch-Site",
    "Accept-Encoding",
    "Accept-Language",
    "If-None-Match",
    "Upgrade",
    "Sec-WebSocket-Key",
    "Sec-WebSocket-Version",
    "Sec-WebSocket-Extensions",
)
MOST_CONNECTIONS = 1_500  # two files each, of the 4,096 that Jupyter allows itself
PATIENCE = 30  # seconds for the room to answer, and for either side to take what it is sent
CHUNK_DOWN = 65_536
CHUNK_UP, PAUSE_UP = 2_048, 0.02  # so a device can send 100 KB a second at most
KERNEL_ACTIONS = "https://events.jupyter.org/jupyter_server/kernel_actions/v1"


@stream_request_body
class Relay(RequestHandler):
    """Not a `JupyterHandler`, which would look up whatever token or cookie a stranger sends."""

    def initialize(self, folder: Path, places: asyncio.Semaphore) -> None:
        self.folder, self.places = folder, places

    def prepare(self) -> None:
        if self.request.method != "GET":
            raise HTTPError(405)
        headers = self.request.headers
        if "Transfer-Encoding" in headers or headers.get("Content-Length", "0") != "0":
            raise HTTPError(413)

    @allow_unauthenticated
    async def get(self, path: str) -> None:
        match = PATH.fullmatch(path)
        if match is None:
            raise HTTPError(404)
        if self.places.locked():
            raise HTTPError(503)
        async with self.places:
            with closing(await self._connect(match["code"])) as room:
                head = await self._ask(room, path)
                with closing(self.detach()) as device:
                    await _relay(head, room, device)

    async def _connect(self, code: str) -> IOStream:
        line = socket.socket(socket.AF_UNIX)
        line.setblocking(False)
        try:
            line.connect(str(socket_in(self.folder, code)))
        except OSError as error:
            line.close()
            raise HTTPError(503 if isinstance(error, BlockingIOError) else 404) from None
        return IOStream(line)

    async def _ask(self, room: IOStream, path: str) -> bytes:
        """Sends a request of our own making, and returns the head of the room's response."""
        given = self.request.headers
        lines = [
            f"GET /{path} HTTP/1.1",
            *(f"{name}: {given[name]}" for name in PASSED_ON if name in given),
            f"Connection: {'Upgrade' if path.endswith('/socket') else 'close'}",
        ]
        try:
            async with asyncio.timeout(PATIENCE):
                await room.write("\r\n".join([*lines, "", ""]).encode("latin-1"))
                return await room.read_until(b"\r\n\r\n")
        except (StreamClosedError, TimeoutError):
            raise HTTPError(502) from None


async def _relay(head: bytes, room: IOStream, device: IOStream) -> None:
    """Passes on the response. The device is heard again only if the room has accepted a WebSocket."""
    with suppress(StreamClosedError, TimeoutError):
        device.set_nodelay(True)
        if head.startswith(b"HTTP/1.1 101 "):
            await _send(device, head)
            await _both_ways(room, device)
        else:
            await _once(head, room, device)


async def _once(head: bytes, room: IOStream, device: IOStream) -> None:
    lines = [line for line in head.splitlines() if line and not line.startswith(b"Connection:")]
    await _send(device, b"\r\n".join([*lines, b"Connection: close", b"", b""]))
    length = re.search(rb"\nContent-Length: (\d+)", head)
    left = int(length[1]) if length else 0
    while left:
        chunk = await room.read_bytes(min(left, CHUNK_DOWN))
        await _send(device, chunk)
        left -= len(chunk)


async def _both_ways(room: IOStream, device: IOStream) -> None:
    async def up() -> None:
        await _copy(device, room, CHUNK_UP, PAUSE_UP)
        room.close()

    listening = asyncio.create_task(up())
    try:
        await _copy(room, device, CHUNK_DOWN, 0)
    finally:
        listening.cancel()


async def _copy(source: IOStream, sink: IOStream, size: int, pause: float) -> None:
    """Reads no more until the last chunk is taken, so nothing piles up here."""
    with suppress(StreamClosedError, TimeoutError):
        while True:
            await _send(sink, await source.read_bytes(size, partial=True))
            await asyncio.sleep(pause)


async def _send(sink: IOStream, data: bytes) -> None:
    async with asyncio.timeout(PATIENCE):
        await sink.write(data)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    temporary = server.web_app.settings["modernart_folder"] = TemporaryDirectory(prefix="modernart-")
    folder = Path(temporary.name)
    os.environ[VARIABLE] = temporary.name

    async def note_origin(logger: EventLogger, schema_id: str, data: dict[str, Any]) -> None:
        """A hub need not know its own address, but the browser in which its user starts a kernel does."""
        if handler := CallContext.get(CallContext.JUPYTER_HANDLER):
            origin, host = handler.request.headers.get("Origin"), handler.request.host
            if origin in (f"http://{host}", f"https://{host}"):
                write_atomic(origin_in(folder), origin)

    assert server.event_logger
    server.event_logger.add_listener(schema_id=KERNEL_ACTIONS, listener=note_origin)
    route = re.escape(url_path_join(server.base_url, ROUTE)) + "/(.*)"
    shared = {"folder": folder, "places": asyncio.Semaphore(MOST_CONNECTIONS)}
    server.web_app.add_handlers(".*$", [(route, Relay, shared)])  # type: ignore[no-untyped-call]
