"""One socket's or widget's end of a room: it sends the newest snapshot as fast as that is taken."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

from modernart_widget.room import limits
from modernart_widget.room.hosting.host import RoomHost
from modernart_widget.room.hosting.people import Device
from modernart_widget.wire.messages import Reply, phrase
from modernart_widget.wire.room_snapshots import Frame


class Screen:
    """A frame is drawn when it can be sent. Moves that come together share one; a slow reader gets few."""

    def __init__(self, room: RoomHost, device: Device, write: Callable[[Frame], Awaitable[None]]) -> None:
        self.device, self._room, self._write = device, room, write
        self._stale = self._closed = False
        self._sending: asyncio.Task[None] | None = None
        self._replies: deque[Reply] = deque()
        self._log: object = None
        room.attach(device, self._changed)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._room.detach(self.device, self._changed)

    def beat(self) -> Awaitable[None]:
        """Send a frame soon, if only to show that the line is alive."""
        self._sending = self._sending or asyncio.create_task(self._send())
        return self._sending

    async def answer(self, message: dict[str, Any]) -> None:
        """Returns when the reply has been taken."""
        if _is_late(message.get("at"), self._now()):
            await self.refuse(message, "room.refused.late")
            return
        reply, name = self._room.answer(self.device, message), message.get("id")
        if not reply and message.get("type") not in ("sight", "typing"):
            self._changed()
        if isinstance(name, str):
            await self._reply(reply or Reply(name))

    async def refuse(self, message: dict[str, Any], key: str) -> None:
        name = message.get("id")
        await self._reply(Reply(name if isinstance(name, str) else "", phrase(key)))

    def _reply(self, reply: Reply) -> Awaitable[None]:
        self._replies.append(reply)
        return self.beat()

    def _changed(self) -> None:
        self._stale = True
        self.beat()

    async def _send(self) -> None:
        try:
            while not self._closed:
                await self._write(self._frame(self._replies.popleft() if self._replies else None))
                if not (self._stale or self._replies):
                    break
        finally:
            self._sending = None

    def _frame(self, reply: Reply | None) -> Frame:
        frame = Frame(round(self._now(), 3), reply=reply)
        if self._stale:
            self._stale = False
            snapshot: Any = self._room.snapshot(self.device)
            frame.snapshot = snapshot
            if (log := self._room.past_log(self.device)) is not self._log:
                self._log, frame.past_log = log, list(log)
        return frame

    def _now(self) -> float:
        return self._room.venue.clock.now()


def _is_late(sent: object, now: float) -> bool:
    """It was held up on its way, and its sender has long been told that they are offline."""
    return isinstance(sent, int | float) and sent < now - limits.OLDEST_INTENT
