"""The steps of a clock, and what a student is told of a limit or a tie."""

import numpy as np
import pytest
from scipy import stats

from modernart_widget import lab
from modernart_widget.classroom.experiment.scale import Scale
from tests.classroom.experiment.playing import Student, fixed

PARETO = lab.PrivateValues(4, stats.pareto(1.1))


@pytest.mark.parametrize("format", ["english", "dutch"])
def test_with_a_long_tail_a_truthful_limit_stays_a_bid(format):
    student = Student(format, PARETO, robots=fixed(1, 1, 1), rounds=12)
    for _ in range(12):
        value = student.deal().sale["signal"]
        student.send("run", amount=value)
        assert 1 <= student.dial["limit"] == pytest.approx(value, rel=0.05, abs=0.1)
        student.send("stop", tick=0)


def test_a_clock_crosses_a_long_tail_in_few_steps_and_shows_the_price_that_is_paid():
    student = Student("dutch", PARETO, robots=fixed(1, 1, 60), seconds=1).deal()
    assert student.dial["price"] >= stats.pareto(1.1).ppf(0.998)
    student.send("run")
    student.watch_until(lambda dial: dial["state"] == "stopped")
    dial = student.dial
    student.tick()
    assert (dial["tick"] < 40, 57 < dial["price"] <= 60, student.last.price) == (True, True, dial["price"])


@pytest.mark.parametrize(
    "values", [stats.pareto(1.1), stats.pareto(0.5), stats.lognorm(2), stats.beta(1, 60)]
)
@pytest.mark.parametrize("in_tail", [False, True])
def test_a_clocks_prices_rise_and_each_is_on_the_clock(values, in_tail):
    scale = Scale.of(lab.PrivateValues(4, values))
    reserve = scale.round(2 * scale.high * in_tail)
    prices = [scale.price(ticks, reserve) for ticks in range(scale.ticks(scale.far, reserve) + 1)]
    assert (len(prices) < 350, (np.diff(prices) > 0).all()) == (True, True)
    assert [scale.on_clock(price, reserve) for price in prices] == prices
    assert scale.tick < values.ppf(0.75) / 12


@pytest.mark.parametrize("values", [stats.uniform(0, 100), stats.norm(50, 10), stats.expon(0, 30)])
def test_an_ordinary_range_is_not_cut(values):
    market = lab.PrivateValues(4, values)
    assert Scale.of(market).high == market._value_range()[1]


@pytest.mark.parametrize("format", ["english", "dutch"])
@pytest.mark.parametrize("limit", [0, 0.5])
def test_a_limit_below_the_clocks_lowest_price_is_refused(format, limit):
    student = Student(format).deal()
    assert student.send("run", amount=limit)["refused"] == {"key": "lab.refused.low", "facts": {"amount": 1}}
    assert student.dial["state"] == "ready"


@pytest.mark.parametrize("format", ["first-price", "second-price", "dutch"])
@pytest.mark.parametrize(("bid", "tied"), [(10, False), (90, True), (95, False)])
def test_a_tie_between_robots_is_not_the_students(format, bid, tied):
    student = Student(format, robots=fixed(90, 90, 20)).deal()
    student.bid(bid)
    assert student.sale["result"]["tied"] is tied
