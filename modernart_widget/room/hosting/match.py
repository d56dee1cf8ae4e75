"""A match: many tables, from its plan to its end, and from the journal again."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import msgspec

from modernart_widget.engine.game import Game
from modernart_widget.engine.players import distinct
from modernart_widget.room.hosting import overview
from modernart_widget.room.hosting.bots import MatchBots
from modernart_widget.room.hosting.deadlines import LONG_BREAK
from modernart_widget.room.hosting.journal import Journal, Json
from modernart_widget.room.hosting.people import Member
from modernart_widget.room.hosting.plan import BotSeat, Drawn, Plan, draw, gallery_name
from modernart_widget.room.hosting.table import RoomTable
from modernart_widget.room.hosting.thinkers import Thinkers
from modernart_widget.table import ladder
from modernart_widget.table.options import Options
from modernart_widget.table.seats import CUSTOM, stand_in
from modernart_widget.wire.clock import Action, Clock, Timer
from modernart_widget.wire.messages import Refused
from modernart_widget.wire.table_snapshots import Rung


@dataclass
class Venue:
    """What a room lends its matches."""

    clock: Clock
    timer: Callable[[Action], Timer]  # the action runs each time that it rings
    journal: Journal
    thinkers: Thinkers
    announce: Action  # something has changed that the whole room may be looking at
    touched: set[RoomTable] = field(default_factory=set)


class State(msgspec.Struct, frozen=True):
    """`started` counts the room's activities in the order in which they began."""

    hints: bool
    started: int | None = None
    paused: bool = False
    stopped: bool = False


class Seat(msgspec.Struct, omit_defaults=True):
    """As it is stored. It has a `member`'s id, or a `bot`."""

    name: str
    member: int | None = None
    bot: BotSeat | None = None
    misses: int = 0
    order: int | None = None
    outbid: int | None = None


