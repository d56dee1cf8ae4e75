import math

import pytest

from tests.classroom.experiment.playing import Student, fixed


def running(format, *robots, **options):
    student = Student(format, robots=fixed(*robots or (20, 40, 30)), **options).deal()
    student.send("run")
    return student


def at(price):
    return lambda dial: dial["price"] == price


def stopped(dial):
    return dial["state"] == "stopped"


def test_the_clock_waits_for_the_student_to_start_it():
    student = Student("dutch").deal()
    student.clock.advance(60)
    assert (student.dial["state"], student.dial["price"], student.clock.timers) == ("ready", 100, 0)


@pytest.mark.parametrize("seconds", [10, 20])
def test_the_clock_takes_its_seconds_over_the_range(seconds):
    student = running("dutch", seconds=seconds)
    student.watch_until(at(99))
    started = student.clock.time
    student.watch_until(at(49))
    assert student.clock.time - started == pytest.approx(seconds / 2, abs=0.2)


@pytest.mark.parametrize(("format", "price"), [("dutch", 60), ("english", 25)])
def test_a_click_counts_at_the_price_that_was_on_screen(format, price):
    student = running(format)
    student.watch_until(at(price))
    tick = student.dial["tick"]
    student.tick()
    student.send("stop", tick=tick)
    assert student.last.bid == price


def test_a_slow_click_beats_a_robot_that_would_buy_a_tick_later():
    student = running("dutch")
    student.watch_until(at(41))
    tick = student.dial["tick"]
    student.watch_until(stopped)
    student.clock.advance(30)
    student.send("stop", tick=tick)
    assert (student.last.won, student.last.price) == (True, 41)


def test_a_slow_dropout_is_not_handed_the_lot():
    student = running("english")
    student.watch_until(at(39))
    tick = student.dial["tick"]
    student.watch_until(stopped)
    student.send("stop", tick=tick)
    assert (student.last.won, student.last.price) == (False, 39)


def test_dropping_out_at_the_opening_price_is_a_pass():
    student = running("english", reserve=50)
    student.send("stop", tick=0)
    assert (student.last.bid, student.last.won) == (0, False)


def test_only_the_answer_to_the_stopped_clock_ends_the_sale():
    student = running("dutch")
    student.watch_until(stopped)
    student.send("seen", tick=student.dial["tick"])
    assert student.phase == "bid"


@pytest.mark.parametrize(("format", "won"), [("english", True), ("dutch", False)])
def test_a_bid_that_the_clock_never_reached_is_unknown(format, won):
    student = running(format)
    student.watch_until()
    assert (student.last.won, student.last.price) == (won, 40)
    assert math.isnan(student.last.bid)


def test_a_price_that_has_not_been_shown_cannot_be_clicked():
    assert "refused" in running("dutch").send("stop", tick=50)


def test_the_clock_does_not_move_past_a_tick_that_no_view_has_shown():
    student = running("dutch")
    student.clock.advance(600)
    assert (student.dial["price"], student.clock.timers) == (100, 0)


def test_two_views_do_not_double_the_speed():
    student = running("dutch")
    student.tick()
    for _ in range(10):
        student.send("seen", tick=student.dial["tick"])
        student.send("seen", tick=student.dial["tick"])
        student.clock.advance(0.2001)
    assert student.dial["price"] == 89


def test_after_a_busy_cell_the_clock_is_paused_where_it_was():
    student = running("dutch")
    student.watch_until(at(41))
    student.send("seen", tick=student.dial["tick"])
    student.clock.block(10)
    student.clock.advance(5)
    assert (student.dial["state"], student.dial["price"]) == ("paused", 41)
    student.send("stop", tick=student.dial["tick"])
    assert student.last.price == 41


def test_out_of_sight_the_clock_pauses_until_the_student_resumes():
    student = running("english")
    student.watch_until(at(10))
    student.send("seen", tick=student.dial["tick"])
    student.send("sight", visible=False)
    student.clock.advance(2)
    student.send("sight", visible=True)
    assert (student.dial["state"], student.clock.timers) == ("paused", 0)
    student.send("run")
    student.tick()
    assert student.dial["price"] == 11


def test_the_clock_runs_on_when_one_of_two_views_goes_out_of_sight():
    student = running("english")
    student.watch_until(at(10))
    student.send("sight", visible=False)
    student.send("sight", visible=True)
    student.tick()
    assert (student.dial["state"], student.dial["price"]) == ("running", 11)


@pytest.mark.parametrize(("format", "price", "limit"), [("dutch", 60, 80), ("english", 25, 10)])
def test_a_limit_cannot_turn_the_clock_back(format, price, limit):
    student = running(format)
    student.watch_until(at(price))
    student.send("pause")
    student.send("run", amount=limit)
    student.watch_until()
    assert student.last.bid == price


def test_closing_the_widget_ends_its_timer():
    student = running("dutch")
    assert student.clock.timers == 1
    student.widget.close()
    assert student.clock.timers == 0


def test_without_an_event_loop_the_view_sets_the_pace():
    student = running("dutch", timed=False)
    assert student.dial["wait"] == pytest.approx(0.2)
    student.watch_until()
    assert student.last.price == 40
