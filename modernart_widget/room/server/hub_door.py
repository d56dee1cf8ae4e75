"""A room's end of `room/hub.py`: the socket that it listens on, and the link that leads there."""

import os
import socket
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

from tornado import netutil
from tornado.httpserver import HTTPServer

from modernart_widget.room.hub_folder import EXTENSION, ROUTE, VARIABLE, origin_in, socket_in
from modernart_widget.room.public_url import origin_of
from modernart_widget.wire.messages import Phrase, phrase


class HubDoor:
    """On a hub, an open one has either a `base` for the link, or a `notice`. Elsewhere it has neither."""

    def __init__(self, code: str) -> None:
        self.base: str | None = None
        self.notice: Phrase | None = None
        self._code = code
        self._listening: tuple[HTTPServer, Path] | None = None

    def open(self, make_server: Callable[[], HTTPServer], backlog: int) -> None:
        prefix, folder = os.environ.get("JUPYTERHUB_SERVICE_PREFIX"), os.environ.get(VARIABLE)
        if not prefix:
            return
        if not folder:
            self.notice = phrase("room.door.hub-off", extension=EXTENSION)
            return
        if not self._listening:
            server, path = make_server(), socket_in(Path(folder), self._code)
            server.add_socket(_bind(path, backlog))
            self._listening = server, path
        route = f"{prefix.rstrip('/')}/{ROUTE}"
        if origin := _origin(Path(folder)):
            self.base, self.notice = origin + route, None
        else:
            call = f'ma.Room(…, public_url="https://HUB{route}")'
            self.notice = phrase("room.door.hub-address", call=call)

    def close(self) -> None:
        if self._listening:
            (server, path), self._listening = self._listening, None
            server.stop()
            path.unlink(missing_ok=True)


def _bind(path: Path, backlog: int) -> socket.socket:
    with socket.socket(socket.AF_UNIX) as probe:
        if probe.connect_ex(str(path)) == 0:
            raise RuntimeError(
                "An open room has this link already: one folder is a copy of the other. "
                "Close that room, or give this one a new folder."
            )
    try:
        return netutil.bind_unix_socket(str(path), backlog=backlog)
    except OSError as error:
        raise OSError(
            f"The room cannot listen for JupyterHub in {path.parent}: {error.strerror or error}. "
            "Restart your server from the hub's control panel, and run the cell again."
        ) from None


def _origin(folder: Path) -> str | None:
    public_url = os.environ.get("JUPYTERHUB_PUBLIC_URL", "")
    if urlsplit(public_url).scheme:  # it is empty, or a bare path, on a hub that was not told
        return origin_of(public_url)
    noted = origin_in(folder)
    return noted.read_text("utf-8") if noted.exists() else None