class HostedMatch:
    def __init__(self, venue: Venue, id: int, plan: Plan, state: State) -> None:
        self.venue, self.id, self.plan, self.state = venue, id, plan, state
        self.options = Options(pace=plan.pace, hints=state.hints, paused=state.paused)
        self.bots = MatchBots(venue.thinkers, venue.announce)
        self.tables: list[RoomTable] = []
        self.awaits_bots = False  # it is paused only until a cell sends its bots again
        self._stored: dict[int, list[Seat]] = {}
        self._marks: dict[int, object] = {}

    @property
    def stopped(self) -> bool:
        return self.state.stopped

    @property
    def started(self) -> int | None:
        return self.state.started

    @property
    def paused(self) -> bool:
        return self.options.paused

    @property
    def stage(self) -> Literal["ready", "running", "over"]:
        if self.state.started is None:
            return "ready"
        return "over" if all(table.is_finished for table in self.tables) else "running"

    @cached_property
    def overview(self) -> overview.Overview:
        return overview.Overview(self.tables, self.plan.same_deal)

    @property
    def rung(self) -> Rung | None:
        """The next level of bots, if most of the tables that had bots suggest it."""
        level = self.plan.bots
        if not (isinstance(level, str) and self.tables and all(table.game.over for table in self.tables)):
            return None
        with_bots = [table for table in self.tables if any(table.seating.keys)]
        steps = [ladder.suggested_step(table.game, table.seating.keys) for table in with_bots]
        step = next((step for step in (ladder.UP, ladder.DOWN) if 2 * steps.count(step) > len(steps)), 0)
        return ladder.rung([level], step)

    def change(self, **changes: bool) -> None:
        state = msgspec.structs.replace(self.state, **changes)
        self._put(state)
        self.hold(changes.get("paused", self.options.paused) and not state.stopped)

    def _put(self, state: State, tables: Sequence[tuple[Json, Json]] = ()) -> None:
        plan = msgspec.to_builtins(self.plan)
        self.venue.journal.put_match(self.id, plan, msgspec.to_builtins(state), tables)
        self.state, self.options.hints = state, state.hints

    def hold(self, paused: bool) -> None:
        """A pause that needs no journal."""
        self.options.paused = paused
        self.awaits_bots &= paused
        self.venue.touched.update(self.tables)
        self.venue.announce()

    # Tables

    def start(self, members: Sequence[Member], started: int) -> None:
        if not members:
            raise Refused("room.refused.nobody")
        state, rules = msgspec.structs.replace(self.state, started=started), self.plan.game_rules()
        tables = []
        for drawn in draw(self.plan, len(members)):
            seats = _seats(drawn, members)
            game = Game([seat.name for seat in seats], rules=rules, deck=drawn.deck)
            tables.append((game.to_dict(), {"seats": msgspec.to_builtins(seats)}))
        self._put(state, tables)
        self._load({member.id: member for member in members})

    def reopen(self, members: Mapping[int, Member]) -> None:
        self._load(members)
        for table in self.tables:
            table.reopen()
        if self.stage == "running" and not self.options.paused:
            last = self.venue.journal.last_move_time(self.id)
            is_cold = last is not None and time.time() - last > LONG_BREAK
            self.awaits_bots = not is_cold and any(CUSTOM in table.seating.keys for table in self.tables)
            self.options.paused = is_cold or self.awaits_bots

    def _load(self, members: Mapping[int, Member]) -> None:
        for number, (record, state, own) in enumerate(self.venue.journal.tables(self.id), 1):
            seats = self._stored[number] = msgspec.convert(state["seats"], list[Seat])
            game = Game.from_dict(record | {"players": [seat.name for seat in seats]})
            table = RoomTable(self, number, game, [s.bot.occupant() if s.bot else None for s in seats])
            table.misses = [seat.misses for seat in seats]
            for (place, *_), is_own in zip(record["moves"], own, strict=True):
                table.made_for[place] += not is_own
            for place, seat in enumerate(seats):
                if seat.member is not None and seat.member in members:
                    table.members[place] = members[seat.member]
            orders = [seat.order for seat in seats], [seat.outbid for seat in seats]
            table.orders.restore(game, list(table.members), *orders)
            self.tables.append(table)
            table.touch()

    def catch_up(self, table: RoomTable) -> None:
        """After a change at a table. Raises `Refused` if that cannot be stored."""
        table.catch_up()
        game, away = table.game, [member.is_away for member in table.members.values()]
        mark = (game.players, len(table.lots), table.settled, table.is_finished, away)
        if mark != self._marks.get(table.number):
            self._marks[table.number] = mark
            vars(self).pop("overview", None)
            self.venue.announce()
        self.store(table)

    def store(self, table: RoomTable) -> None:
        seats = [_stored_seat(table, seat) for seat in range(len(table.game.players))]
        if seats != self._stored[table.number]:
            state: Json = {"seats": msgspec.to_builtins(seats)}
            self.venue.journal.put_table(self.id, table.number, state)
            self._stored[table.number] = seats

    # Seats

    def seat_everybody(self) -> None:
        for table in self.tables:
            for seat, member in table.members.items():
                member.device.sit(table, seat)

    def give_seat(self, table: RoomTable, seat: int, member: Member) -> None:
        if table.is_finished or table.seating.occupants[seat : seat + 1] in ([], [None]):
            raise Refused("room.refused.seat-taken")
        table.members[seat], table.misses[seat] = member, 0
        table.seating.put(seat, None)
        member.device.sit(table, seat)
        self.rename(table, seat, member.name)

    def free_seat(self, table: RoomTable, seat: int) -> None:
        """Its person was removed. A finished game keeps their name."""
        del table.members[seat]
        table.touch()
        if not table.is_finished:
            table.seating.put(seat, stand_in(seat))
            table.orders.give(seat, None)
            others = [name for place, name in enumerate(table.game.players) if place != seat]
            self.rename(table, seat, gallery_name(others))

    def rename(self, table: RoomTable, seat: int, name: str) -> None:
        """If a bot has that name, it is the bot that gets a number."""
        names = [*table.game.players[:seat], name, *table.game.players[seat + 1 :]]
        order = sorted(range(len(names)), key=lambda place: place not in table.members)
        given = dict(zip(order, distinct(names[place] for place in order), strict=True))
        table.game._rename(given[place] for place in range(len(names)))
        table.touch()
        self.store(table)


def _seats(drawn: Drawn, members: Sequence[Member]) -> list[Seat]:
    seats: list[Seat] = []
    for sitter in drawn.seats:  # the people come first, and so keep their names
        taken = [seat.name for seat in seats]
        if isinstance(sitter, int):
            seats.append(Seat(members[sitter].name, member=members[sitter].id))
        else:
            seats.append(Seat(distinct([*taken, sitter.name or gallery_name(taken)])[-1], bot=sitter))
    return seats


def _stored_seat(table: RoomTable, seat: int) -> Seat:
    member, key, bot = table.members.get(seat), table.seating.keys[seat], table.seating.occupants[seat]
    return Seat(
        name=table.game.players[seat],
        member=member.id if member else None,
        bot=BotSeat(key, str(bot.name) if key == CUSTOM else None) if key and bot else None,
        misses=table.misses[seat],
        order=table.orders.limits.get(seat),
        outbid=table.orders.outbid.get(seat),
    )
