"""What a device can cost the instructor's server: the extension's handler, between two bare sockets."""

import asyncio
import socket
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application

from modernart_widget.room import hub
from tests.room.devices import PATIENCE, wait_until
from tests.room.reach.hubs import CODE, mock_room, read_head

pytestmark = pytest.mark.slow

PLACES = 2
PLENTY = bytes(64_000_000)  # far more than the system's buffers hold


class Relayed:
    def __init__(self, port, room, places, stack):
        self.port, self.room, self.places, self.stack = port, room, places, stack

    def ask(self, path="/socket", method="GET", more=""):
        device = self.stack.enter_context(socket.create_connection(("127.0.0.1", self.port), PATIENCE))
        device.sendall(f"{method} /{CODE}{path} HTTP/1.1\r\nHost: hub\r\n{more}\r\n".encode())
        return device

    def connect(self, status="101 Switching Protocols"):
        device, room = self.ask(), self.stack.enter_context(self.room.accept()[0])
        read_head(room)
        room.sendall(f"HTTP/1.1 {status}\r\n\r\n".encode())
        assert status.encode() in read_head(device)
        return device, room


@pytest.fixture
def relayed():
    with ExitStack() as stack:
        folder, places = Path(stack.enter_context(TemporaryDirectory())), asyncio.Semaphore(PLACES)
        (listener,), done = bind_sockets(0, "127.0.0.1"), threading.Event()

        async def serve():
            server = HTTPServer(Application([("/(.*)", hub.Relay, {"folder": folder, "places": places})]))
            server.add_socket(listener)
            await asyncio.to_thread(done.wait)
            server.stop()

        thread = threading.Thread(target=asyncio.run, args=(serve(),))
        thread.start()
        stack.callback(thread.join)
        stack.callback(done.set)
        yield Relayed(listener.getsockname()[1], stack.enter_context(mock_room(folder)), places, stack)


def status(device):
    return int(read_head(device).split()[1])


def test_a_flood_is_read_no_faster_than_the_stated_rate(relayed):
    start = time.monotonic()
    device, room = relayed.connect()
    device.setblocking(False)
    assert device.send(PLENTY) > 30_000
    passed = 0
    while passed < 30_000:
        passed += len(room.recv(1_000_000))
    assert passed <= 2_048 + 102_400 * (time.monotonic() - start)


def test_a_device_that_stops_reading_fills_no_buffer_and_is_dropped(relayed, monkeypatch):
    (_, room), (other, others_room) = relayed.connect(), relayed.connect()
    monkeypatch.setattr(hub, "PATIENCE", 0.5)
    with pytest.raises(ConnectionError):
        room.sendall(PLENTY)
    others_room.sendall(b"frame")
    assert other.recv(5) == b"frame"


def test_past_the_most_connections_one_is_refused_until_another_has_gone(relayed):
    (device, room), _ = (relayed.connect() for _ in range(PLACES))
    assert status(relayed.ask()) == 503
    device.close()
    assert room.recv(1) == b""
    wait_until(lambda: not relayed.places.locked())
    relayed.connect()


def test_a_device_that_the_room_refused_gets_no_second_request_through(relayed):
    device, room = relayed.connect("403 Forbidden")
    with suppress(ConnectionError):
        device.sendall(b"GET /elsewhere HTTP/1.1\r\nHost: hub\r\n\r\n")
    assert room.recv(1) == b""


def test_a_body_or_another_method_is_refused_unread(relayed):
    assert status(relayed.ask("", more="Content-Length: 50000000\r\n")) == 413
    assert status(relayed.ask("", more="Transfer-Encoding: chunked\r\n")) == 413
    assert status(relayed.ask("", "POST", "Content-Length: 50000000\r\n")) == 405


def test_a_room_that_does_not_answer_is_given_up(relayed, monkeypatch):
    monkeypatch.setattr(hub, "PATIENCE", 0.1)
    assert status(relayed.ask()) == 502
