"""`RoomHost`: the people in a room, and the one match or experiment that they are playing."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

import msgspec

from modernart_widget._causes import Cause
from modernart_widget.room.hosting import handlers, snapshots
from modernart_widget.room.hosting.experiment import HostedExperiment
from modernart_widget.room.hosting.journal import Journal
from modernart_widget.room.hosting.match import HostedMatch, State, Venue
from modernart_widget.room.hosting.people import Device, People
from modernart_widget.room.hosting.plan import Plan
from modernart_widget.room.hosting.thinkers import Thinkers
from modernart_widget.wire import room_intents
from modernart_widget.wire.clock import Action, Clock, Timer
from modernart_widget.wire.host import Host
from modernart_widget.wire.messages import Intent, Phrase, Refused, Snapshot, Struct, phrase
from modernart_widget.wire.room_snapshots import Door
from modernart_widget.wire.table_snapshots import LogLine

# News for the whole room is gathered for so many seconds, and longer the more devices there are.
_NEWS_WAIT, _NEWS_WAIT_EACH = 0.1, 0.002

Hosted = HostedMatch | HostedExperiment


class Entrance(Protocol):
    def door(self) -> Door: ...

    def set_lan(self, on: bool) -> None:
        """Raises `Refused` if it cannot."""


class RoomHost(Host[Device]):
    """A move concerns one table of hundreds. So a change tells only the devices that it touches."""

    intents = room_intents.BY_TYPE

    def __init__(
        self, clock: Clock, call_soon: Callable[[Action], None], journal: Journal, entrance: Entrance
    ) -> None:
        super().__init__(clock)
        self.title, self.entrance = journal.path.parent.name, entrance
        self.language: str | None = None  # for those who have not chosen one
        self.trouble: Phrase | None = None
        self.managers: set[Device] = set()
        self.matches: dict[int, HostedMatch] = {}
        self.experiments: dict[int, HostedExperiment] = {}  # no id is a match's too
        self.latest: Hosted | None = None  # the last to start
        self._news = self.timer()
        thinkers = Thinkers(lambda action: call_soon(lambda: self._by_itself(action)))
        self.venue = Venue(clock, self.timer, journal, thinkers, self.announce)
        with journal.reading(), self.changing():
            self.people = People(journal)
            for id, plan, state in journal.matches():
                match = HostedMatch(
                    self.venue, id, msgspec.convert(plan, Plan), msgspec.convert(state, State)
                )
                match.reopen(self.people.members)
                self.matches[id] = match
            for id, call, progress in journal.experiments():
                self.experiments[id] = HostedExperiment(self, id, call, progress)
            if started := self.started():
                self._turn_to(started[-1])
        journal.failed = self._cannot_write

    def close(self) -> None:
        self.venue.thinkers.close()
        self.venue.journal.close()

    # Screens

    def attach(self, device: Device, changed: Action) -> None:
        """`changed` is called now, and whenever the device's snapshot may differ."""
        with self._unasked():
            device.screens.append(changed)
            device.unanswered = 0
            changed()
            if device.manages:
                self.managers.add(device)
            elif device.member and len(device.screens) == 1:
                self.announce()
                if device.table:
                    device.table.welcome_back(device.seats[0])
                self.people.saw(device.member)

    def detach(self, device: Device, changed: Action) -> None:
        with self._unasked():
            device.screens.remove(changed)
            if device.screens:
                return
            device.watch(None)
            if device.table:
                device.table.touch()
            if device.member or device.claim:
                self.announce()
            self.managers.discard(device)
            self.people.forget_if_gone(device)
            if device.member:
                self.people.saw(device.member)
                self.has_gone(device.member.id)

    @property
    def has_running_clock(self) -> bool:
        return bool(self.experiment and self.experiment.live and self.experiment.live.clocks)

    def has_gone(self, member: int) -> None:
        """Somebody is offline or was removed, so an experiment may have nobody left to wait for."""
        if self.experiment and self.experiment.live:
            self.experiment.live.has_gone(member)

    def snapshot(self, client: Device) -> Snapshot:
        draw = snapshots.projector_snapshot if client.manages else snapshots.device_snapshot
        snapshot = draw(self, client)
        snapshot.language, snapshot.watched = client.language or self.language, True
        snapshot.error, snapshot.followed = client.error, client.followed
        return snapshot

    def past_log(self, device: Device) -> tuple[LogLine, ...]:
        table = snapshots.shown_table(device)
        return table.past_log if table else ()

    def match_for(self, device: Device) -> HostedMatch | None:
        return self.current if device.about is None else self.matches.get(device.about)

    def experiment_for(self, device: Device) -> HostedExperiment | None:
        return self.experiment if device.about is None else self.experiments.get(device.about)

    def file_name(self, *parts: str) -> str:
        return re.sub(r"[^\w-]+", "-", "-".join([self.title, *parts]))

    def announce(self) -> None:
        """Soon tell all who are not busy with a game of their own."""
        if not self._news.running:
            self._news.start(_NEWS_WAIT + _NEWS_WAIT_EACH * len(self.people.devices), self._tell_the_room)

    def _tell_the_room(self) -> None:
        all_busy = self.experiment and self.experiment.live
        for device in (*self.managers, *self.people.devices.values()):
            if device.manages or (device.member and not (device.is_playing or all_busy)):
                device.tell()

    def show_error(self, text: str) -> None:
        for manager in self.managers:
            manager.error = text
            manager.tell()

    # Matches and experiments

    @property
    def current(self) -> HostedMatch | None:
        return self.latest if isinstance(self.latest, HostedMatch) else None

    @property
    def experiment(self) -> HostedExperiment | None:
        return self.latest if isinstance(self.latest, HostedExperiment) else None

    @property
    def activities(self) -> dict[int, Hosted]:
        return {**self.matches, **self.experiments}

    @property
    def awaits_code(self) -> bool:
        """The room has been started again in mid-experiment."""
        return bool(self.experiment and self.experiment.stage == "running" and not self.experiment.live)

    @property
    def is_busy(self) -> bool:
        return self.latest is not None and self.latest.stage == "running" and not self.awaits_code

    def started(self) -> list[Hosted]:
        return sorted(
            (each for each in self.activities.values() if each.started), key=lambda it: it.started or 0
        )

    def experiment_of(self, call: str) -> HostedExperiment:
        """The one that this call has made before, or a new one."""
        for experiment in self.experiments.values():
            if experiment.call == call:
                return experiment
        experiment = HostedExperiment(self, len(self.activities) + 1, call)
        experiment.records.change()
        self.experiments[experiment.id] = experiment
        self.announce()
        return experiment

    def match_of(self, plan: Plan) -> HostedMatch:
        """The one that this call has made before, or a new one."""
        for match in self.matches.values():
            if plan.call and match.plan == plan:
                return match
        match = HostedMatch(self.venue, len(self.activities) + 1, plan, State(plan.hints))
        match.change()
        self.matches[match.id] = match
        return match

    def check_free(self) -> None:
        if self.is_busy:
            raise Refused("room.refused.busy")
        if not self.people.to_seat():
            raise Refused("room.refused.nobody")

    def start(self, activity: Hosted) -> None:
        if activity.stage != "ready":
            return
        self.check_free()
        if self.experiment and self.awaits_code:
            self.experiment.change(stopped=True)
        number = len(self.started()) + 1
        if isinstance(activity, HostedMatch):
            activity.start(self.people.to_seat(), number)
        elif activity.live:
            activity.live.start(number)
        self._turn_to(activity)

    def _turn_to(self, activity: Hosted) -> None:
        self.latest = activity
        for device in (*self.managers, *self.people.devices.values()):
            device.sit(None)
        if self.current:
            self.current.seat_everybody()

    def _cannot_write(self, cause: Cause) -> None:
        self.trouble = phrase("room.trouble.disk", cause)
        self.announce()
        running = self.current or (self.experiment and self.experiment.live)
        if running and self.is_busy and not running.paused:
            running.hold(True)

    # Changes

    def timer(self, first: Action = lambda: None) -> Timer:
        """If a late timer started again, as in a notebook, a heavy load would stop every table."""

        @contextmanager
        def ringing() -> Iterator[None]:
            with self._unasked():
                first()
                yield

        return Timer(self.clock, ringing, strict=True)

    @contextmanager
    def _unasked(self) -> Iterator[None]:
        """Only the journal refuses what the room does by itself, and it has told the host."""
        with self.changing(), suppress(Refused):
            yield

    def _by_itself(self, action: Action) -> None:
        with self._unasked():
            action()

    def _follow(self, client: Device, intent: Intent) -> Struct | None:
        return handlers.follow(self, client, intent)

    def _prepare(self) -> None:
        while self.venue.touched:
            table = self.venue.touched.pop()
            with suppress(Refused):
                table.match.catch_up(table)
            for device in (*table.watchers, *(member.device for member in table.members.values())):
                device.tell()
