"""What the tests of `ma.join` share: a room, seats in it, and a line between them that can be cut."""

import contextlib
import socket
import threading
from urllib.parse import urlsplit

import pytest

import modernart_widget as ma
from tests.room.devices import wait_until


@pytest.fixture
def room(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:  # no other test's room takes it while this is down
        port = free.getsockname()[1]
    with ma.Room(tmp_path / "room", port=port) as room:
        yield room


@pytest.fixture
def join(room, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    with contextlib.ExitStack() as seats:
        yield lambda name="Ada", url=None, **options: seats.enter_context(
            ma.join(url or room.url, name, **options)
        )


def start(room, rounds=1, auction=None, seed=1, pace=0, **options):
    match = room.game(rules=ma.Rules(rounds=rounds, auction=auction), seed=seed, pace=pace, **options)
    match.start()
    return match


def asked(seat):
    """Its view, once it has something to decide."""
    return wait_until(lambda: (view := seat.view) and view.decision and view)


class Relay:
    """Passes connections on to a room, from another port of this machine. With a `context` it speaks TLS."""

    def __init__(self, room, context=None):
        self._room, self._context = urlsplit(room.url), context
        self._listener, self._ends = socket.create_server(("127.0.0.1", 0)), []
        self.url = (
            f"http{'s' * bool(context)}://127.0.0.1:{self._listener.getsockname()[1]}/art{self._room.path}"
        )
        self.cuts_next = None  # the next message "up" to the room, or "down" from it, is lost with the line
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                with contextlib.suppress(OSError):
                    near = self._context.wrap_socket(near, server_side=True) if self._context else near
                    far = socket.create_connection(("127.0.0.1", self._room.port))
                    self._ends += [near, far]
                    for way in (("up", near, far), ("down", far, near)):
                        threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, way, source, sink):
        with contextlib.suppress(OSError):
            while data := source.recv(65_536):
                if self.cuts_next == way and len(data) > 60:  # not a ping or a heartbeat
                    self.cuts_next = None
                    break
                sink.sendall(data)
        _shut(source, sink)

    def close(self):
        _shut(self._listener, *self._ends)


def _shut(*ends):
    for end in ends:
        with contextlib.suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
        end.close()
