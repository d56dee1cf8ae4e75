"""The intents of an experiment: a room starts one and hands out its file, and leaves the rest to it."""

from typing import TYPE_CHECKING

from modernart_widget.room.hosting.people import Device
from modernart_widget.table.handlers import stale
from modernart_widget.wire import live_intents as intents
from modernart_widget.wire.messages import FromManager, Intent, Refused
from modernart_widget.wire.room_snapshots import GameFile

if TYPE_CHECKING:
    from modernart_widget.room.hosting.host import RoomHost


def follow(room: "RoomHost", device: Device, intent: Intent) -> GameFile | None:
    experiment, member = room.experiment_for(device), device.member
    if not (experiment and experiment.live and (member or device.manages)):
        raise stale()
    from modernart_widget.classroom.live import handlers
    from modernart_widget.classroom.results.record import to_csv

    match intent:
        case intents.DownloadResults():
            if member and experiment.stage != "over":  # it holds the equilibrium
                raise Refused("room.refused.not-yet")
            name = room.file_name(f"experiment-{experiment.id}", *[member.name] if member else [])
            return GameFile(f"{name}.csv", to_csv(experiment.rows(member.id if member else None)))
        case intents.Steer(action="start"):
            room.start(experiment)
        case FromManager():
            handlers.from_instructor(experiment.live, intent)
            if not experiment.paused:
                room.trouble = None  # the journal has just been written
            room.announce()
        case intents.FromBidder() if member:
            handlers.from_student(experiment.live, member.id, intent)
        case _:
            raise stale()
    return None
