"""The robots and the theory of a rule whose equilibrium has to be computed."""

from types import SimpleNamespace

import numpy as np
import pytest

import modernart_widget as ma
from modernart_widget import lab
from modernart_widget.classroom.experiment import solutions
from tests.classroom.experiment.playing import Student

THIRD = lab.Sealed(lambda bids: [bids[2]], name="third-price")


@pytest.fixture
def solves(monkeypatch):
    """The auctions that were solved. Each solve gives other bids, as another computer's might."""
    auctions = []

    def solved(auction, seed, tick):
        auctions.append(auction)
        share = len(auctions)
        return SimpleNamespace(settled=True, strategies=[lambda value: share * value] * auction.buyers)

    monkeypatch.setattr(solutions, "solved", solved)
    return auctions


def share(format=THIRD, **options):
    last = Student(format, rounds=1, **options).play().last
    return round(last.equilibrium_bid / last.value)


@pytest.mark.slow
def test_third_price_robots_bid_half_as_much_again_and_the_debrief_says_that_it_is_approximate():
    student = Student(THIRD, rounds=8).play(lambda value: value)
    results, (findings,) = student.widget.results, student.snapshot["debrief"]
    assert (findings["approximate"], results.approximate.all()) == (True, True)
    values, bids = np.array(findings["curves"][0]).T
    assert np.sqrt(np.mean((bids - 1.5 * values)[values > 20] ** 2)) < 2
    assert findings["expected"]["theory"] > findings["expected"]["own"]
    robot = student.widget._host.plan.treatments[0].rivals_of(0)[2]
    assert robot.bid(80) == pytest.approx(120, abs=3)


def test_a_class_shares_one_solve_through_its_folder(solves, tmp_path):
    assert share(save_to=tmp_path) == 1
    solutions._in_memory.clear()  # another kernel
    assert (share(save_to=tmp_path, name="Ben", seed=2), len(solves)) == (1, 1)
    assert lab.pool(tmp_path).problems == []


def test_without_a_folder_a_kernel_solves_each_auction_once(solves, tmp_path):
    others = [{"reserve": 1}, {"market": lab.PrivateValues(risk_aversion=0.5)}, {"format": lab.Sealed(list)}]
    assert [share(**options) for options in ({}, {}, *others)] == [1, 1, 2, 3, 4]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "damage", [b"", b"\xff", b'{"seats": [[[0, 1], [1, 2]]]}', b'{"seats": [[[0, -1]]]}']
)
def test_a_damaged_solution_is_replaced(solves, tmp_path, damage):
    share(save_to=tmp_path)
    (file,) = tmp_path.glob(".*")
    sound = file.read_bytes()
    file.write_bytes(damage)
    assert (share(save_to=tmp_path, name="Ben"), file.read_bytes()) == (1, sound)


@pytest.mark.slow
def test_a_search_that_did_not_settle_is_not_passed_off_as_the_equilibrium():
    free = lab.Sealed(lambda bids: [])  # any bid is worth topping
    market = lab.PrivateValues(2)
    with pytest.raises(lab.NoEquilibrium, match=r'did not settle.*Choose robots="naive"'):
        ma.Experiment(free, market)
    student = Student(free, market, robots="truthful").play()
    assert student.snapshot["debrief"][0]["curves"] == []
    assert student.widget.results.equilibrium_bid.isna().all()


def test_a_rule_that_fails_only_on_the_theorys_bids_still_ends_in_a_debrief(solves, same_draws):
    played = Student(THIRD, robots="naive", rounds=1).play().last
    brittle = lab.Sealed(lambda bids: [bids[2] + 0 / (set(bids) != {1, 2, 3, float(played.value)})])
    robots = [lambda value, bid=bid: bid for bid in (1, 2, 3)]
    student = Student(brittle, robots=robots, rounds=1).play()
    assert (student.phase, student.snapshot["debrief"][0]["theoryProfit"]) == ("debrief", None)
