import math
import random

import numpy as np
import pytest
from scipy import stats

from modernart_widget import lab
from tests.classroom.experiment.playing import ALL_FORMATS, Student, fixed

MARKETS = {
    "private": lab.PrivateValues(4),
    "small": lab.PrivateValues(2, stats.uniform(0, 1)),
    "unbounded": lab.PrivateValues(3, stats.norm(20_000, 15_000)),
    "unequal": lab.PrivateValues(values=[stats.uniform(0, 50), stats.expon(scale=30)]),
    "common": lab.CommonValue(4),
    "wallet": lab.Wallet(3),
}


@pytest.mark.parametrize(
    ("format", "bid", "won", "price", "paid"),
    [
        ("first-price", 50, True, 50, 50),
        ("first-price", 35, False, 40, 0),
        ("second-price", 50, True, 40, 40),
        ("second-price", 35, False, 35, 0),
        ("all-pay", 50, True, 50, 50),
        ("all-pay", 35, False, 40, 35),
        ("english", 50, True, 40, 40),
        ("english", 35, False, 35, 0),
        ("dutch", 50, True, 50, 50),
        ("dutch", 35, False, 40, 0),
        ("once-around", 50, True, 50, 50),
        ("once-around", 0, False, 40, 0),
    ],
)
def test_each_format_picks_its_winner_and_price(format, bid, won, price, paid):
    row = Student(format, robots=fixed(20, 40, 30)).play(lambda value: bid, rounds=1).last
    assert (row.won, row.price) == (won, price)
    assert row.profit == pytest.approx(row.value * won - paid)


def test_a_posted_price_goes_to_the_student_first_and_then_down_the_line():
    student = Student("posted-price", price=25, robots=fixed(20, 40, 30))
    assert student.play(lambda value: 99, rounds=1).sale["result"]["winner"] == 0
    assert student.last.profit == pytest.approx(student.last.value - 25)
    student.play(lambda value: 0, rounds=1)
    assert (student.sale["result"]["winner"], student.sale["bids"]) == (2, [None, 0, 25, None])


def test_a_loss_is_real():
    assert Student("first-price").play(lambda value: value + 100, rounds=1).last.profit == -100


@pytest.mark.parametrize("format", ALL_FORMATS)
def test_a_lot_that_nobody_bids_the_reserve_for_is_not_sold(format):
    row = Student(format, reserve=45, robots=fixed(20, 40, 30)).play(lambda value: 0, rounds=1).last
    assert not row.won
    assert math.isnan(row.price)


@pytest.mark.parametrize("format", ["english", "second-price"])
def test_a_lone_bidder_pays_the_reserve(format):
    assert (
        Student(format, reserve=45, robots=fixed(20, 40, 30)).play(lambda value: 70, rounds=1).last.price
        == 45
    )


def test_ties_go_either_way_and_are_called_ties():
    student = Student("first-price", lab.PrivateValues(2), robots=fixed(40), rounds=30)
    student.play(lambda value: 40, rounds=30)
    assert 5 < student.widget.results.won.sum() < 25
    assert student.sale["result"]["tied"]


def test_the_student_takes_every_seat_of_a_once_around_in_turn():
    results = Student("once-around", rounds=4, robots=fixed(10, 20, 30)).play().widget.results
    assert sorted(zip(results.seat, results.standing, strict=True)) == [(0, 0), (1, 10), (2, 20), (3, 30)]


def test_a_once_around_bid_must_top_the_standing_bid():
    student = Student("once-around", rounds=4, robots=fixed(10, 10, 10))
    while student.deal().sale["seat"] == 0:
        student.send("pass")
    assert student.send("bid", amount=10)["refused"] == {"key": "lab.refused.low", "facts": {"amount": 10.1}}
    student.send("bid", amount=10.1)
    assert student.last.won


@pytest.mark.parametrize("amount", [-1, math.nan, math.inf, "50", True, None, 5_000, 9.9])
def test_what_is_not_a_bid_is_refused_and_costs_no_round(amount):
    student = Student("first-price", reserve=10).deal()
    assert "refused" in student.send("bid", amount=amount)
    assert (student.phase, len(student.widget.results)) == ("bid", 0)


def test_a_second_click_does_not_answer_the_next_round():
    student = Student("first-price").deal()
    token = student.snapshot["token"]
    student.send("bid", amount=5)
    student.send("next")
    student.send("bid", amount=5, token=token)
    assert len(student.widget.results) == 1


@pytest.mark.parametrize("market", MARKETS)
def test_every_format_plays_to_the_debrief_in_every_market_and_reads_back(market, tmp_path):
    price = {"small": 0.5, "unbounded": 20_000}.get(market, 50)
    student = Student(ALL_FORMATS, MARKETS[market], robots="naive", price=price, rounds=2, save_to=tmp_path)
    assert len(student.play().snapshot["debrief"]) == len(ALL_FORMATS)
    assert lab.pool(tmp_path).frame.drop(columns="experiment").equals(student.widget.results)


def test_a_wallet_game_pays_the_sum_of_the_wallets():
    student = Student("first-price", lab.Wallet(3), robots="truthful").play(rounds=1)
    assert student.last.value == pytest.approx(student.last.signal + sum(student.sale["bids"][1:]))


def test_the_named_robots_bid_as_documented(same_draws):
    def bids(robots, market=None):
        return np.array(Student("first-price", market, robots=robots).play(rounds=1).sale["bids"][1:])

    assert bids("equilibrium") == pytest.approx(0.75 * bids("truthful"), abs=0.051)
    assert bids("naive") == pytest.approx(0.9 * bids("truthful"), abs=0.051)
    assert bids("naive", lab.Wallet(3)) == pytest.approx(bids("truthful", lab.Wallet(3)) + 100, abs=0.1)


def test_a_robot_that_throws_dice_stands_by_the_dropout_that_it_showed():
    dice = random.Random(1)
    student = Student("english", robots=lambda value, dropouts: dice.uniform(10, 60)).deal()
    student.send("run")
    student.watch_until(lambda dial: dial["state"] == "stopped")
    shown = {seat: bid for seat, bid in enumerate(student.sale["bids"]) if bid is not None}
    student.watch_until()
    assert shown
    assert all(student.sale["bids"][seat] == bid for seat, bid in shown.items())


@pytest.mark.slow
def test_random_intents_never_break_a_session():
    dice = random.Random(7)
    student = Student(ALL_FORMATS, rounds=2, name=None)
    kinds = ["next", "back", "name", "bid", "pass", "run", "pause", "seen", "stop", "download", "sight", "?"]
    for _ in range(1500):
        fields = {"amount": dice.choice([None, 0, 30, 1e9]), "tick": dice.randrange(3), "name": "Ada"}
        student.send(dice.choice(kinds), stopped=dice.random() < 0.5, **fields)
        student.clock.advance(dice.random())
    assert (student.phase, len(student.widget.results), student.clock.timers) == ("debrief", 14, 0)
