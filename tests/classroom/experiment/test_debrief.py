import numpy as np
import pytest

from modernart_widget import lab
from tests.classroom.experiment.playing import Student, fixed


def test_the_curve_and_the_column_are_the_equilibrium():
    student = Student("first-price").play()
    signals, bids = np.array(student.snapshot["debrief"][0]["curves"][0]).T
    assert (signals[0], signals[-1]) == (0, 100)
    assert bids == pytest.approx(0.75 * signals, abs=0.001)
    results = student.widget.results
    assert list(results.equilibrium_bid) == pytest.approx(list(0.75 * results.value), abs=0.051)


@pytest.mark.parametrize(
    "format", ["english", "dutch", "first-price", "second-price", "all-pay", "posted-price"]
)
def test_who_plays_the_equilibrium_leaves_nothing_on_the_table(format):
    strategy = lab.equilibrium(format, lab.PrivateValues(4))
    student = Student(format, rounds=8).play(
        lambda value: round(strategy(value), 1) if format == "all-pay" else strategy(value)
    )
    (part,) = student.snapshot["debrief"]
    assert part["profit"] == part["theoryProfit"] != 0


def test_what_was_left_is_reckoned_with_the_same_draws_and_robots():
    student = Student("second-price", rounds=8, robots=fixed(10, 30, 20)).play(lambda value: 0)
    (part,) = student.snapshot["debrief"]
    assert part["profit"] == 0
    assert part["theoryProfit"] == pytest.approx((student.widget.results.value - 30).clip(lower=0).sum())


def test_the_expected_profits_agree_with_the_closed_form():
    student = Student("first-price", rounds=10).play(lambda value: value / 2)
    values = student.widget.results.value
    expected = student.snapshot["debrief"][0]["expected"]
    assert expected["own"] == pytest.approx((values / 2 * (values / 150) ** 3).sum(), rel=0.05)
    assert expected["theory"] == pytest.approx((values / 4 * (values / 100) ** 3).sum(), rel=0.05)


def test_the_once_around_equilibrium_answers_the_bid_that_stood():
    results = Student("once-around", rounds=20, robots=fixed(10, 20, 30)).play().widget.results
    last = results[results.seat == 3]
    assert list(last.equilibrium_bid) == [30.1 if value > 30 else 0 for value in last.value]


def test_without_a_known_equilibrium_the_debrief_draws_none():
    student = Student("once-around", lab.CommonValue(), robots="naive").play()
    (part,) = student.snapshot["debrief"]
    assert (part["curves"], part["theoryProfit"], len(part["dots"])) == ([], None, 3)
