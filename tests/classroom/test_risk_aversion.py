from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from modernart_widget import lab
from tests.benchmarks.risk_aversion import measure
from tests.classroom.experiment.playing import Student
from tests.classroom.files import hand_in, sealed
from tests.classroom.students import Robots, classmates

RHOS = [-1, 0, 0.3, 0.6, 0.9]


@pytest.fixture
def rng():
    return np.random.default_rng(1)


def fitted(table, format="first-price", market=None, **options):
    market = market or lab.PrivateValues(4)
    return lab.pool(pd.DataFrame(table), format=format, market=market, **options).risk_aversion()


@pytest.mark.parametrize(
    "robots",
    [
        ("equilibrium",),
        ("equilibrium", stats.norm(50, 15), 40),
        ("naive", stats.expon(0, 30), 20),
        ("truthful", stats.beta(0.5, 0.5, 20, 60)),
    ],
    ids=["uniform", "normal", "naive", "truthful"],
)
def test_a_best_reply_to_the_robots_gives_back_its_rho(robots, rng):
    frame = Robots(*robots).pool(RHOS, 20, rng).risk_aversion().frame
    assert frame.rho.tolist() == pytest.approx(RHOS, abs=0.005)


def test_among_classmates_each_gets_their_own_rho_even_above_the_classs_highest_bid(rng):
    assert classmates(RHOS, 20, rng).risk_aversion().frame.rho.tolist() == pytest.approx(RHOS, abs=0.005)


@pytest.mark.parametrize(("values", "reserve"), [(stats.norm(50, 15), 0), (stats.lognorm(1, 0, 20), 15)])
def test_a_class_in_equilibrium_gives_back_its_rho(values, reserve, rng):
    own = values.rvs(120, random_state=rng)
    bid = lab.equilibrium("first-price", lab.PrivateValues(3, values, risk_aversion=0.45), reserve=reserve)
    table = {"name": list("abc") * 40, "round": range(1, 121), "value": own, "bid": bid(own)}
    fit = fitted(table, market=lab.PrivateValues(3, values), reserve=reserve)
    assert [fit.rho, *fit.frame.rho] == pytest.approx([0.45] * 4, abs=0.005)


@pytest.mark.slow
def test_a_played_experiment_gives_back_its_rho(tmp_path):
    for name, rho in (("Ada", 0.5), ("Ben", 0)):
        options = {"name": name, "robots": ["naive", "truthful", "truthful"], "rounds": 8}
        student = Student(["first-price", "second-price"], save_to=tmp_path, **options)
        student.play(lambda value, rho=rho: round(3 * value / (4 - rho), 1))
    frame = lab.pool(tmp_path).risk_aversion().frame
    assert frame.rho.to_dict() == pytest.approx({"Ada": 0.5, "Ben": 0}, abs=0.01)
    assert frame.rounds.max() <= 8


@pytest.mark.slow
@pytest.mark.parametrize(
    "play", [classmates, partial(Robots().pool, format="dutch")], ids=["first-price", "dutch"]
)
def test_the_standard_errors_cover_the_truth(play, rng):
    for rows, least in zip(measure(play, 16, rng), (0.85, 0.82), strict=True):
        miss, error = rows[np.isfinite(rows[:, 1])].T
        assert np.mean(abs(miss) < 2 * error) >= least
        assert 0.67 < np.sqrt(np.mean(error**2) / np.mean(miss**2)) < 1.77  # the 99% range for 16 classes
        assert abs(miss.mean()) < 0.02


def test_rho_is_found_among_so_many_bidders_that_bids_are_nearly_values(rng):
    values = rng.uniform(0, 100, 50)
    frame = fitted({"value": values, "bid": values * 199 / 199.5}, market=lab.PrivateValues(200)).frame
    assert frame.rho.tolist() == pytest.approx([0.5] * len(frame), abs=0.02)


def test_more_rounds_of_the_same_students_do_not_make_the_class_certain(rng):
    few, many = (
        classmates([0.1, 0.3, 0.5, 0.7] * 3, rounds, rng, 0.02).risk_aversion() for rounds in (10, 160)
    )
    assert many.rho.se > 0.8 * few.rho.se
    assert many.frame.se.mean() < 0.4 * few.frame.se.mean()


def test_dutch_losers_count_and_winners_alone_are_warned_of(rng):
    values = rng.uniform(0, 100, (4, 1500))
    bids = values * (3 / 3.6 + 0.08 * rng.normal(size=values.shape))
    price = np.tile(bids.max(axis=0), 4)
    table = pd.DataFrame({"value": values.ravel(), "bid": bids.ravel(), "price": price})
    table = table.assign(name=np.arange(6000) % 20, bid=table.bid.where(table.bid == price))
    assert fitted(table, "dutch").rho == pytest.approx(0.4, abs=0.02)
    with pytest.warns(UserWarning, match="only the winners'"):
        assert fitted(table.dropna(), "dutch").rho > 0.45


def test_one_round_has_no_error_and_bids_above_the_value_have_the_highest_rho():
    rounds = [
        ("<b>Ada", 70, 60),
        ("Ben", 50, 55),
        ("Ben", 80, 80),
        ("Cleo", 40, 0),
        ("Dan", 40, 30),
        ("Dan", 80, 61),
    ]
    fit = fitted(pd.DataFrame(rounds, columns=["name", "value", "bid"]))
    assert fit.frame.rho.tolist() == pytest.approx([0.5, 1, np.nan, 0.04], abs=0.03, nan_ok=True)
    assert fit.frame.se.isna().tolist() == [True, True, True, False]
    assert fit.frame.overbids.tolist() == [0, 2, 0, 0]
    assert "The class: ρ = " in repr(fit) and "&lt;b&gt;Ada" in fit._repr_html_()


def test_one_slip_of_the_pen_hardly_moves_the_class(rng):
    table = classmates([0.4] * 10, 10, rng, 0.02).frame
    slipped = table.assign(bid=table.bid.mask(table.index == table.value.idxmax(), 850))
    assert fitted(slipped).rho == pytest.approx(fitted(table).rho, abs=0.02)


def test_rounds_that_cannot_be_used_are_named(tmp_path):
    rounds = [(80, 50), (40, 25)]
    hand_in(tmp_path, sealed("Ada", *rounds, format="second-price"))
    with pytest.raises(ValueError, match=r"first-price and Dutch.*This pool has Second-price"):
        lab.pool(tmp_path).risk_aversion()
    hand_in(tmp_path, sealed("Ada", *rounds, robots="sly"), sealed("Ben", *rounds, robots="truthful"))
    with pytest.warns(UserWarning, match=r"do not say how the robots \(sly\) bid"):
        assert lab.pool(tmp_path).risk_aversion().frame.rho.to_dict() == pytest.approx(
            {"Ben": 0.4}, abs=0.005
        )
