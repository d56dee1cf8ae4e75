# ruff: noqa: F811
"""`ma.join` from a script: getting in, moving, and keeping the seat."""

import contextlib
import os
import signal
import socket
import ssl
import subprocess
import sys
import threading
from types import SimpleNamespace

import pytest

import modernart_widget as ma
from modernart_widget.bots.seating import harmless_move
from modernart_widget.room import limits
from modernart_widget.widget import cells
from tests.engine.playing import fields
from tests.room.devices import Device, wait_until
from tests.room.joiners import Relay, asked, join, room, start  # noqa: F401

pytestmark = pytest.mark.slow


def own_moves(match, seat=0):
    return [move for mover, move in match.games[0]._moves() if mover == seat]


def test_a_script_plays_a_game_with_true_views_and_holds_up_no_settlement(room, join):
    seat = join()
    assert (seat.view, seat.over, room.players) == (None, False, ("Ada",))
    with pytest.raises(ma.IllegalMove, match="in no game: wait for the host"):
        seat.play(ma.Pass())
    match = start(room, rounds=2, auction="once-around", move_time=600)
    while wait_until(lambda: seat.over or (seat.view and seat.view.decision)) and not seat.over:
        view = seat.view
        assert fields(view) == fields(match.games[0].view(view.seat))
        seat.play(ma.bots.Dealer().act(view))
    assert match.over and match.standings.missed.sum() == 0
    assert seat.view == match.games[0].view(0)


def test_a_closed_seat_is_left_out_of_the_next_game_unless_it_comes_back(room, join):
    view = room._view()
    for name in ("Your name", "Ada"):
        join(name).close()
    wait_until(lambda: [member["gone"] for member in view._snapshot.get("members", ())] == [True, True])
    join("Ada")
    assert start(room).games[0].players[:2] == ("Ada", "Berlin")


@pytest.mark.parametrize("allow", [True, False])
def test_a_notebook_asks_for_a_seat_that_another_device_has(room, join, allow, capsys):
    view, numbers = room._view(), []
    Device(room.url, "Ada")
    with pytest.raises(ValueError, match="add claim=True"):
        join("Ada")

    def answer():
        numbers.append(wait_until(lambda: view._snapshot.get("claims"))[0]["number"])
        view._receive(view, {"type": "hand-over", "number": numbers[0], "allow": allow}, [])

    threading.Thread(target=answer).start()
    with contextlib.nullcontext() if allow else pytest.raises(ConnectionError, match="not handed over"):
        assert not join("Ada", claim=True).over
    assert (numbers[0] in capsys.readouterr().out, room.players) == (True, ("Ada",))


def test_a_wrong_move_gets_the_engines_own_message(room, join):
    seat = join()
    match = start(room)
    view = asked(seat)
    for move in (ma.Bid(1_000), ma.Offer(view.unseen[0]), ma.Offer("yoko-opn-1"), "pass", ma.Bid(object)):
        with pytest.raises(ma.IllegalMove) as expected:
            match.games[0].play(0, move)
        with pytest.raises(ma.IllegalMove) as got:
            seat.play(move)
        assert str(got.value) == str(expected.value)
    assert own_moves(match) == []


def test_a_move_answers_only_the_view_that_it_was_made_for(room, join):
    seats = [join(name) for name in ("Ada", "Ben", "Cleo")]
    match = start(room, auction="open")
    first, second, third = sorted(seats, key=lambda seat: wait_until(lambda: seat.view).seat)
    first.play(ma.Offer(next(card for card in first.view.hand if card.auction != "double")))
    asked(second), asked(third)
    first.play(ma.Bid(5_000))
    with pytest.raises(ma.IllegalMove, match=r"cannot bid 2,000: .*(5|6),000"):
        second.play(ma.Bid(2_000))
    with pytest.raises(ma.IllegalMove, match="The game has moved on"):
        third.play(ma.Pass())
    assert match.games[0].to_act == (1, 2)


def test_a_move_waits_for_the_end_of_a_pause(room, join):
    seat = join()
    match = start(room)
    move = harmless_move(asked(seat))
    match.paused = True
    threading.Timer(0.2, setattr, (match, "paused", False)).start()
    seat.play(move)
    assert own_moves(match) == [move]


def test_a_burst_of_messages_stays_under_the_rooms_rate(join):
    connection = join()._connection
    replies = [connection.send({"type": "sight", "visible": True}) for _ in range(limits.BURST + 5)]
    assert not any(reply.result().refused for reply in replies)


