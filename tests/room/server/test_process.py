"""A room's process from the kernel's side: opening, Run All, a kill, and the end."""

import contextlib
import errno
import random
import shutil
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pandas as pd
import psutil
import pytest
import websocket

import modernart_widget as ma
from modernart_widget.room import limits
from tests.room.devices import PATIENCE, Device, play, wait_until
from tests.room.hall import only

pytestmark = pytest.mark.slow
SHORT = ma.Rules(rounds=1)
KERNEL = """
import os, sys, time
import modernart_widget as ma
room = ma.Room(sys.argv[1])
if not os.fork():  # as multiprocessing does: it holds the room's pipe
    sys.stdin.read()
    os._exit(0)
print(room.url, room._child.pid, flush=True)
time.sleep(600)
"""


def has_ended(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def is_listening(url):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(url).port)) == 0


def kill(room):
    psutil.Process(room._child.pid).kill()
    wait_until(lambda: not room._child.is_running)


def test_a_match_from_a_script_and_its_results_before_and_after_the_room_closes(open_room):
    room = open_room()
    match = room.game(seats=3, rules=SHORT, seed=7, pace=0, bots=[lambda view: 4_000])
    empty = match.sales(), match.standings
    with pytest.raises(RuntimeError, match="Nobody has joined"):
        match.start()
    devices = [Device(room.url, name) for name in ("Ada", "=1+1", "Cleo", "Dev")]
    assert (room.players, match.over, match.games, room.matches) == (
        ("Ada", "=1+1", "Cleo", "Dev"),
        False,
        (),
        (),
    )
    match.start()
    assert match.standings.place.isna().all()
    with pytest.raises(RuntimeError, match="one game or experiment at a time"):
        room.game(seed=8).start()
    play(devices, lambda: match.over, random.Random(1))
    family = psutil.Process(room._child.pid).children(recursive=True)
    assert family and [line.laddr.ip for line in family[0].parent().net_connections() if not line.raddr] == [
        "127.0.0.1"
    ]
    family.append(family[0].parent())
    room.close()
    assert (all(map(has_ended, family)), is_listening(room.url), room.matches) == (True, False, (match,))
    with pytest.raises(websocket.WebSocketConnectionClosedException):
        while (frame := devices[0].socket.recv_frame()).opcode != 8 or devices[0].socket.recv_frame():
            pass
    assert int.from_bytes(frame.data) == limits.ROOM_CLOSED

    games, sales, standings = match.games, match.sales(), match.standings
    for number, game in enumerate(games, 1):
        assert sales[sales.table == number].price.tolist() == game.sales().price.tolist()
        rows = standings[standings.table == number].sort_values("seat")
        assert (tuple(rows.player), tuple(rows.money), list(rows.bot)) == (
            game.players,
            game.balances,
            [0, 0, 1],
        )
        assert tuple(rows.seat[rows.place == 1]) == game.winners
    for before, after in zip(empty, (sales, standings), strict=True):
        pd.testing.assert_series_equal(before.dtypes.astype(str), after.dtypes.astype(str))
        assert "'=1+1" in after.to_csv()
    with contextlib.closing(ma.Replay(games[1], move_count=5)) as replay:
        assert replay.view.players == games[1].players
    with pytest.raises(RuntimeError, match="This room is closed"):
        room.game()


def test_running_every_cell_again_changes_nothing(open_room):
    room = open_room()
    ada, pid = Device(room.url, "Ada"), room._child.pid
    match = room.game(pace=3_600)
    match.start()
    ada.take_turn()
    again = open_room()
    same = again.game(pace=3_600)
    same.start()
    assert (again.url, again._child.pid, same, len(same.games[0]._moves())) == (room.url, pid, match, 1)
    with pytest.raises(RuntimeError, match=r"not been started.*room\.matches\[-1\]"):
        again.game(pace=3_600, seed=2).stop()
    match.paused = True
    assert ada.refresh()["match"]["paused"] and same.paused
    match.stop()
    assert same.over


def test_a_room_whose_folder_was_deleted_starts_afresh(open_room, tmp_path):
    room = open_room()
    url = Device(room.url, "Ada").url
    old = room.game()
    old.start()
    shutil.rmtree(tmp_path / "week-3")
    room = open_room()
    assert (room.game().games, old.games[0].players[0]) == ((), "Ada")
    view = room._view()
    assert (room.players, room.url == url, wait_until(lambda: view._snapshot)["error"]) == ((), False, None)


