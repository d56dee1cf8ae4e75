"""A click counts at the price that was on its screen, and cannot be dated back to before any news."""

from functools import partial

import numpy as np
import pytest
from scipy import stats

from modernart_widget import lab
from modernart_widget.classroom.live.clocks import ALLOWANCE, LEAD_IN, OFFLINE
from tests.room.experiments.classes import Class

TICK = 0.2  # seconds for a step of 1


def started(hall, format, *limits, market=lab.PrivateValues, **options):
    lecture = Class(hall, len(limits), format, market(len(limits)), rounds=1, **options)
    students = lecture.begin()
    for student, limit in zip(students, limits, strict=True):
        student.enter(limit)
    return lecture, *students


def outcome(lecture):
    results = lecture.results
    return results.seat[results.won].tolist(), results.price[0]


def test_the_clock_waits_until_all_are_in_and_then_stands_for_a_moment(hall):
    lecture = Class(hall, 2, "dutch", lab.PrivateValues(2))
    ada, ben = lecture.begin()
    ada.enter()
    lecture.wait(10)
    assert (ada.sale["clock"]["state"], ada.act("stop-clock", tick=0)) == ("ready", "refused.stale")
    ben.enter()
    lecture.wait(LEAD_IN)
    assert (ada.sale["clock"]["state"], ada.price[0]) == ("running", 100)
    lecture.wait(10.5 * TICK)
    assert ada.price[0] == ben.price[0] == 90


def test_the_earlier_click_wins_although_it_arrives_later(hall):
    lecture, slow, quick = started(hall, "dutch", None, None)
    seen = lecture.run_clock_to(slow, 60)
    quick.act("stop-clock", tick=lecture.run_clock_to(quick, 59))
    lecture.wait(ALLOWANCE - 1.5 * TICK)
    slow.act("stop-clock", tick=seen)
    lecture.wait(1)
    assert (outcome(lecture), lecture.results.bid.tolist()) == (([0], 60), [60, 59])


@pytest.mark.parametrize(("claimed", "price"), [(0, 63), (90, 60)])
def test_a_click_counts_no_earlier_than_the_allowance_and_no_later_than_now(hall, claimed, price):
    lecture, ada, _ = started(hall, "dutch", None, None)
    lecture.run_clock_to(ada, 60)
    ada.act("stop-clock", tick=claimed)
    lecture.wait(1)
    assert outcome(lecture) == ([0], price)


@pytest.mark.parametrize("intent", ["stop-clock", "enter", "place-bid", "answer"])
def test_who_has_learnt_of_a_dropout_cannot_leave_before_it(hall, intent):
    lecture, regretful, first, _ = started(hall, "english", None, 40, 20)
    fields = {"stop-clock": {"tick": 0}, "enter": {"limit": 1}}.get(intent, {"amounts": [1]})
    while regretful.sale["bids"][1] is None:
        lecture.wait(0.01)
    assert regretful.act(intent, **fields) == "refused.stale"
    assert (outcome(lecture), first.phase) == (([0], 40), "result")


def test_nor_before_one_that_leaves_others_in(hall):
    lecture, ada, _, _ = started(hall, "english", None, 40, 90)
    while ada.sale["bids"][1] is None:
        lecture.wait(0.01)
    ada.act("stop-clock", tick=0)
    lecture.wait(1)
    assert outcome(lecture) == ([2], 41)


def test_a_dropout_that_was_on_its_way_is_not_made_the_winner(hall):
    lecture, ada, _ = started(hall, "english", None, 41)
    seen = lecture.run_clock_to(ada, 40)
    lecture.wait(ALLOWANCE - 0.06)
    assert ada.price[0] > 41
    ada.act("stop-clock", tick=seen)
    lecture.wait(1)
    assert outcome(lecture) == ([1], 40)


def test_a_second_click_does_not_move_the_first(hall):
    lecture, ada, _ = started(hall, "english", None, 90)
    ada.act("stop-clock", tick=lecture.run_clock_to(ada, 40))
    ada.act("stop-clock", tick=lecture.run_clock_to(ada, 41))
    lecture.wait(1)
    assert outcome(lecture) == ([1], 40)


