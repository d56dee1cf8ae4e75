"""A device can do nothing but play its own seat, whatever it sends."""

import random

import msgspec
import pytest
from msgspec import inspect

from modernart_widget.wire import room_intents, table_intents
from modernart_widget.wire.messages import FromManager
from tests.room.hall import only

ODD = [None, True, -1, 0, 1, 2, 3, 1e400, 0.5, 10**30, "", "1", "../x", "P1", [], [1], {}, {"a": 1}]


def plausible(kind, rng):
    """A value of this type."""
    match kind:
        case inspect.StructType():
            return {field.encode_name: plausible(field.type, rng) for field in kind.fields}
        case inspect.UnionType():
            return plausible(kind.types[0], rng)
        case inspect.LiteralType():
            return rng.choice(kind.values)
        case inspect.EnumType():
            return "open"
        case inspect.BoolType():
            return rng.random() < 0.5
        case inspect.IntType() | inspect.FloatType():
            return rng.choice([max(kind.ge or 0, 1), max(kind.ge or 0, 2), 3])
    return rng.choice(["P0", "P1", "Zed"])


def test_a_device_cannot_manage_and_the_tables_file_intents_do_not_exist(hall):
    ada, *_ = hall.start(3)
    rng, managing = random.Random(1), 0
    for name, kind in (table_intents.BY_TYPE | room_intents.BY_TYPE).items():
        fields = plausible(inspect.type_info(kind), rng)
        if name not in room_intents.BY_TYPE:
            assert {screen.send(name, **fields) for screen in (ada, hall.host)} == {"refused.malformed"}
        elif issubclass(kind, FromManager):
            assert ada.send(name, manages=True, **fields) == "refused.not-yours"
            managing += 1
    assert managing > 10


def test_a_device_cannot_move_for_another_seat_even_with_its_token(hall):
    ada, ben, _ = hall.start(6, rules=only("open"))
    same_seat_elsewhere = next(p for p in hall.phones if p.seat == 0 and p is not ada)
    offer = {"seat": 0, "token": ada.table["people"][0]["token"], "card": hall.game.hands[0][0].id}
    refusals = [
        screen.send("move", verb="offer", **offer) for screen in (ben, hall.host, same_seat_elsewhere)
    ]
    assert refusals == ["refused.not-yours", "refused.not-yours", "refused.stale"]
    assert [table.game._move_count for table in hall.match.tables] == [0, 0]


@pytest.mark.parametrize("seed", range(3))
def test_random_and_malformed_messages_raise_nothing_and_move_only_the_senders_seat(hall, seed):
    rng = random.Random(seed)
    hall.start(5, seats=4, pace=1)
    screens = [*hall.phones, hall.phone("Late"), hall.phone(), hall.phone()]
    kinds, followed = list(room_intents.BY_TYPE.items()), set()
    for step in range(4_000):
        screen = hall.host if step > 2_000 and rng.random() < 0.1 else rng.choice(screens)
        name, kind = rng.choice(kinds)
        fields = plausible(inspect.type_info(kind), rng)
        if screen.device.table and "token" in fields:
            fields |= {"seat": screen.seat, "token": screen.device.table.token(screen.seat)}
        if rng.random() < 0.4:
            fields[rng.choice([*fields, "id", "at", "manages"])] = rng.choice(ODD)
        counts = {table: table.game._move_count for table in hall.match.tables}
        if name != "lan" and not screen.send(name, **fields):
            followed.add(name)
        for table, count in counts.items():
            if made := table.game._moves()[count:]:
                assert (table, {seat for seat, _ in made}) == (screen.device.table, {screen.seat})
        msgspec.json.encode([screen.snapshot, screen.reply])
        if step % 10 == 0:
            rng.choice(hall.phones).send("dismiss", round=hall.game.round - 1)
            hall.wait(3)
    assert {"move", "join", "watch", "take-seat", "remove", "rename", "stop"} <= followed
    hall.restart([])