def test_who_cannot_get_in_is_told_why(room, join):
    Device(room.url, "Ben").close()
    with pytest.raises(ValueError, match="called 'ben' already"):
        join("ben")
    with pytest.raises(ValueError, match="at most 24 characters"):
        join("B" * 25)
    with pytest.raises(ConnectionError, match="no room at this link"):
        join(url=room.url + "x")
    with pytest.raises(ValueError, match="is not a room's link"):
        join(url="abc-def-ghj")
    with pytest.raises(TypeError, match=r"such as room\.url"):
        join(url=room)
    with pytest.raises(TypeError, match="A bot is a Bot"):
        join(bot=12_000)
    with socket.socket() as deaf, pytest.raises(ConnectionError, match="Cannot join the room at 127"):
        deaf.bind(("127.0.0.1", 0))
        join(url=f"127.0.0.1:{deaf.getsockname()[1]}/abc-def-ghj")
    room._view()._receive(None, {"type": "lock", "on": True}, [])
    Device(room.url).until(lambda snapshot: snapshot["locked"])
    with pytest.raises(ConnectionError, match="The room is locked"):
        join()
    assert room.players == ("Ben",)
    assert not [thread for thread in threading.enumerate() if thread.name == "modernart-seat"]


def test_the_same_call_takes_the_same_seat_and_closes_the_earlier_one(room, join, tmp_path):
    first = join()
    start(room)
    view = asked(first)
    second = join(" ada", url=f" {room.url.removeprefix('http://')}/")
    assert (second.view, room.players, first.over, second.over) == (view, ("Ada",), True, False)
    with pytest.raises(ConnectionError, match="taken over by a later"):
        first.play(harmless_move(view))
    assert (tmp_path / "state/modernart-widget/device-secret").stat().st_mode & 0o077 == 0


def test_a_script_that_joins_after_a_game_waits_for_the_next(room, join):
    early = join()
    start(room, pace=3_600).stop()
    wait_until(lambda: early.over)
    seats = join(), join("Ben")
    assert not any(seat.over for seat in seats)
    start(room, seed=2, pace=3_600).stop()
    wait_until(lambda: all(seat.over for seat in seats))


def test_a_cell_that_is_run_again_with_another_name_leaves_no_seat_behind(room, join, monkeypatch):
    def run_cell(run, *names):
        monkeypatch.setattr(
            cells, "running_cell", lambda: SimpleNamespace(id="cell", run=run, in_jupyterlab=True)
        )
        return [join(name) for name in names]

    seats = run_cell("first", "Adda", "Ben") + run_cell("second", "Ada", "Ben")
    assert [seat.over for seat in seats] == [True, True, False, False]


def test_a_room_at_another_address_gets_another_key(room, join):
    join()
    with contextlib.closing(Relay(room)) as relay, pytest.raises(ValueError, match="called 'Ada' already"):
        join(url=relay.url)


def test_a_move_is_played_once_or_reported_when_the_line_drops(room, join):
    with contextlib.closing(Relay(room)) as relay:
        seat = join(url=relay.url)
        match = start(room)
        move = harmless_move(asked(seat))
        relay.cuts_next = "up"
        with pytest.raises(ConnectionError, match="was not played"):
            seat.play(move)
        assert own_moves(match) == []
        asked(seat)
        relay.cuts_next = "down"
        seat.play(move)
        assert (relay.cuts_next, own_moves(match)) == (None, [move])


def test_a_seat_comes_back_after_the_room_was_killed_or_closed(room, join, tmp_path):
    seat = join()
    match = start(room)
    view = asked(seat)
    os.kill(room._child.pid, signal.SIGKILL)
    wait_until(lambda: "offline" in repr(seat) and not room._child.is_running)
    assert (seat.view, seat.over) == (view, False)
    ma.Room(tmp_path / "room")
    seat.play(harmless_move(view))
    assert own_moves(match) == [harmless_move(view)]
    room.close()
    wait_until(lambda: seat.over)
    with pytest.raises(ConnectionError, match="The host has closed the room"):
        seat.play(ma.Pass())
    ma.Room(tmp_path / "room")
    wait_until(lambda: not seat.over)


def test_https_needs_a_certificate_that_is_trusted(room, join, tmp_path):
    pem = tmp_path / "relay.pem"
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=relay"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", pem, "-out", pem]
    subprocess.run([*make.split(), *names], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    with contextlib.closing(Relay(room, context)) as relay:
        with pytest.raises(ConnectionError, match="certificate verify failed"):
            join(url=relay.url)
        script = f"import modernart_widget as ma; print(ma.join({relay.url!r}, 'Ada'))"
        env = os.environ | {"SSL_CERT_FILE": str(pem)}
        ran = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("<Seat of 'Ada'>\n", "")
