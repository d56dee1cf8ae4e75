"""What the kernel may ask of its room. This is the only way to manage one."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from modernart_widget.room.hosting.host import RoomHost
from modernart_widget.room.hosting.journal import Journal
from modernart_widget.room.hosting.people import Device
from modernart_widget.room.hosting.plan import Plan
from modernart_widget.room.results import Results
from modernart_widget.room.server.doors import Doors
from modernart_widget.room.server.screens import Screen
from modernart_widget.room.server.web import Web
from modernart_widget.sandbox.pickling import PickledBot
from modernart_widget.wire.clock import LoopClock
from modernart_widget.wire.messages import Refused, phrase
from modernart_widget.wire.room_snapshots import Frame

if TYPE_CHECKING:
    from modernart_widget.classroom.results.record import Row

_REFUSALS = {
    "room.refused.nobody": "Nobody has joined yet. Show the room's link, and start when they are here.",
    "room.refused.busy": (
        "A room runs one game or experiment at a time, and another is under way. Let it finish, or end it "
        "with its button, room.matches[-1].stop() or room.experiments[-1].stop()."
    ),
}


class Commands:
    """`show` takes a frame to one of the kernel's widgets."""

    def __init__(self, folder: Path, show: Callable[[int, Frame], Awaitable[None]]) -> None:
        clock = LoopClock(asyncio.get_running_loop(), lambda action: action())
        self._journal, self._show = Journal(folder), show
        with self._journal.reading():
            self._doors = Doors(self._journal)
        self.room = RoomHost(clock, clock.call_soon, self._journal, self._doors)
        self._web = Web(self.room, self._doors)
        self._views: dict[int, Screen] = {}

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            with self.room.changing():
                yield
        except Refused as refusal:
            if refusal.phrase.key in _REFUSALS:
                raise RuntimeError(_REFUSALS[refusal.phrase.key]) from None
            raise self._journal.error() from None

    # The room

    def open(self, lan: bool, port: int | None, public_url: str | None, language: str | None) -> None:
        with self._changing():
            if busy := self._doors.open(lan, port, public_url):
                self.room.trouble = phrase("room.trouble.port", port=str(busy))
            self.room.language = language
            self.room.announce()

    def close(self) -> None:
        self._web.say_goodbye()
        with suppress(Refused):
            self._doors.close()

    def url(self) -> str:
        return self._doors.link

    def players(self) -> tuple[str, ...]:
        return tuple(member.name for member in self.room.people.members.values())

    def started(self) -> list[int]:
        return [activity.id for activity in self.room.started()]

    def experiments(self) -> list[int]:
        return list(self.room.experiments)

    # Matches and experiments

    def plan(self, plan: Plan | str) -> int:
        with self._changing():
            return (self.room.match_of(plan) if isinstance(plan, Plan) else self.room.experiment_of(plan)).id

    def cast(self, id: int, code: Mapping[str, PickledBot] | bytes) -> None:
        """An experiment's plan, or bots. Those go to each match that has them: a button's has no cell."""
        with self._changing():
            if isinstance(code, bytes):
                self.room.experiments[id].take(code)
                return
            for match in self.room.matches.values():
                if match.plan.bots == self.room.matches[id].plan.bots:
                    match.bots.take(code)
                    match.hold(match.options.paused and not match.awaits_bots)

    def start(self, id: int) -> None:
        with self._changing():
            self.room.start(self.room.activities[id])

    def change(self, id: int, changes: dict[str, bool]) -> None:
        with self._changing():
            activity = self.room.activities[id]
            if activity.stage == "ready":
                kind, listed = (
                    ("match", "matches") if id in self.room.matches else ("experiment", "experiments")
                )
                raise RuntimeError(
                    f"This {kind} has not been started. The last that was is room.{listed}[-1]."
                )
            if activity.stage == "running":
                activity.change(**changes)

    def stage(self, id: int) -> tuple[str, bool]:
        """And whether it is paused."""
        activity = self.room.activities[id]
        return activity.stage, activity.paused

    def edition(self, id: int) -> object:
        return self.room.experiments[id].edition()

    def results(self, id: int) -> "Results | list[Row]":
        if id in self.room.experiments:
            return self.room.experiments[id].rows()
        match = self.room.matches[id]
        records, made_for = [t.game.to_dict() for t in match.tables], [t.made_for for t in match.tables]
        return Results(records, made_for, match.overview.standings)

    # The host's widgets

    def open_view(self, view: int, about: int | None) -> None:
        device = Device(manages=True, about=about)
        self._views[view] = Screen(self.room, device, partial(self._show, view))

    def tell_view(self, view: int, message: dict[str, Any]) -> Awaitable[None]:
        return self._views[view].answer(message)

    def close_view(self, view: int) -> None:
        self._views.pop(view).close()
