"""The part of the market that the projector's chart of bids covers."""

import pytest

from modernart_widget import lab
from tests.room.experiments.classes import Class


def revealed(lecture):
    hidden = lecture.projector["scatter"]
    lecture.hall.host.do("show-theory", treatment=1, on=True)
    shown = lecture.projector["scatter"]
    assert (hidden["curves"], hidden["reach"]) == ([], shown["reach"])
    return shown


def test_the_axes_reach_an_equilibrium_above_the_signals_before_it_is_revealed(hall):
    low, high = revealed(Class(hall, 20, "second-price", lab.Wallet(2)).play())["reach"]
    assert [*low, *high] == pytest.approx([0, 0, 100, 200], abs=1)


def test_the_chart_of_one_jar_covers_its_signals_and_not_every_jar_that_might_have_been(hall):
    market = lab.CommonValue(low=500, high=2500, noise=100)
    lecture = Class(hall, 12, "first-price", market, groups="all", rounds=1).play()
    shown, results = revealed(lecture), lecture.results.sort_values("signal")
    (curve,), ends = shown["curves"], results.iloc[[0, -1]]
    assert [x for x, _ in shown["reach"]] == [curve[0][0], curve[-1][0]] == ends.signal.tolist()
    assert [curve[0][1], curve[-1][1]] == pytest.approx(ends.equilibrium_bid.tolist(), abs=5)