def test_a_cells_bots_reach_the_game_that_a_button_started(open_room):
    def cell(limit):
        return open_room().game(rules=only("sealed"), pace=0, bots=lambda view: limit)

    def next_fist():
        def fists():
            return [event.bids[2] for event in room.matches[-1].games[0].events if hasattr(event, "bids")]

        before = len(fists())
        play([ada], lambda: len(fists()) > before + 1)
        return fists()[-1]

    room = open_room()
    ada, first = Device(room.url, "Ada"), cell(1_000)
    first.start()
    first.stop()
    view = first._view()
    view._receive(view, {"type": "rematch", "match": 1}, [])
    assert (len(room.matches), next_fist()) == (2, 1_000)
    cell(2_000)
    assert next_fist() == 2_000


def test_a_kill_in_mid_auction_loses_no_acknowledged_move(open_room):
    def cell():
        room = open_room()
        return room, room.game(seats=4, rules=only("sealed"), seed=1, pace=0, bots=lambda view: 3_000)

    room, match = cell()
    url, rng, acknowledged = room.url, random.Random(1), []
    devices = [Device(url, name) for name in ("Ada", "Ben", "Cleo")]
    view = match._view()
    match.start()
    for _ in range(2):
        wanted = len(acknowledged) + 6
        while len(acknowledged) < wanted:
            acknowledged += filter(None, [rng.choice(devices).take_turn(rng)])
        kill(room)
        with pytest.raises(RuntimeError, match=r"Run its cell, with ma\.Room"):
            match.sales()
        assert wait_until(lambda: view._snapshot["trouble"])["key"] == "room.trouble.stopped"
        assert cell()[0].url == url
        assert not wait_until(lambda: not view._snapshot["closed"] and view._snapshot)["match"]["paused"]
        kept = [move[:2] for move in match.games[0].to_dict()["moves"] if move[0] != 3]
        assert kept == [[intent["seat"], intent["verb"]] for intent in acknowledged]
        for device in devices:
            device.connect()
    assert {event.bids[3] for event in match.games[0].events if hasattr(event, "bids")} == {3_000}


def test_a_folder_is_held_until_its_kernel_dies_which_leaves_no_process_and_no_port(open_room, tmp_path):
    command = [sys.executable, "-c", KERNEL, tmp_path / "week-3"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as kernel:
        try:
            url, pid = kernel.stdout.readline().split()
            server = psutil.Process(int(pid))
            with pytest.raises(RuntimeError, match=r"Another room is open in .*week-3"):
                open_room()
            Device(url, "Ada")
        finally:
            kernel.kill()
        kernel.wait(PATIENCE)
        wait_until(lambda: has_ended(server) and not is_listening(url))
    room = open_room()
    assert (room.url, room.players) == (url, ("Ada",))


def test_a_busy_port_is_an_error_if_it_was_asked_for_and_else_a_notice(open_room):
    room = open_room()
    url = room.url
    room.close()
    with socket.create_server(("127.0.0.1", urlsplit(url).port)) as other:
        port = other.getsockname()[1]
        with pytest.raises(OSError, match=f"port {port}: another program is using it") as refusal:
            open_room(port=port)
        assert (refusal.value.errno, room._child.is_running) == (errno.EADDRINUSE, False)
        view = open_room()._view()
    assert wait_until(lambda: view._snapshot)["trouble"]["facts"] == {"port": str(port)}
    assert Device(room.url, "Ada").snapshot["me"]


@pytest.mark.skipif(not psutil.LINUX, reason="It limits another process's files, which only Linux can.")
def test_a_disk_that_takes_no_more_is_an_error_in_the_cell(open_room):
    room = open_room()
    Device(room.url, "Ada")
    psutil.Process(room._child.pid).rlimit(psutil.RLIMIT_FSIZE, (1, 1))
    with pytest.raises(OSError, match=r"cannot keep its records.*disk full.*journal\.sqlite"):
        room.game()
    assert room.players == ("Ada",)


def test_bad_arguments_name_their_cause(open_room, tmp_path):
    (tmp_path / "file").touch()
    for options, message in [
        ({"name": "file"}, "file"),
        ({"port": 70_000}, "port must be"),
        ({"lan": "yes"}, "True or False"),
        ({"language": "fr"}, "language"),
        ({"prot": 1}, "port"),
    ]:
        with pytest.raises((ValueError, TypeError, OSError), match=message):
            open_room(**options)
    room = open_room()
    for options, message in [
        ({"seats": 2}, "seats must be a whole number from 3 to 5"),
        ({"seats": 4, "rules": ma.Rules(mystery_hand=True)}, "three players only"),
        ({"bots": "hrad"}, "'hard'"),
        ({"bots": []}, "bots is empty"),
        ({"bots": 3}, "not 3"),
        ({"move_time": 0}, "move_time must be"),
        ({"seed": "x"}, "seed must be"),
        ({"same_deal": "no"}, "True or False"),
    ]:
        with pytest.raises((ValueError, TypeError), match=message):
            room.game(**options)
