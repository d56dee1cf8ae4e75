"""What a room keeps for a socket is bounded, and so is the number of sockets."""

import asyncio
import json

from tornado.websocket import websocket_connect

from modernart_widget.room import limits
from modernart_widget.room.server.commands import Commands
from modernart_widget.room.server.screens import Screen


def test_a_screen_that_stops_reading_is_owed_one_frame_and_then_gets_the_newest(hall):
    ada, *_ = hall.start(3)
    frames = []

    async def run():
        reading = asyncio.Event()

        async def write(frame):
            frames.append(frame)
            await reading.wait()

        screen = Screen(hall.room, ada.device, write)
        while hall.game._move_count < 50:
            await asyncio.sleep(0)
            screen.beat()
            for phone in hall.phones:
                phone.take_turn()
        assert len(frames) == 1
        reading.set()
        await screen._sending

    asyncio.run(run())
    assert len(frames) == 2
    assert frames[1].snapshot.table.snapshot.people[0].token == ada.table["people"][0]["token"]


def test_a_socket_too_many_is_told_that_the_room_is_full(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MOST_SOCKETS", 1)

    async def run():
        commands = Commands(tmp_path, None)
        commands.open(False, None, None, None)
        first, second = [await websocket_connect(f"ws{commands.url()[4:]}/socket") for _ in range(2)]
        assert (await second.read_message(), second.close_code) == (None, limits.ROOM_FULL)
        first.write_message(json.dumps({"key": "a" * 32}))
        assert json.loads(await first.read_message())["snapshot"]["kind"] == "room"
        commands.close()
        assert (await first.read_message(), first.close_code) == (None, limits.ROOM_CLOSED)
        commands.room.close()

    asyncio.run(run())
