"""The intents of a room. The host has checked their form, and who sent them."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from modernart_widget._causes import because, cause_of
from modernart_widget.engine import record
from modernart_widget.room.hosting import experiment_handlers
from modernart_widget.room.hosting.match import HostedMatch
from modernart_widget.room.hosting.people import Device
from modernart_widget.room.hosting.plan import Plan
from modernart_widget.room.hosting.snapshots import can_download, shown_table
from modernart_widget.room.hosting.table import RoomTable
from modernart_widget.room.seen import seen_by
from modernart_widget.table import handlers as at_table
from modernart_widget.table.handlers import stale
from modernart_widget.wire import live_intents, table_intents
from modernart_widget.wire import room_intents as intents
from modernart_widget.wire.messages import FromManager, Intent, Refused, Struct
from modernart_widget.wire.room_snapshots import GameFile

if TYPE_CHECKING:
    from modernart_widget.room.hosting.host import RoomHost


def follow(room: "RoomHost", device: Device, intent: Intent) -> Struct | None:
    if type(intent).__module__ == live_intents.__name__:
        return experiment_handlers.follow(room, device, intent)
    if isinstance(intent, FromManager):
        _manage(room, device, intent)
        room.announce()
        return None
    own, shown = device.table, shown_table(device)
    match intent:
        case intents.Join(name) if not device.manages:
            room.people.join(device, name)
            room.announce()
        case intents.Claim(name) if not device.manages:
            if name is None:
                room.people.withdraw(device)
            else:
                room.people.claim(device, name)
            room.announce()
        case intents.Leave() if device.member:
            device.member.has_left = True
        case intents.Watch(number) if device.member or device.manages:
            if device.is_playing:  # with the same deal, another table shows the rivals' cards
                raise Refused("room.refused.playing")
            table = None if number is None else _table(room.match_for(device), number)
            device.watch(None if table is own else table)
        case intents.TakeSeat() if device.member:
            if own:
                raise Refused("room.refused.playing")
            if room.people.locked:
                raise Refused("room.refused.locked")
            table = _table(room.current, intent.table)
            table.match.give_seat(table, intent.seat, device.member)
        case intents.Back() if own:
            own.welcome_back(device.seats[0], in_person=True)
        case intents.Look() if own:
            return seen_by(own.game, device.seats[0], own.token(device.seats[0]))
        case intents.Download() if own:
            if not can_download(device):
                raise Refused("room.refused.not-yet")
            name = room.file_name(f"game-{own.match.id}-table-{own.number}")
            return GameFile(f"{name}.json", record.dumps(own.game.to_dict()))
        case table_intents.Guide() | table_intents.Explained() if shown:
            at_table.follow_player(shown, device, intent)
        case _ if own and type(intent) in intents.AT_TABLE.values():
            own.follow(device, intent)
            own.match.store(own)
        case _:
            raise stale()
    return None


def _table(match: HostedMatch | None, number: int) -> RoomTable:
    if match is None or not 1 <= number <= len(match.tables):
        raise stale()
    return match.tables[number - 1]


def _manage(room: "RoomHost", manager: Device, intent: Intent) -> None:
    people = room.people
    match intent:
        case intents.Rename():
            people.rename(member := people.member(intent.member), intent.name)
            member.device.tell()
            if table := member.device.table:
                table.match.rename(table, member.device.seats[0], member.name)
        case intents.Remove():
            member = people.member(intent.member)
            table, seats = member.device.table, member.device.seats
            people.remove(member)
            room.has_gone(member.id)
            if table:
                table.match.free_seat(table, seats[0])
        case intents.HandOver():
            device = people.answer_claim(intent.number, intent.allow).device
            if device.table and intent.allow:
                device.table.welcome_back(device.seats[0])
        case intents.Lock():
            people.lock(intent.on)
            for device in people.devices.values():
                device.tell()
        case intents.Lan():
            room.entrance.set_lan(intent.on)
        case intents.DismissTrouble():
            room.trouble = None
        case _:
            _manage_matches(room, manager, intent)


def _manage_matches(room: "RoomHost", device: Device, intent: Intent) -> None:
    shown = room.match_for(device)
    match intent:
        case intents.Start() if intent.match in room.matches:
            room.start(room.matches[intent.match])
        case intents.NewMatch() if intent.after == (shown and shown.id):
            settings = intent.same_deal, intent.bots, intent.pace, intent.move_time, intent.hints
            _start_new(room, device, Plan(intent.rules, intent.seats, None, *settings, call=False))
        case intents.Rematch() if shown and intent.match == shown.id:
            plan = replace(shown.plan, seed=None, hints=shown.options.hints, call=False)
            if intent.rung and shown.rung and shown.rung.level:
                plan = replace(plan, bots=shown.rung.level)
            _start_new(room, device, plan).bots.take(shown.bots.pickles)
        case intents.ShowCurrent():
            device.about = None
            device.watch(None)
        case intents.Pause() if shown and shown.stage == "running":
            shown.change(paused=intent.on)
            room.trouble = None  # the journal has just been written
        case intents.Hints() if shown:
            shown.change(hints=intent.on)
        case intents.Stop() if shown and intent.match == shown.id and shown.stage == "running":
            shown.change(stopped=True)
        case _:
            raise stale()


def _start_new(room: "RoomHost", device: Device, plan: Plan) -> HostedMatch:
    try:
        plan.game_rules()
    except ValueError as error:
        raise Refused("room.refused.setup", cause_of(error, because("rules", str(error)))) from None
    room.check_free()
    room.start(match := room.match_of(plan))
    device.about = None  # the widget goes on to the new match
    return match
