"""An experiment as a room holds it: its records, and the code that runs it once a cell has sent that."""

import pickle
import secrets
import time
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Literal

from modernart_widget.classroom.live.records import Records
from modernart_widget.room.hosting.deadlines import LONG_BREAK
from modernart_widget.room.hosting.journal import Json

if TYPE_CHECKING:
    from modernart_widget.classroom.live.experiment import LiveExperiment
    from modernart_widget.classroom.results.record import Row
    from modernart_widget.room.hosting.host import RoomHost


class HostedExperiment:
    """The lab is imported late, so that a room for games starts quickly and stays small."""

    def __init__(self, room: "RoomHost", id: int, call: str, progress: Json | None = None) -> None:
        self._room, self.id, self.call, journal = room, id, call, room.venue.journal
        write = partial(journal.put_experiment, id, call)
        self.records = Records(progress or {"secret": secrets.token_hex(16)}, journal.auctions(id), write)
        self.live: LiveExperiment | None = None
        self._timer = room.timer()

    @property
    def started(self) -> int | None:
        return self.records.progress.started

    @property
    def stage(self) -> Literal["ready", "running", "over"]:
        return self.records.stage

    @property
    def paused(self) -> bool:
        return self.stage == "running" and (self.live is None or self.live.paused)

    def take(self, pickled_plan: bytes) -> None:
        """From a cell. If it is running already, only its robots can have been mended."""
        from modernart_widget.classroom.live.experiment import Hall, LiveExperiment

        plan, room = pickle.loads(pickled_plan), self._room
        if self.live:
            self.live.mend(plan)
            return
        hall = Hall(room.venue.clock, self._timer, room.people.members, self._tell, self._tell_instructor)
        self.live = LiveExperiment(self.id, plan, self.records, hall)
        if self.stage == "running" and time.time() - self.records.progress.changed > LONG_BREAK:
            self.live.hold(True)
        self.live.wake()

    def change(self, **changes: bool) -> None:
        """Set `paused`, or `stopped`. With no code, an open round is settled when that comes."""
        if self.live is None:
            self.records.change((), **changes)
            self._room.announce()
            return
        if changes.get("stopped"):
            self.live.stop()
        else:
            self.live.pause(changes["paused"])
        self.live.go_on()

    def rows(self, only: int | None = None) -> "list[Row]":
        from modernart_widget.classroom.live.results import rows

        return rows(self.records, self._names(), only)

    def edition(self) -> object:
        """Changes whenever the rows do."""
        return len(self.records.closed), self.records.progress.aside, self._names()

    def _names(self) -> dict[int, str]:
        return {id: member.name for id, member in self._room.people.members.items()}

    def _tell(self, students: Iterable[int]) -> None:
        members = self._room.people.members
        for student in students if self is self._room.experiment else ():
            if student in members:
                members[student].device.tell()

    def _tell_instructor(self, at_once: bool) -> None:
        if at_once:
            for manager in self._room.managers:
                manager.tell()
        else:
            self._room.announce()
