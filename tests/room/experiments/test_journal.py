"""A kill loses no acknowledged bid."""

import random
import time

import pandas as pd
import pytest

from modernart_widget import lab
from modernart_widget.classroom.live.clocks import RETURN_TIME
from tests.room.experiments.classes import Class

FORMATS = ["first-price", "once-around", "english", "dutch", {"format": "sequential-first-price", "units": 2}]


def restart(lecture, phones=None):
    lecture.hall.restart(phones)
    lecture.run_cell()


def screens(lecture):
    """Without the times, which start again."""
    found = []
    for student in lecture.students:
        student.is_stale = True
        sale = student.sees["sale"] and student.sale | {"clock": None}
        found.append((student.sees["token"], student.sees["ledger"], sale, student.sees["debrief"]))
    return found


@pytest.mark.parametrize("groups", ["strangers", "partners"])
def test_a_restart_at_any_moment_changes_no_screen_and_no_result(hall, groups):
    lecture, rng = Class(hall, 5, FORMATS, rounds=1, groups=groups, seconds=2), random.Random(1)
    while lecture.hosted.stage == "running":
        for student in rng.sample(lecture.students, 3):
            if student.is_asked and student.phase == "bid":
                student.bid(max(student.sale["least"], rng.randrange(90)))
        lecture.wait(RETURN_TIME + 0.8 if lecture.hosted.live.clocks else 0)
        if lecture.projector["phase"] != "bid":
            lecture.steer("close")
        before, results = screens(lecture), lecture.results
        restart(lecture)
        assert screens(lecture) == before
        pd.testing.assert_frame_equal(lecture.results, results)
    assert (lecture.results.treatment.nunique(), lecture.results.absent.any()) == (5, False)


def test_until_its_cell_is_run_it_waits_and_its_results_can_be_read(hall):
    lecture = Class(hall, 2, "first-price", lab.PrivateValues(2)).play(rounds=1)
    ada, ben = lecture.begin()
    ada.bid(12)
    hall.restart()
    hall.wait(3_600)
    assert (hall.news()["trouble"]["key"], ada.snapshot["experiment"]) == ("room.trouble.experiment", None)
    assert len(hall.room.experiment.rows()) == 2
    lecture.run_cell()
    assert (ada.sale["own"], ben.is_asked, hall.host.snapshot["trouble"]) == ([12], True, None)


def test_phones_that_joined_long_ago_and_are_not_back_yet_keep_their_round(hall):
    lecture = Class(hall, 2, "first-price", lab.PrivateValues(2))
    ada, _ = lecture.begin()
    hall.journal._db.execute("UPDATE members SET seen = seen - 3600").connection.commit()
    restart(lecture, [])
    lecture.wait(5)
    ada.connect()
    assert (ada.phase, ada.is_asked) == ("bid", True)


def test_a_game_can_take_the_place_of_one_whose_cell_is_not_run_and_its_bids_are_kept(hall):
    lecture = Class(hall, 3, "first-price")
    lecture.begin()[0].bid(12)
    hall.restart()
    hall.start()
    lecture.run_cell()
    assert (lecture.hosted.stage, lecture.results.bid.dropna().tolist()) == ("over", [12])
    assert (hall.match.stage, lecture.students[0].snapshot["experiment"]) == ("running", None)


def test_next_weeks_room_comes_back_paused(hall, monkeypatch):
    lecture = Class(hall, 2, "first-price")
    lecture.begin()
    next_week = time.time() + 7 * 86_400
    monkeypatch.setattr(time, "time", lambda: next_week)
    restart(lecture, [])
    lecture.wait(3_600)
    assert (lecture.projector["paused"], len(lecture.results)) == (True, 0)


def test_a_full_disk_refuses_the_bid_and_pauses_and_then_all_goes_on(hall):
    lecture = Class(hall, 4, "first-price", rounds=20)
    database = hall.journal._db
    *others, last = lecture.begin()
    for student in others:
        student.bid(10)
    database.execute("PRAGMA query_only = ON")
    assert last.act("place-bid", amounts=[20]) == "room.refused.disk"
    lecture.wait(100)
    assert (hall.news()["trouble"]["key"], lecture.projector["paused"]) == ("room.trouble.disk", True)
    assert (last.is_asked, last.sale["own"], last.sees["ledger"]) == (True, None, [])
    database.execute("PRAGMA query_only = OFF")
    lecture.steer("resume")
    last.bid(20)
    restart(lecture)
    assert (lecture.results.bid.tolist(), hall.news()["trouble"]) == ([10, 10, 10, 20], None)
