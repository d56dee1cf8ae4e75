"""What `solve` says, shows and refuses."""

import numpy as np
import pytest
from scipy import stats

from modernart_widget import lab
from modernart_widget.lab import solving
from modernart_widget.lab.solving import search
from modernart_widget.lab.strategies import TRUTHFUL
from tests.lab.solving.cases import THIRD, WEAK_AND_STRONG, seats, unit

VALUES = np.linspace(0.01, 0.99, 50)


@pytest.fixture(scope="module")
def unlike():
    return lab.solve("first-price", WEAK_AND_STRONG, reserve=0.4)


def test_a_search_of_ones_own_finds_no_gain(unlike):
    for seat in range(2):
        reply = lab.best_response(
            "first-price", WEAK_AND_STRONG, unlike.strategies, seat=seat, reserve=0.4, seed=7
        )
        assert reply.gain < 0.005 * reply.payoff + 3 * reply.gain.se
    assert unlike.settled and abs(unlike.gain) < 0.001 and unlike.gain.se > 0


def test_it_prints_bids_for_each_kind_and_the_gain(unlike):
    lines = repr(unlike).splitlines()
    assert lines[0].endswith("an approximate equilibrium") and str(unlike.gain) in lines[-1]
    assert [line.strip() for line in lines if line.startswith("  seat")] == ["seat 0", "seat 1"]
    assert lines[3].split()[:3] == ["bid", "pass", "pass"]


def test_the_plot_has_a_line_for_each_kind_with_a_gap_for_passes(unlike):
    [axes] = unlike.plot().axes
    for seat, line in enumerate(axes.lines[:2]):
        values, bids = line.get_data()
        assert line.get_label() == f"seat {seat}"
        assert np.isnan(bids[values < 0.39]).all()
        assert bids[values > 0.41] == pytest.approx(unlike.strategies[seat](values[values > 0.41]))


@pytest.mark.slow
def test_the_seed_decides_the_answer():
    first, again, other = (lab.solve(THIRD, unit(4), seed=seed) for seed in (3, 3, 4))
    assert first.gain == again.gain != other.gain
    assert list(first.strategies[0](VALUES)) == list(again.strategies[0](VALUES))


@pytest.mark.slow
@pytest.mark.parametrize(
    "rule",
    [lambda bids: [0], lambda bids: [np.minimum(bids[0], 0.4)]],
    ids=["nobody pays", "the price has a cap"],
)
def test_a_failure_is_not_passed_off_as_an_answer(rule):
    with pytest.warns(UserWarning, match="no equilibrium was found") as caught:
        solution = lab.solve(lab.Sealed(rule), unit(3))
    assert caught[0].filename == __file__
    assert not solution.settled and solution.gain > 10 * solution.gain.se
    assert "NO EQUILIBRIUM FOUND" in repr(solution)
    assert "not an equilibrium" in solution.plot().axes[0].get_title().replace("\n", " ")


def test_the_check_does_not_take_the_searchs_word(monkeypatch):
    monkeypatch.setattr(search, "attempts", lambda *_: iter([([TRUTHFUL], "")]))
    with pytest.warns(UserWarning, match="seat 0 gains"):
        solution = lab.solve("first-price", unit(2))
    assert not solution.settled and solution.gain == pytest.approx(1 / 12, rel=0.05)


def test_all_pass_when_the_fee_is_above_every_value():
    solution = lab.solve("first-price", unit(3), entry_fee=2)
    assert solution.settled and not solution.strategies[0](VALUES).any()


def test_it_warns_of_risk_aversion_over_losses():
    with pytest.warns(UserWarning, match="utility="):
        lab.solve("all-pay", unit(3, risk_aversion=0.5))


@pytest.mark.parametrize("progress", [True, False])
def test_a_slow_search_shows_progress(progress, monkeypatch, capsys):
    monkeypatch.setattr(solving, "_QUIET_SECONDS", 0)
    lab.solve("second-price", unit(2), progress=progress)
    assert ("Solving" in capsys.readouterr().err) == progress


@pytest.mark.parametrize(
    ("format", "market", "terms", "cause"),
    [
        ("first-price", lab.CommonValue(3), {}, "independent private values"),
        ("uniform-price", unit(3, demand=2), {"units": 2}, "want one unit"),
        ("sequential-first-price", unit(3), {"units": 2}, "not a sealed format"),
        ("first-price", seats(*(stats.uniform(0, top) for top in range(1, 22))), {}, "up to 20 kinds"),
        (lab.Sealed(lambda bids: [None]), unit(3), {}, r"returned \[None\] for the bids"),
    ],
)
def test_it_refuses_with_the_cause(format, market, terms, cause):
    with pytest.raises(ValueError, match=cause):
        lab.solve(format, market, **terms)
