"""No entrant can end a tournament."""

import ctypes
import faulthandler
import os
import subprocess
import sys
import time
from types import SimpleNamespace

import psutil
import pytest
from pandas.testing import assert_frame_equal

import modernart_widget as ma
from modernart_widget.sandbox import process
from modernart_widget.sandbox.limits import Limits
from modernart_widget.sandbox.process import _Meter
from tests.arena.field import half, is_gone, noisy, play, scores, wait_until, workers_under

pytestmark = pytest.mark.slow


def raises(view):
    return view.money / 0


def returns_nothing(view):
    pass


def returns_nan(view):
    return float("nan")


def calls_exit(view):
    sys.exit(1)


def interrupts(view):
    raise KeyboardInterrupt


def asks(view):
    return int(input("How much? "))


def recurses(view):
    return recurses(view)


def floods(view):
    while True:
        print("x" * 1_000)


class Illegal(ma.Bot):
    def act(self, view):
        return ma.Bid(12)


class Unborn(ma.Bot):
    def __init__(self):
        raise OSError("no weights")


def loops(view):
    while True:
        try:  # noqa: SIM105
            print("still here")
        except BaseException:
            pass


def sleeps(view):
    time.sleep(3600)


def sticks_in_c(view):
    return sum(range(10**14))


def exits(view):
    os._exit(7)


def crashes(view):
    faulthandler._sigsegv() if sys.platform == "win32" else ctypes.string_at(0)


def eats(view):
    food = [b"x" * 10_000_000 for _ in range(25)]
    time.sleep(60)
    return len(food)


class Hoards(ma.Bot):
    def choose_limit(self, view):
        self.hoard = getattr(self, "hoard", [])[-24:] + [b"x" * 10_000_000]  # noqa: RUF005
        return 5_000


ERRORS = {
    raises: "return view.money / 0\nZeroDivisionError",
    returns_nothing: "Is a `return` missing?",
    returns_nan: "NaN",
    calls_exit: "sys.exit(1)\nSystemExit",
    interrupts: "KeyboardInterrupt",
    asks: "EOFError",
    recurses: "times over)\nRecursionError",
    floods: 'print("x" * 1_000)\nTooMuchOutput',
    Illegal: "cannot bid 12",
    Unborn: "OSError: no weights",
}


@pytest.fixture(scope="module")
def with_errors():
    return play([half, noisy, *ERRORS], games=12)


@pytest.mark.parametrize("bot", ERRORS, ids=lambda bot: bot.__name__)
def test_a_bot_that_keeps_raising_is_recorded_and_listed_unranked(with_errors, bot):
    fault = with_errors.faults.set_index("bot").loc[[bot.__name__]].iloc[0]
    assert ERRORS[bot] in fault.traceback and "modernart_widget" not in fault.traceback
    assert with_errors.game(fault.game).players[fault.seat] == bot.__name__
    row = with_errors.standings.loc[[bot.__name__]]
    assert row.withdrawn.all() and row["rank"].isna().all() and row.win_share.isna().all()
    assert f"{bot.__name__} was withdrawn" in with_errors._repr_html_()


def test_the_others_keep_their_full_number_of_games_against_a_stand_in(with_errors):
    assert list(with_errors.standings.games[:2]) == [12, 12]
    assert set(with_errors.games.bot) == {"half", "noisy", "Dealer (stand-in)"}
    assert with_errors.reproducible


def test_withdrawal_does_not_depend_on_the_number_of_workers(with_errors):
    again = play([half, noisy, *ERRORS], games=12, workers=2)
    assert_frame_equal(scores(again), scores(with_errors))
    assert_frame_equal(again.faults, with_errors.faults)


