"""Where a room listens, and the link that leads there."""

import asyncio
import errno
import secrets
import socket
from collections.abc import Callable
from functools import lru_cache
from ipaddress import ip_address
from typing import Literal

import segno
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets

from modernart_widget._causes import because, cause_of
from modernart_widget.room.hosting.journal import Journal
from modernart_widget.room.public_url import origin_of
from modernart_widget.room.server.addresses import lan_addresses
from modernart_widget.room.server.hub_door import HubDoor
from modernart_widget.wire.clock import Action
from modernart_widget.wire.messages import Refused, phrase
from modernart_widget.wire.room_snapshots import Door

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # none that can be mistaken for another; nine give 44 bits
_PORTS = range(8100, 10_000)
_PORT_TRIES = 50
_BACKLOG = 1_024
_LOOK_AT_NETWORK = 2.0  # seconds
_FROM_HUB = "0.0.0.0"  # Tornado's name for the other end of a Unix socket


class Doors:
    """The code and the port are in the journal, so that the link outlives the process."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        groups = ("".join(secrets.choice(_LETTERS) for _ in range(3)) for _ in range(3))
        self.code: str = journal.fact("code") or "-".join(groups)
        journal.set_fact("code", self.code)
        self.make_server: Callable[[], HTTPServer] | None = None
        self.changed: Action = lambda: None
        self._server: HTTPServer | None = None
        self._port, self._lan = 0, False
        self._addresses: list[str] = []
        self._public_url: str | None = None
        self._hub = HubDoor(self.code)
        self._visited: str | None = None  # the link by which a device has come
        self._following = asyncio.create_task(self._follow_network())

    def open(self, lan: bool, port: int | None, public_url: str | None) -> int | None:
        """Listen as a cell asks. Returns the port that the room had, if that was busy and it took another."""
        assert self.make_server
        if lan:
            _require_network()
        self._hub.open(self.make_server, _BACKLOG)
        known = self._journal.fact("port")
        lan = lan or bool(self._journal.fact("lan"))
        tries = [port] if port else [known, *secrets.SystemRandom().sample(_PORTS, _PORT_TRIES)]
        self._listen(lan, [each for each in tries if each])
        self._public_url = public_url
        self.changed()
        self._journal.set_fact("port", self._port)
        return known if known and not port and known != self._port else None

    def set_lan(self, on: bool) -> None:
        """The button's choice holds until the room is closed, so that phones get back in after a restart."""
        try:
            if on:
                _require_network()
            self._listen(on, [self._port])
        except OSError as error:
            raise Refused("room.refused.lan", cause_of(error)) from None
        self.changed()
        self._journal.set_fact("lan", on)

    def close(self) -> None:
        self._stop()
        self._hub.close()
        self._journal.set_fact("lan", False)

    def _listen(self, lan: bool, ports: list[int]) -> None:
        if not (self._server and (lan, ports[0]) == (self._lan, self._port)):
            was_open = self._stop()
            try:
                self._bind(lan, ports)
            except OSError:
                if was_open:
                    self._bind(self._lan, [self._port])
                raise
        self._addresses = lan_addresses() if lan else []

    def _bind(self, lan: bool, ports: list[int]) -> None:
        assert self.make_server
        for port in ports:
            try:
                sockets = bind_sockets(port, EVERYWHERE if lan else LOOPBACK, socket.AF_INET, _BACKLOG)
            except OSError as error:
                problem = error
                continue
            self._server, self._lan, self._port = self.make_server(), lan, port
            self._server.add_sockets(sockets)
            return
        why = "another program is using it" if problem.errno == errno.EADDRINUSE else problem.strerror
        message = f"The room cannot listen on port {port}: {why}. Give another port=, or leave it out."
        raise OSError(problem.errno, message)

    def _stop(self) -> bool:
        server, self._server = self._server, None
        if server:
            server.stop()
        return server is not None

    async def _follow_network(self) -> None:
        """A laptop is carried from one Wi-Fi to the next."""
        while True:
            await asyncio.sleep(_LOOK_AT_NETWORK)
            if self._lan:
                addresses = await asyncio.to_thread(lan_addresses)
                if self._lan and addresses != self._addresses:
                    self._addresses = addresses
                    self.changed()

    # Who may come in

    def admits(self, code: str) -> bool:
        return secrets.compare_digest(
            code.lower().replace("-", "").encode(), self.code.replace("-", "").encode()
        )

    def is_open_to(self, address: str | None) -> bool:
        """A connection outlives the listener that took it, so this is asked of those too."""
        return self._lan or address == _FROM_HUB or ip_address(address or "").is_loopback

    def allows_origin(self, origin: str) -> bool:
        """Beside the one that the request's own host names."""
        return self._base is not None and origin == origin_of(self._base)

    def note_visit(self, address: str | None) -> None:
        if self._visited != self.link and (self._public_url or address not in (LOOPBACK, *self._addresses)):
            self._visited = self.link
            self.changed()

    # The link

    @property
    def _base(self) -> str | None:
        return self._public_url or self._hub.base

    @property
    def link(self) -> str:
        if self._base:
            return f"{self._base}/{self.code}"
        return self._link_by(self._addresses[0] if self._addresses else LOOPBACK)

    def _link_by(self, address: str) -> str:
        return f"http://{address}:{self._port}/{self.code}"

    def door(self) -> Door:
        reach: Literal["local", "lan", "public", "hub"]
        notice = None
        if self._base:
            reach = "public" if self._public_url else "hub"
        else:
            reach = "lan" if self._addresses else "local"
            is_cut_off = self._lan and not self._addresses
            notice = self._hub.notice or (phrase("room.door.no-network") if is_cut_off else None)
        others = [link for link in map(self._link_by, self._addresses) if link != self.link]
        return Door(self.link, _qr(self.link), reach, others, self._visited == self.link, notice)


def _require_network() -> None:
    if not lan_addresses():
        message = "This computer is on no network. Join the players' Wi-Fi first, or leave out lan=True."
        raise OSError(because("no-network", message))


@lru_cache(maxsize=1)
def _qr(link: str) -> list[str]:
    return ["".join(map(str, row)) for row in segno.make_qr(link, error="m").matrix]
