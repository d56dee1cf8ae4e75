# ruff: noqa: F811
"""`ma.join` with a bot, which plays from the student's own process."""

import subprocess
import sys

import pytest

import modernart_widget as ma
from tests.room.devices import wait_until
from tests.room.joiners import join, room, start  # noqa: F401

pytestmark = pytest.mark.slow


def test_bots_meet_at_a_table_beside_a_computing_cell_and_start_each_game_afresh(room, join, capsys):
    log = []

    class Counter(ma.bots.Cautious):
        calls = 0

        def act(self, view):
            self.calls += 1
            log.append((self.calls, view))
            return super().act(view)

    ada, ben = join(bot=Counter()), join("Ben", bot=lambda view: 9_000)
    first = start(room, rounds=2, move_time=600)
    while not (ada.over and ben.over):
        sum(range(10_000))
    game = first.games[0]
    assert (first.standings.missed.sum(), ada.fault, ben.fault, capsys.readouterr()) == (
        0,
        None,
        None,
        ("", ""),
    )
    seat = game.players.index("Ada")
    true_views = {game._after(count).view(seat) for count in range(game._move_count)}
    assert len(log) > 20 and all(view in true_views for _, view in log)

    start(room, seed=2)
    wait_until(lambda: [calls for calls, _ in log].count(1) == 2)


def test_the_result_is_there_after_the_room_has_closed(room, join):
    seat = join(bot=ma.bots.Cautious)
    match = start(room, auction="sealed")
    wait_until(lambda: seat.over)
    seat._connection.ask("sight", visible=True)  # answered after all that the seat has asked before
    room.close()
    assert seat.view == match.games[0].view(0)


def test_a_bot_that_fails_is_reported_in_its_own_lines_and_nobody_waits(room, join, capsys):
    class Clumsy(ma.Bot):
        calls = 0

        def act(self, view):
            self.calls += 1
            print("call", self.calls)
            while self.calls == 1:
                pass
            if self.calls == 2:
                sys.exit()
            return ma.Bid(12) if self.calls == 3 else view.hnad

    seat = join(bot=Clumsy, move_timeout=0.5)
    match = start(room, auction="sealed", move_time=600)
    wait_until(lambda: match.over)
    out, err = capsys.readouterr()
    assert out.startswith("call 1\ncall 2\n")
    for part in ("no answer after 0.5 s", "raise move_timeout", "exit() was called", "Ada cannot bid 12"):
        assert err.count(part) == 1
    assert "else view.hnad" in seat.fault and "Did you mean 'hand'?" in seat.fault
    assert "joining" not in err and err.count("view.hnad") == 1


def test_a_bot_leaves_the_seat_to_one_that_a_later_kernel_brings(room, join, capsys):
    views = []
    old = join(bot=lambda view: views.append(view) or 0)
    script = f"""
import time, modernart_widget as ma
with ma.join({room.url!r}, "Ada", bot=ma.bots.Cautious) as seat:
    print(flush=True)
    while not seat.over:
        time.sleep(0.02)
    print(seat.view.money)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as later:
        later.stdout.readline()
        match = start(room, auction="sealed")
        assert int(later.stdout.read()) == match.games[0].balances[0]
    assert (views, old.over, room.players) == ([], True, ("Ada",))
    assert "taken over by a later ma.join" in capsys.readouterr().err


def test_a_bot_takes_its_seat_back_from_a_stand_in(room, join):
    woke = []

    def stood_in():
        return seat._connection.snapshot.table.people[0].stood_in

    class Dozy(ma.Bot):
        def act(self, view):
            woke.append(wait_until(stood_in))
            return super().act(view)

    seat = join(bot=Dozy, move_timeout=None)
    start(room, auction="sealed", move_time=0.3, pace=3_600)
    wait_until(lambda: woke and not stood_in())
