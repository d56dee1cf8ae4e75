"""All that is stored of an experiment. It holds no code, and a room reads it without loading the lab.

Students are known by the room's numbers for them. A bid or an offer of 0 is a pass.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal

import msgspec
from msgspec import Struct, structs

from modernart_widget.wire.classroom_snapshots import Award

Json = dict[str, Any]
Seating = list[list[int | None]]  # by group and seat: a student, or None for a robot


class Progress(Struct, frozen=True):
    """`place` counts the rounds of all treatments from 0. Every draw follows from the `secret`."""

    secret: str
    started: int | None = None  # counts the room's activities in the order in which they began
    changed: float = 0  # when, in seconds since 1970
    place: int = 0
    phase: Literal["rules", "bid", "result", "over"] = "rules"
    paused: bool = False
    stopped: bool = False
    partners: Seating = []
    revealed: frozenset[int] = frozenset()  # the treatments whose theory is on the projector
    leaders: bool = False
    aside: frozenset[str] = frozenset()  # the ids of lines


class Bidding(Struct):
    """One sale, by seat: a bid for each unit wanted, None until they are in, and whether a robot bids.

    On a clock the one bid is a limit or a click, and an empty list is a student who is in without either.
    """

    bids: list[list[float] | None]
    robots: list[bool]
    winner: int | None = None  # these two once it is sold
    price: float | None = None


class Line(Struct):
    """A student's part in an auction: those cells of a results row that are not in the group's."""

    student: int
    cells: Json


class Result(Struct):
    """`public` has, by seat, the bids that the format brings to light. It is `void` if the rule failed."""

    public: list[float | None]
    awards: list[Award]
    tied: list[int]
    void: bool
    cells: Json
    lines: list[Line]


class GroupRecord(Struct):
    """One group's auction in one round. `signals` and `values` are by seat and unit. `luck` breaks ties."""

    place: int
    treatment: int
    round: int
    number: int
    students: list[int | None]
    names: list[str | None]
    signals: list[list[float]]
    values: list[list[float]]
    luck: int
    sales: list[Bidding]
    tick: int | None = None  # once a clock runs: the first at which a click can still count
    gone: list[int] = []  # the seats that have left an English auction, in that order
    result: Result | None = None

    def line_ids(self) -> list[str]:
        return [
            f"{self.place}-{self.number}-{at}" for at in range(len(self.result.lines if self.result else ()))
        ]


class Records:
    """Each change is written before it counts. `write` takes the progress, and groups, all or nothing."""

    def __init__(
        self, progress: Json, groups: Sequence[Json], write: Callable[[Json | None, list[Json]], None]
    ) -> None:
        self.progress = msgspec.convert(progress, Progress)
        self.groups = msgspec.convert(groups, list[GroupRecord])
        self._write = write

    @property
    def stage(self) -> Literal["ready", "running", "over"]:
        progress = self.progress
        if progress.started is None:
            return "ready"
        return "over" if progress.stopped or progress.phase == "over" else "running"

    @property
    def closed(self) -> list[GroupRecord]:
        """The auctions of the rounds that have closed."""
        open_place = self.progress.place if self.stage == "running" and self.progress.phase == "bid" else None
        return [group for group in self.groups if group.result and group.place != open_place]

    def change(self, dealt: Sequence[GroupRecord] = (), **changes: Any) -> None:
        progress = structs.replace(self.progress, changed=time.time(), **changes)
        self._write(msgspec.to_builtins(progress), msgspec.to_builtins(list(dealt)))
        self.progress = progress
        self.groups += dealt

    @contextmanager
    def changing(self, group: GroupRecord) -> Iterator[None]:
        """Change it in place. If that fails or cannot be written, it is put back as it was."""
        before = msgspec.to_builtins(group)
        try:
            yield
            if (after := msgspec.to_builtins(group)) != before:
                self._write(None, [after])
        except BaseException:
            for field, value in structs.asdict(msgspec.convert(before, GroupRecord)).items():
                setattr(group, field, value)
            raise
