"""Bots from cells run in the sandbox, and cannot stall a table."""

import os
from pathlib import Path

import pytest

import modernart_widget as ma
from modernart_widget.room.hosting import thinkers
from tests.arena.field import submitted
from tests.room.hall import only

pytestmark = pytest.mark.slow
SEALED = only("sealed", rounds=1)


def fists(hall, seat):
    return [event.bids[seat] for event in hall.game.events if isinstance(event, ma.events.FistsOpened)]


def test_a_bot_plays_in_another_process_and_remembers_its_game(hall):
    class Counter(ma.Bot):
        home, asked = os.getpid(), 0

        def choose_limit(self, view):
            self.asked += 1
            return 1_000 * self.asked * (os.getpid() != self.home)

    hall.start(1, rules=SEALED, bots={"Count": Counter, "Pro": ma.bots.Expert})
    hall.play()
    assert hall.game.players == ("P0", "Pro", "Count")
    assert (fists(hall, 2)[:2], max(fists(hall, 1)) > 0, hall.news()["faults"]) == ([1_000, 2_000], True, [])


def test_a_bot_that_no_cell_has_sent_again_is_not_replaced_in_silence(hall):
    hall.start(2, rules=SEALED, bots=lambda view: 0)
    hall.restart()
    assert hall.news()["match"]["paused"]
    hall.host.do("pause", on=False)
    hall.play()
    (fault,) = hall.news()["faults"]
    assert ("Run the cell" in fault["report"], fault["retired"]) == (True, True)


def test_a_bot_that_raises_passes_and_only_the_host_hears_of_it(hall):
    ada, _ = hall.start(2, rules=SEALED, bots=lambda view: 1 / 0)
    hall.play()
    (fault,) = hall.news()["faults"]
    assert ("ZeroDivisionError" in fault["report"], fault["retired"], set(fists(hall, 2))) == (
        True,
        False,
        {0},
    )
    assert "ZeroDivision" not in str(ada.snapshot)


@pytest.mark.parametrize(
    ("code", "report"), [("while True: pass", "still running"), ("os._exit(3)", "code 3")]
)
def test_a_bot_that_hangs_or_crashes_is_replaced_at_every_table(hall, monkeypatch, code, report):
    monkeypatch.setattr(thinkers, "MOVE_TIMEOUT", 0.5)
    hall.start(4, seats=3, rules=SEALED, bots=lambda view: exec(f"import os\n{code}"))
    hall.play()
    (fault,) = hall.news()["faults"]
    assert (report in fault["report"], fault["retired"], max(fists(hall, 2)) > 0) == (True, True, True)


def test_submissions_in_one_sandbox_have_their_own_files_and_keep_their_changes(hall, monkeypatch):
    def bot(view):
        import helper

        assert os.environ.setdefault("FIST", str(helper.FIST)) == Path("fist").read_text()
        return helper.FIST

    monkeypatch.setattr(thinkers, "_USERS_LANES", 1)
    bots = {str(n): submitted(bot, {"helper.py": f"FIST = {n}", "fist": str(n)}) for n in (1_000, 2_000)}
    hall.start(1, seats=3, rules=SEALED, bots=bots)
    hall.play()
    assert not hall.news().get("faults") and {*fists(hall, 1), *fists(hall, 2)} >= {1_000, 2_000}
