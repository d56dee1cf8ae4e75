"""What the class is shown of itself."""

import numpy as np
import pytest
from scipy import stats

from modernart_widget import lab
from modernart_widget.classroom.live import findings
from tests.room.experiments.classes import Class


def test_revenue_and_efficiency_come_with_intervals_and_the_theory_only_when_asked(hall):
    rng = np.random.default_rng(1)
    lecture = Class(hall, 12, ["first-price", "second-price"], rounds=4)
    auctions = lecture.play(lambda value: value * rng.uniform(0.5, 1)).results.query("treatment == 1 and won")
    shown = lecture.projector
    assert "S1" not in str(shown)
    assert [(part["theory"], part["revealed"]) for part in shown["summaries"]] == [(None, False)] * 2
    assert (shown["scatter"]["treatment"], shown["scatter"]["curves"], shown["leaders"]) == (2, [], None)
    revenue, efficiency = (shown["summaries"][0][name] for name in ("revenue", "efficiency"))
    interval = stats.ttest_1samp(auctions.price, 0).confidence_interval()
    assert list(revenue.values()) == pytest.approx([auctions.price.mean(), *interval])
    best = lecture.results.query("treatment == 1").groupby(["round", "group"]).value.max()
    assert efficiency["mean"] == np.mean(auctions.value.to_numpy() == best.to_numpy()) < 1
    assert 0 < efficiency["low"] < efficiency["mean"] < efficiency["high"] < 1
    hall.host.do("show-theory", treatment=1, on=True)
    hall.host.do("show-treatment", treatment=1)
    first, second = lecture.projector["summaries"]
    assert list(first["theory"].values()) == pytest.approx([60, 1, 20], abs=0.2)
    assert (second["theory"], lecture.projector["scatter"]["curves"][0][-1]) == (None, [100, 75])


def test_those_who_bid_their_signal_for_the_jar_are_cursed(hall):
    lecture = Class(hall, 30, "first-price", lab.CommonValue(), groups="all", rounds=1)
    results = lecture.play(lambda signal: signal).results
    (summary,), winner = lecture.projector["summaries"], results[results.won].iloc[0]
    assert summary["curse"] == {
        "wins": 1,
        "losses": 1,
        "value": winner.value,
        "signal": pytest.approx(results.signal.mean()),
        "winningSignal": results.signal.max(),
        "price": winner.signal,
        "profit": {"mean": pytest.approx(winner.value - winner.signal), "low": None, "high": None},
    }
    assert summary["efficiency"] is None


def test_a_mistyped_bid_can_be_set_aside_and_put_back(hall):
    lecture = Class(hall, 4, "first-price", robots=lambda value: 2.5).play(rounds=1)
    before = lecture.projector["summaries"][0]["revenue"]["mean"]
    for student, bid in zip(lecture.begin(), (655, 1, 2, 3), strict=True):
        student.bid(bid)
    hall.host.do("show-leaders", on=True)
    (dot,) = (dot for dot in lecture.projector["scatter"]["dots"] if dot["y"] == 655)
    assert lecture.projector["leaders"][-1]["profit"] < -500
    hall.host.do("set-aside", dot=dot["id"], on=True)
    hall.restart()
    lecture.run_cell()
    shown = lecture.projector
    assert (shown["summaries"][0]["revenue"]["mean"], shown["leaders"][-1]["profit"]) == ((before + 3) / 2, 0)
    assert lecture.results.query("set_aside").bid.tolist() == [655]
    hall.host.do("set-aside", dot=dot["id"], on=False)
    assert (lecture.results.set_aside.any(), lecture.projector["summaries"][0]["revenue"]["mean"]) == (
        False,
        (before + 655) / 2,
    )


@pytest.mark.parametrize(("format", "price"), [("second-price", 500), ("english", None)])
def test_a_sealed_jar_keeps_its_lesson_without_a_mistyped_bid(hall, format, price):
    lecture = Class(hall, 5, format, lab.CommonValue(), groups="all", rounds=1)
    for student, bid in zip(lecture.begin(), (2_000, 600, 500, 1, 1), strict=True):
        student.bid(bid)
    lecture.wait(60)
    dot = max(lecture.projector["scatter"]["dots"], key=lambda dot: dot["y"])
    hall.host.do("set-aside", dot=dot["id"], on=True)
    curse = lecture.projector["summaries"][0]["curse"]
    assert (curse and curse["price"], lecture.results.price[0]) == (price, 600)


def test_a_sample_of_many_bids_keeps_the_mistyped_one(hall, monkeypatch):
    monkeypatch.setattr(findings, "MOST_DOTS", 3)
    lecture = Class(hall, 12, "first-price")
    for student, bid in zip(lecture.begin(), (655, *[1] * 11), strict=True):
        student.bid(bid)
    scatter = lecture.projector["scatter"]
    assert (sorted(dot["y"] for dot in scatter["dots"]), scatter["count"]) == ([1, 1, 655], 12)


def test_the_leaderboard_ranks_total_profit_and_tells_each_student_their_place(hall):
    lecture = Class(hall, 4, "first-price", rounds=3).play()
    hall.host.do("rename", member=1, name="Zoë")
    assert lecture.students[0].sees["room"]["standing"] is None
    hall.host.do("show-leaders", on=True)
    profits, leaders = lecture.results.groupby("name").profit.sum(), lecture.projector["leaders"]
    places = profits.rank(method="min", ascending=False)
    assert {each["name"]: (each["place"], each["profit"]) for each in leaders} == {
        name: (places[name], pytest.approx(profit)) for name, profit in profits.items()
    }
    assert lecture.students[0].sees["room"]["standing"] == {"place": places["Zoë"], "of": 4}


def test_a_debrief_says_what_the_equilibrium_would_have_earned_against_the_same_bids(hall):
    lecture = Class(hall, 2, "first-price", lab.PrivateValues(2), rounds=6).play(lambda value: 0.2 * value)
    own = lecture.results.query("name == 'S0'")
    wins = own.equilibrium_bid > own.best_rival
    (debrief,) = lecture.students[0].sees["debrief"]
    assert own.equilibrium_bid.to_numpy() == pytest.approx(own.value / 2, abs=0.051)
    assert debrief["theoryProfit"] == pytest.approx(((own.value - own.equilibrium_bid) * wins).sum())
    assert (debrief["profit"], len(debrief["dots"])) == (pytest.approx(own.profit.sum()), 6)
