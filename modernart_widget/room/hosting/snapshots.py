"""What a device, or the host's screen, is shown of a room."""

import itertools
from typing import TYPE_CHECKING

from modernart_widget.room.hosting.experiment import HostedExperiment
from modernart_widget.room.hosting.match import HostedMatch
from modernart_widget.room.hosting.people import Device
from modernart_widget.room.hosting.table import RoomTable
from modernart_widget.table.snapshots.table import table_snapshot
from modernart_widget.wire import room_snapshots as wire
from modernart_widget.wire.live_snapshots import LiveState
from modernart_widget.wire.messages import phrase

if TYPE_CHECKING:
    from modernart_widget.room.hosting.host import RoomHost

# A phone gets only so much of each list, or the room's traffic would grow with the square of the class.
_NAMES, _TABLES, _PLACES = 30, 12, 10


def shown_table(device: Device) -> RoomTable | None:
    table = device.watching or device.table
    return table if table and (table.game.over or not table.match.stopped) else None


def can_download(device: Device) -> bool:
    """A game's file has the whole deck, which other tables may still be playing."""
    table = device.table
    if table is None or not table.is_finished:
        return False
    return not table.match.plan.same_deal or table.match.stage == "over"


def device_snapshot(room: "RoomHost", device: Device) -> wire.RoomSnapshot:
    people, match = room.people, room.current
    snapshot = wire.RoomSnapshot(room.title, people.locked, claim=device.claim, parted=device.parted)
    if device.member is None:
        return snapshot
    snapshot.me = wire.Me(device.member.name, device.table_number, device.curtain.seat, can_download(device))
    snapshot.count, snapshot.table = len(people.members), _at_table(device)
    if room.experiment and room.experiment.live:
        from modernart_widget.classroom.live.snapshots import for_student

        snapshot.experiment = for_student(room.experiment.live, device.member.id)
        return snapshot
    if match and device.is_playing:
        snapshot.match = _match(match, [], [])
        return snapshot
    newest = room.experiments.get(len(room.activities))
    snapshot.experiment_due = room.awaits_code or (newest is not None and newest.stage == "ready")
    latest = itertools.islice(reversed(people.members.values()), _NAMES)
    snapshot.names = tuple(member.name for member in latest)[::-1]
    if match:
        snapshot.match = _match(match, match.overview.joinable[:_TABLES], _concerning(match, device))
    return snapshot


def _concerning(match: HostedMatch, device: Device) -> list[wire.Placing]:
    """The best of all, its own table, and the best of those who held its cards."""
    rows, number = match.overview.standings, device.table_number
    seat = device.curtain.seat if match.plan.same_deal else None
    return [
        row
        for place, row in enumerate(rows)
        if place < _PLACES or row.table == number or (row.seat == seat and row.place <= _PLACES)
    ]


def projector_snapshot(room: "RoomHost", device: Device) -> wire.ProjectorSnapshot:
    people, match, experiment = room.people, room.match_for(device), room.experiment_for(device)
    return wire.ProjectorSnapshot(
        title=room.title,
        door=room.entrance.door(),
        locked=people.locked,
        members=[
            wire.Member(member.id, member.name, member.is_away, member.device.table_number, member.is_gone)
            for member in people.members.values()
        ],
        claims=[wire.Claimed(member.name, number) for number, (_, member) in people.claims.items()],
        match=_match(match, match.overview.progress, match.overview.standings) if match else None,
        busy=room.is_busy and room.latest not in (match, experiment),
        prices=match.overview.prices if match else [],
        table=_at_table(device),
        faults=list(match.bots.faults.values()) if match else [],
        trouble=room.trouble or (phrase("room.trouble.experiment") if room.awaits_code else None),
        live=_live(experiment),
        rung=match.rung if match else None,
    )


def _live(experiment: HostedExperiment | None) -> LiveState | None:
    if not (experiment and experiment.live):
        return None
    from modernart_widget.classroom.live.snapshots import for_instructor

    return for_instructor(experiment.live)


def _match(match: HostedMatch, tables: list[wire.Progress], standings: list[wire.Placing]) -> wire.MatchState:
    options, setup = match.options, match.plan.setup()
    return wire.MatchState(
        match.id, match.stage, setup, options.paused, options.hints, len(match.tables), tables, standings
    )


def _at_table(device: Device) -> wire.AtTable | None:
    if (table := shown_table(device)) is None:
        return None
    now, due = table.match.venue.clock.now(), table.deadlines.due

    def left(time: float | None) -> float | None:
        return None if time is None else round(max(time - now, 0), 1)

    snapshot = table_snapshot(table, device)
    snapshot.language, snapshot.watched, snapshot.followed = device.language, True, device.followed
    people = [
        wire.Presence(seat, member.is_away, table.stands_in(seat), table.misses[seat], left(due.get(seat)))
        for seat, member in sorted(table.members.items())
    ]
    reading = None
    if table.settled and not table.game.over:
        reading = wire.Reading(table.readers(), left(max(table.reading.due.values(), default=None)))
    return wire.AtTable(table.number, snapshot, people, reading)