@pytest.mark.parametrize(
    ("format", "market", "limits", "expected"),
    [
        ("dutch", lab.PrivateValues, (55.3, 55.2), ([0], 55.3)),
        ("dutch", lab.PrivateValues, (0.5, None), ([0], 0.5)),
        ("dutch", lab.PrivateValues, (400, 3), ([0], 100)),
        ("dutch", partial(lab.PrivateValues, values=stats.pareto(1.1)), (40, 1.23), ([0], 40)),
        ("english", partial(lab.PrivateValues, values=stats.pareto(1.1)), (90, 40), ([0], 40)),
        ("english", partial(lab.PrivateValues, values=stats.pareto(1.1)), (1.24, 1.23), ([0], 1.23)),
        ("english", lab.PrivateValues, (55.3, 55.2), ([0], 55.2)),
        ("english", lab.PrivateValues, (900, 800), ([0], 800)),
        ("english", lab.PrivateValues, (0, 30), ([1], 0)),
        ("dutch", lab.PrivateCosts, (55.3, 55.2), ([1], 55.2)),
        ("english", lab.PrivateCosts, (55.3, 55.2), ([1], 55.3)),
        ("english", lab.PrivateCosts, (0, 30), ([1], 100)),
    ],
)
def test_a_limit_is_exact_and_the_clock_ends_in_its_time(hall, format, market, limits, expected):
    lecture, *_ = started(hall, format, *limits, market=market)
    lecture.wait(LEAD_IN + 1.5 * 20 + 1)
    assert outcome(lecture) == expected


@pytest.mark.parametrize(("format", "won"), [("dutch", 0), ("english", 1)])
def test_a_clock_that_nobody_stops_runs_out(hall, format, won):
    lecture, *_ = started(hall, format, None, None)
    lecture.wait(LEAD_IN + 1.5 * 20 + 1)
    results = lecture.results
    assert (results.won.sum(), results.absent.any(), results.bid.isna().all()) == (won, False, not won)


def test_a_pause_holds_the_price(hall):
    lecture, ada, _ = started(hall, "dutch", None, 50)
    lecture.run_clock_to(ada, 70)
    lecture.steer("pause").wait(100)
    assert (ada.sale["clock"]["state"], ada.price[0]) == ("paused", 70)
    lecture.steer("resume").wait(LEAD_IN)
    assert ada.price[0] == 70
    lecture.wait(22 * TICK + ALLOWANCE)
    assert outcome(lecture) == ([1], 50)


@pytest.mark.parametrize(
    ("limit", "away", "absent"), [(None, 1, False), (None, OFFLINE + 1, True), (95, 9, False)]
)
def test_a_phone_that_cannot_click_does_not_win_at_any_price(hall, limit, away, absent):
    lecture, ada, _ = started(hall, "english", limit, 90, robots=lambda value: 0)
    lecture.run_clock_to(ada, 10)
    ada.drop()
    lecture.wait(away)
    ada.connect()
    lecture.wait(20)
    results = lecture.results
    assert (results.absent[0], results.won[0]) == (absent, not absent)


@pytest.mark.parametrize(("pings", "absent"), [(1, False), (2, True)])
def test_a_line_that_is_open_but_answers_no_ping_is_offline(hall, pings, absent):
    lecture, ada, _ = started(hall, "english", None, 90, robots=lambda value: 0)
    lecture.run_clock_to(ada, 10)
    assert hall.room.has_running_clock
    ada.device.unanswered = pings
    lecture.wait(20)
    results = lecture.results
    assert (results.absent[0], results.won[0], hall.room.has_running_clock) == (absent, not absent, False)


def test_closing_starts_the_clock_without_the_silent_and_then_leaves_it_to_the_limits(hall):
    lecture = Class(hall, 3, "english", lab.PrivateValues(3), rounds=1, robots=lambda value: 30)
    ada, ben, _ = lecture.begin()
    ada.enter(80)
    ben.enter(60)
    assert lecture.steer("close").projector["turnout"]["clocks"] == 1
    results = lecture.steer("close").results
    np.testing.assert_equal(results.bid.to_numpy(), [80, 60, np.nan])
    assert outcome(lecture) == ([0], 60)
