"""A score is the bot's own doing, and is called reproducible only if it is."""

import os
import signal
from array import array
from concurrent.futures import ThreadPoolExecutor

import pytest
from pandas.testing import assert_frame_equal

import modernart_widget as ma
from modernart_widget.arena.tournaments import executors
from modernart_widget.arena.tournaments.batches import play_games
from modernart_widget.arena.tournaments.referee import FIGURES, Batch, Fault, PlayedGame, Report
from modernart_widget.arena.tournaments.schedule import Fixture, against_panel
from modernart_widget.arena.tournaments.scoreboard import GameQueue, Scoreboard
from modernart_widget.sandbox.pickling import pickle_bot
from modernart_widget.sandbox.process import Stopped
from modernart_widget.sandbox.seeding import globals_restored
from modernart_widget.sandbox.worker import NOBODY, Watch
from tests.arena.field import SHORT, half, noisy, play, wait_until, workers_under


@pytest.fixture
def forgiving(monkeypatch):
    """With workers=0, an exception is a fault as it is in a worker."""
    monkeypatch.setattr(Watch, "guarded", True)


@pytest.mark.slow
@pytest.mark.parametrize("on_an_executor", [False, True])
def test_against_a_panel_no_process_serves_two_entrants(on_an_executor):
    def entrant(name):
        def bot(view):
            assert vars(signal).setdefault("served", name) == name  # where nothing is put back
            return 9_000

        return bot

    with ThreadPoolExecutor(1) as executor:
        bots = {name: entrant(name) for name in ("Ada", "Ben")}
        result = play(bots, against=half, executor=executor if on_an_executor else None)
    assert result.faults.empty and list(result.standings.games) == [8, 8]


def test_against_a_panel_a_bot_that_raises_is_scored_unless_it_makes_no_move_of_its_own(forgiving):
    def often(view):
        if view.auction == "sealed":
            return view.lot_valeu
        return 1 / 0 if view.auction == "open" else 9_000

    def passes_there(view):
        return 0 if view.auction in ("sealed", "open") else 9_000

    class OnlyOffers(ma.Bot):
        def choose_limit(self, view):
            raise NotImplementedError

        def choose_offer(self, view):
            return view.hand[-1]

    result = play([often, passes_there, OnlyOffers, lambda view: 1 / 0], against=half, games=12, workers=0)
    standings = result.standings
    assert list(standings.index[standings.withdrawn]) == ["lambda"]
    assert standings.mean_money["often"] == standings.mean_money["passes_there"]
    faults = [fault for _, player, fault in result._scoreboard.faults() if player == 0 and fault.elsewhere]
    assert {"lot_valeu" in each.traceback for each in (faults[0], *faults[0].elsewhere)} == {True, False}
    assert faults[0].times > faults[0].elsewhere[0].times


def test_an_opponent_that_is_withdrawn_against_one_entrant_still_plays_against_the_others():
    scoreboard = Scoreboard(against_panel(2, 1, 4, 8), 2, ("Ada", "Ben", "Touchy", "stand-in"))
    adas, bens = GameQueue(scoreboard, 0), GameQueue(scoreboard, 1)
    fixtures, figures = adas.take(3), array("d", [0] * 4 * FIGURES)
    crashes = [(Fault(fixture.lineup.index(2), 0, "crash", "", ""),) for fixture in fixtures]
    games = [PlayedGame(b"", figures, faults) for faults in crashes]
    adas.enter(fixtures, [Report(*both, (None,) * 4) for both in zip(fixtures, games, strict=True)])
    assert {frozenset(fixture.lineup) for fixture in adas.take(99)} == {frozenset({0, 3})}
    assert {frozenset(fixture.lineup) for fixture in bens.take(99)} == {frozenset({1, 2})}


def test_a_bot_that_plays_a_game_in_two_ways_is_named_and_the_result_is_not_reproducible(capsys):
    def restless(view):
        return view.lot_value * os.urandom(1)[0] / 255

    def chatty(view):
        print(view.seat, len(view.events))
        return noisy(view)

    result = play([noisy, restless, half], workers=0)
    (note,) = result.notes
    assert not result.reproducible and note.startswith("restless moved differently")
    assert play([chatty], against=half, games=1, seats=3, workers=0).reproducible
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == len(set(lines)) > 0


@pytest.mark.slow
def test_a_worker_killed_from_outside_blames_nobody_and_changes_nothing(tmp_path):
    waiting, killed = tmp_path / "waiting", tmp_path / "killed"

    def waits(view):
        if view.seat == 2 and not killed.exists():
            waiting.touch()
            wait_until(lambda: False)
        return half(view)

    def kill():
        wait_until(waiting.exists)
        killed.touch()
        for worker in workers_under():
            worker.kill()

    with ThreadPoolExecutor(1) as outside:
        outside.submit(kill)
        result = play({"Ada": waits}, against=noisy, move_timeout=None)
    assert killed.exists() and not result.notes and result.reproducible
    assert_frame_equal(result.games, play({"Ada": half}, against=noisy, workers=0).games)


class Dying:
    """A child that dies so, and then plays."""

    def __init__(self, deaths):
        self.deaths = list(deaths)

    def run(self, job, batch, benched):
        if self.deaths:
            raise Stopped("crash", "Its process ended.", *self.deaths.pop(0))
        with globals_restored():
            return list(play_games(Watch(), batch, benched))


@pytest.mark.parametrize(
    ("deaths", "blamed"),
    [
        ([(0, 5, "", True), (NOBODY, 0, "", True), (1, 6, "", True), (0, 5, "", True)], []),
        ([(1, 6, "Fatal Python error", False)], []),
        ([(0, 5, "Fatal Python error", False)], [0]),
        ([(0, 5, "", True)] * 3, [0]),
        ([(1, step, "", True) for step in range(8)], [0]),
    ],
    ids=["killed", "in Dealer's move", "crashed", "kills itself", "its alarm goes off"],
)
def test_a_death_is_blamed_on_a_bot_if_it_leaves_a_trace_or_keeps_coming_and_never_on_dealer(deaths, blamed):
    pickles = dict(enumerate(map(pickle_bot, [half, ma.bots.Dealer])))
    (report,) = executors.play_guarded(
        Dying(deaths), Batch([Fixture(0, 0, 0, (0, 1, 1))], pickles, SHORT, 0, 1)
    )
    assert [fault.seat for fault in report.played.faults] == blamed