@pytest.mark.parametrize(
    ("bot", "kind", "told"),
    [
        (loops, "time", "in loops"),
        (sleeps, "time", "time.sleep(3600)"),
        (sticks_in_c, "time", "still running after 0.3 s"),
        (exits, "crash", "os._exit(7)\nIts process ended (exit code 7)"),
        (crashes, "crash", "in crashes"),
        (eats, "memory", "more than 80 MB"),
        (Hoards, "memory", "more than 80 MB"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_bot_that_takes_its_process_down_is_withdrawn_and_nobody_else_is_blamed(bot, kind, told, capfd):
    limits = {"move_timeout": 0.3} if kind == "time" else {"move_timeout": 30, "memory_mb": 80}
    result = play([half, noisy, ma.bots.Cautious, bot], games=40, **limits)
    assert list(zip(result.faults.bot, result.faults.kind, strict=True)) == [(bot.__name__, kind)] * 3
    assert told in result.faults.traceback[0]
    assert list(result.standings.games) == [40, 40, 40, 0]
    assert result.reproducible == (kind == "crash")
    assert ("limit was hit" in repr(result)) == (kind != "crash")
    assert capfd.readouterr() == ("", "") and not workers_under()


def test_a_rare_fault_costs_a_harmless_move_and_not_the_ranking():
    class Rare(ma.Bot):
        def act(self, view):
            if view.seat == 0 and len(view.events) == 1:
                raise ValueError("first move")
            return super().act(view)

    result = play([Rare, half, noisy, half], games=60)
    assert len(result.faults) == 15 and not result.standings.withdrawn.any()
    fault = result.faults.iloc[0]
    record = result.game(fault.game).to_dict()
    assert (fault.move, fault.message) == (0, "ValueError: first move")
    assert record["moves"][0] == [0, "offer", record["deck"][0]]


def test_after_a_crash_the_game_goes_on_with_harmless_moves():
    def late(view):
        if view.seat == 0 and view.round == 2:
            os._exit(1)
        return 20_000

    result = play([late, half, noisy, half], games=4, rules="blitz")
    (fault,) = result.faults.itertuples()
    moves = result.game(fault.game).to_dict()["moves"]
    assert "bid" in {verb for seat, verb, *_ in moves[: fault.move] if seat == 0}
    assert {verb for seat, verb, *_ in moves[fault.move :] if seat == 0} <= {"pass", "offer", "price"}
    assert result.standings.games["late"] == 4


def test_output_short_of_a_flood_goes_nowhere_and_is_no_fault(capfd):
    def chatty(view, file=sys.stdout):
        print("hello", file=file, flush=True)
        print("é" * 100_000)
        os.write(1, b"raw")
        os.write(2, b"raw")
        return 9_000

    assert play([chatty, half]).faults.empty
    assert capfd.readouterr() == ("", "")


def test_when_every_entrant_is_withdrawn_the_result_still_shows():
    result = play([raises, returns_nan], games=12)
    assert result.standings.withdrawn.all() and result.games.empty
    assert "withdrawn" in repr(result) and "withdrawn" in result._repr_html_()
    result.plot().canvas.draw()


def test_without_workers_an_exception_reaches_the_user():
    with pytest.raises(ZeroDivisionError):
        play([raises, half], workers=0)


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux tells waiting for a core from sleeping")
def test_waiting_for_a_core_is_not_charged_to_the_bot(monkeypatch):
    class Starved:
        status = staticmethod(lambda: psutil.STATUS_RUNNING)
        cpu_times = staticmethod(lambda: (1.0, 0.0))
        memory_info = staticmethod(psutil.Process().memory_info)

    meter, limits = _Meter(Starved, 0), Limits(0.01, 0.01, float("inf"))
    for _ in range(3):
        assert meter.overstep((1, 0, 0), limits) is None
        time.sleep(0.02)
    monkeypatch.setattr(Starved, "status", lambda: psutil.STATUS_SLEEPING)
    assert meter.overstep((1, 0, 0), limits) == "time"


@pytest.mark.parametrize(
    ("share", "stopped_after"),
    [(0.0001, 3), (0.01, 3), (0.1, 20), (1, 2)],
    ids=["asleep", "dozing", "starved", "busy"],
)
def test_on_macos_a_sleeping_bot_is_stopped_though_the_workers_own_threads_take_time(
    share, stopped_after, monkeypatch
):
    """psutil there calls every process running, and counts CPU time in nanoseconds."""
    now = 0.0
    mac = SimpleNamespace(
        status=lambda: psutil.STATUS_RUNNING,
        cpu_times=lambda: (share * now, 0.0),
        memory_info=lambda: SimpleNamespace(rss=0),
    )
    monkeypatch.setattr(psutil, "LINUX", False)
    monkeypatch.setattr(process, "time", SimpleNamespace(monotonic=lambda: now))
    meter = _Meter(mac, 0)
    while not meter.overstep((1, 0, 0), Limits(2, 10, 1_000)) and now < 900:
        now += 0.05
    assert 1.99 < now == pytest.approx(stopped_after, abs=1.01)


def test_workers_end_with_their_parent_even_inside_a_loop(tmp_path):
    code = (
        "import pathlib, modernart_widget as ma\n"
        "def loops(view):\n"
        "    pathlib.Path('looping').touch()\n"
        "    while True: pass\n"
        "ma.tournament([loops, loops], workers=1, move_timeout=None, progress=False)\n"
    )
    with subprocess.Popen(
        [sys.executable, "-c", code], cwd=tmp_path, env=os.environ | {"TMPDIR": str(tmp_path)}
    ) as parent:
        try:
            wait_until((tmp_path / "looping").exists)
            workers = workers_under(parent.pid)
        finally:
            parent.kill()
    assert workers
    wait_until(lambda: all(map(is_gone, workers)))
