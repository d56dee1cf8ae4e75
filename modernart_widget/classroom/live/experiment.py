"""`LiveExperiment`: takes a class through the rounds. Each wait has a deadline, so nobody can hold it up."""

import math
import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Protocol

from msgspec.structs import replace

from modernart_widget.classroom.experiment.treatment import Treatment
from modernart_widget.classroom.live import dealing
from modernart_widget.classroom.live.auctions import GroupAuction, OnceAround, Sequential
from modernart_widget.classroom.live.clocks import ClockAuction, Dutch, English
from modernart_widget.classroom.live.findings import Findings
from modernart_widget.classroom.live.plan import LivePlan, with_bidders
from modernart_widget.classroom.live.records import Bidding, GroupRecord, Records, Seating
from modernart_widget.wire.clock import Clock, Timer

MORE_TIME = 30.0
# For the rules and for a result, in multiples of the time for a bid
_READING = {"rules": 2.0, "result": 0.5}
# Running clocks are looked at so often, and less often for a large group, all of which hears of a dropout.
_POLL, _POLL_EACH = 0.05, 0.002


class Student(Protocol):
    name: str
    has_left: bool  # has said so

    @property
    def is_away(self) -> bool: ...

    @property
    def is_silent(self) -> bool:
        """Away, or on a line that is open but carries nothing. That is known only while a clock runs."""

    @property
    def is_gone(self) -> bool:
        """Away for long. Just after a restart, all may seem so."""


@dataclass
class Hall:
    """What a room lends its experiment."""

    clock: Clock
    timer: Timer
    students: Mapping[int, Student]
    tell: Callable[[Iterable[int]], None]  # these students' snapshots may differ
    tell_instructor: Callable[[bool], None]  # at once, or with the room's next news


class LiveExperiment:
    """Each treatment begins with its "rules". A round is "bid" until every group has ended, then "result"."""

    def __init__(self, id: int, plan: LivePlan, records: Records, hall: Hall) -> None:
        self.id, self.plan, self.records, self.hall = id, plan, records, hall
        self.bid_time = plan.bid_time
        self.fault: str | None = None
        self.shown: int | None = None  # the treatment that the instructor has turned back to
        self.ready: set[int] = set()  # who has read the rules or the result
        self.auctions: list[GroupAuction] = []
        self.seats: dict[int, tuple[GroupAuction, int]] = {}  # by student
        self.treatments = list(plan.treatments)  # for a whole class, with the size of its latest round
        self._paused_at = hall.clock.now() if records.progress.paused else None
        self._paused_for = 0.0
        self.due = self._after_reading()
        for number, size in {group.treatment: len(group.students) for group in records.groups}.items():
            self._resize(number, size)
        self.findings = Findings(records, self.treatments, self._without)
        if records.progress.phase in ("bid", "result"):
            self._seat([group for group in records.groups if group.place == records.progress.place])

    def wake(self) -> None:
        """Carry on from the records."""
        if self.records.progress.stopped:
            self.stop()
        self._tell_all()
        self.go_on()

    def mend(self, plan: LivePlan) -> None:
        """The same call again. Its robots play from the next round."""
        self.plan, self.fault = plan, None
        self.hall.tell_instructor(True)

    def start(self, started: int) -> None:
        self._enter("rules", started=started)
        self.go_on()

    @property
    def phase(self) -> str:
        return self.records.progress.phase

    @property
    def place(self) -> tuple[int, int]:
        """The treatment and the round, both from 1."""
        return self.plan.places[self.records.progress.place]

    @property
    def treatment(self) -> Treatment:
        return self.treatments[self.place[0] - 1]

    @property
    def paused(self) -> bool:
        return self._paused_at is not None

    @property
    def clocks(self) -> list[ClockAuction]:
        """Those that are running."""
        return [each for each in self.auctions if isinstance(each, ClockAuction) and each.is_running]

    def readers(self) -> Iterator[int]:
        """Those who have the rules or a result before them, and are paying attention."""
        for student, person in self.hall.students.items():
            if not person.is_away and (self.phase == "rules" or self._has_bid(student)):
                yield student

    # For its auctions

    def now(self) -> float:
        return (self.hall.clock.now() if self._paused_at is None else self._paused_at) - self._paused_for

    def is_silent(self, student: int) -> bool:
        return student not in self.hall.students or self.hall.students[student].is_silent

    def has_left(self, student: int) -> bool:
        return student not in self.hall.students or self.hall.students[student].has_left

    def report(self, fault: Exception) -> None:
        self.fault = str(fault)

    @contextmanager
    def changing(self, auction: GroupAuction) -> Iterator[None]:
        """The one way to change an auction: it is stored, and then its group hears what it may."""
        mark, was_over = auction.mark, auction.over
        with self.records.changing(auction.record):
            yield
        if auction.over and not was_over:
            self.findings.add(auction.record)
        if auction.mark != mark:
            self.hall.tell(student for student in auction.record.students if student is not None)
            self.hall.tell_instructor(False)

    # The instructor

    def close(self) -> None:
        """Stop waiting for the readers, for those who are not yet in for a clock, or for the bids."""
        if self.phase != "bid":
            self._next()
        elif self.treatment.auction.clock and any(auction.waiting for auction in self.auctions):
            self._each(lambda auction: auction.give_up(auction.waiting))
        else:
            self._each(lambda auction: auction.close())

    def add_time(self) -> None:
        self.due += MORE_TIME
        for auction in self.auctions:
            auction.due += MORE_TIME
        self._tell_all()

    def pause(self, on: bool) -> None:
        self.records.change(paused=on)
        self.hold(on)

    def hold(self, on: bool) -> None:
        """A pause that needs no journal. Time stands still, but bids are taken."""
        now = self.hall.clock.now()
        if on and self._paused_at is None:
            self._paused_at = now
        elif not on and self._paused_at is not None:
            self._paused_for += now - self._paused_at
            self._paused_at = None
            for clock in self.clocks:
                clock.hold()
        self._tell_all()

    def skip(self) -> None:
        self._wind_up()
        if (following := (self.place[0] + 1, 1)) in self.plan.places:
            self._enter("rules", place=self.plan.places.index(following))
        else:
            self._enter("over")

    def stop(self) -> None:
        if self.phase != "over":
            self._wind_up()
            self._enter("over")

    def _wind_up(self) -> None:
        """A group in which nobody has bid is dropped, and its students are not absent."""
        self._each(lambda auction: auction.close() if auction.has_bids else None)

    # From one phase to the next

    def go_on(self) -> None:
        """After any change: do what follows from it, and set the timer."""
        self.hall.timer.stop()
        if self.records.stage != "running":
            return
        if self.phase == "bid" and all(auction.over for auction in self.auctions):
            self._enter("result")
        # If all were offline, the rounds would otherwise race by.
        has_read = self.phase != "bid" and self.ready and self.ready.issuperset(self.readers())
        if self.paused:
            return
        if has_read or (self.phase != "bid" and self.now() >= self.due):
            self._next()
            self.go_on()
            return
        due = min(auction.due for auction in self.auctions) if self.phase == "bid" else self.due
        poll = max(_POLL, _POLL_EACH * self.treatment.bidders) if self.clocks else math.inf
        self.hall.timer.start(max(min(due - self.now(), poll), 0) + 1e-3, self._ring)

    def has_gone(self, student: int) -> None:
        if student in self.seats and self.has_left(student):
            with self.changing(auction := self.seats[student][0]):
                auction.proceed()
        self.go_on()

    def _ring(self) -> None:
        self._each(lambda auction: auction.keep_time())
        self.go_on()

    def _each(self, action: Callable[[GroupAuction], None]) -> None:
        for auction in self.auctions:
            if not auction.over:
                with self.changing(auction):
                    action(auction)

    def _next(self) -> None:
        place, places = self.records.progress.place, self.plan.places
        if self.phase == "rules":
            self._deal(place)
        elif place + 1 == len(places):
            self._enter("over")
        elif places[place + 1][1] == 1:
            self._enter("rules", place=place + 1)
        else:
            self._deal(place + 1)

    def _enter(self, phase: str, dealt: Sequence[GroupRecord] = (), **changes: Any) -> None:
        self.records.change(dealt, phase=phase, **changes)
        self.due = self._after_reading()
        if phase != "result":
            self.ready = set()
            self._seat(dealt)
        if phase != "bid":
            self.findings.forget()
        if phase == "rules":
            self.shown = None
        self._tell_all()

    def _after_reading(self) -> float:
        return self.now() + self.bid_time * _READING.get(self.phase, math.inf)

    def _tell_all(self) -> None:
        self.hall.tell(self.hall.students)
        self.hall.tell_instructor(True)

    # Dealing

    def _deal(self, place: int) -> None:
        progress, (number, round) = self.records.progress, self.plan.places[place]
        rng, students = random.Random(f"{progress.secret}/{place}"), self._to_seat()
        treatment, kept = self.plan.treatments[number - 1], progress.partners
        if self.plan.groups == "partners":
            kept = dealing.partners(kept, students, treatment.bidders, rng)
            seating: Seating = dealing.of_partners(kept, students, treatment, round)
        elif self.plan.groups == "all":
            seating = dealing.whole_class(students, treatment, rng)
        else:
            seating = dealing.strangers(students, treatment.bidders, rng)
        if seating:
            self._resize(number, len(seating[0]))
        names = {student: self.hall.students[student].name for student in students}
        groups = dealing.dealt(self.treatments[number - 1], (place, number, round), seating, names, rng)
        self._enter("bid", groups, place=place, partners=kept)

    def _to_seat(self) -> list[int]:
        """Who has missed a round and is still offline would make each one last to its deadline."""
        return [
            student
            for student, person in self.hall.students.items()
            if not person.has_left
            and (
                not person.is_gone if self.phase == "rules" else not person.is_away or self._has_bid(student)
            )
        ]

    def _has_bid(self, student: int) -> bool:
        """In the latest round."""
        if student not in self.seats:
            return False
        auction, seat = self.seats[student]
        return not auction.sale.robots[seat]

    def _without(self, group: GroupRecord, seats: set[int]) -> GroupRecord:
        """A copy of a sealed auction, in which these seats were absent."""
        (sale,) = group.sales
        bids = [None if seat in seats else own for seat, own in enumerate(sale.bids)]
        copy = replace(group, sales=[Bidding(bids, [*sale.robots])], result=None)
        GroupAuction(with_bidders(self.plan.treatments[group.treatment - 1], len(bids)), copy, self).close()
        return copy

    def _resize(self, number: int, bidders: int) -> None:
        self.treatments[number - 1] = with_bidders(self.plan.treatments[number - 1], bidders)

    def _seat(self, groups: Sequence[GroupRecord]) -> None:
        format = self.treatment.auction
        by_order = (
            OnceAround if format.bids_in_turn else Sequential if "sale" in format.keywords else GroupAuction
        )
        kind = {"rising": English, "falling": Dutch, None: by_order}[format.clock]
        self.auctions = [kind(self.treatment, group, self) for group in groups]
        self.seats = {
            student: (auction, seat)
            for auction in self.auctions
            for seat, student in enumerate(auction.record.students)
            if student is not None
        }
        self._each(lambda auction: auction.proceed())
