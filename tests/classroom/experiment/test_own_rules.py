"""A format of the instructor's own, from the call to the debrief."""

import functools
import random

import numpy as np
import pytest
from scipy import stats

import modernart_widget as ma
from modernart_widget import lab
from modernart_widget.classroom.experiment.rules import description
from tests.classroom.experiment.playing import Student, fixed

THIRD = lab.Sealed(lambda bids: [bids[2]], name="third-price")
SLOTS = lab.Sealed(lambda bids: [200 * bids[1], 100 * bids[2]], prizes=[200, 100], name="slots")
REBATE = lab.Sealed(lambda bids: [bids[1], 5, -bids[1] / 4], name="rebate")
HALVES = lab.Sealed(lambda bids: [bids[1] / 3], prizes=[0.25, 1 / 3], name="halves")
CLICKS = lab.Sealed(lambda bids: [0.0005 * bids[1]], prizes=[0.0005], name="clicks")
SIGNALS = lab.CommonValue(4)

pytestmark = pytest.mark.usefixtures("unsolved")


def table(awards):
    return [(award["seat"], award["bid"], award["prize"], award["payment"]) for award in awards]


def identity(format, market=None, **options):
    return ma.Experiment(format, market, robots="naive", save_to=None, **options)._host.plan.id


@pytest.mark.parametrize(
    ("format", "bid", "ranks"),
    [
        (THIRD, 150, [(0, 150, 1, 30), (2, 40, 0, 0), (3, 30, 0, 0), (1, 20, 0, 0)]),
        (SLOTS, 35, [(2, 40, 200, 7000), (0, 35, 100, 3000), (3, 30, 0, 0), (1, 20, 0, 0)]),
        (REBATE, 35, [(2, 40, 1, 35), (0, 35, 0, 5), (3, 30, 0, -8.8), (1, 20, 0, 0)]),
        (REBATE, 25, [(2, 40, 1, 30), (3, 30, 0, 5), (0, 25, 0, -7.5), (1, 20, 0, 0)]),
        (REBATE, 0, [(2, 40, 1, 30), (3, 30, 0, 5), (1, 20, 0, -7.5), (0, 0, 0, 0)]),
        (CLICKS, 50, [(0, 50, 0.0005, 0.02), (2, 40, 0, 0), (3, 30, 0, 0), (1, 20, 0, 0)]),
        (HALVES, 50, [(0, 50, 0.25, 13.333), (2, 40, 0.333333333333, 0), (3, 30, 0, 0), (1, 20, 0, 0)]),
    ],
)
def test_a_round_shows_every_rank_and_the_profit_follows_from_them(format, bid, ranks):
    student = Student(format, robots=fixed(20, 40, 30)).deal()
    assert student.sale["bids"] == [None] * 4
    student.bid(bid)
    assert table(student.sale["result"]["awards"]) == ranks
    ((_, _, prize, payment),) = [rank for rank in ranks if rank[0] == 0]
    row = student.last
    assert (row.format, row.won, row.prize, row.payment) == (format.name, prize > 0, prize, payment)
    assert row.profit == pytest.approx(prize * row.value - payment)


def test_a_tie_is_reported_only_if_it_decided_something_for_the_student():
    def tied(bid):
        student = Student(SLOTS, robots=fixed(40, 40, 20)).deal()
        student.bid(bid)
        return student.sale["result"]["tied"]

    assert [tied(bid) for bid in (40, 50, 20)] == [True, False, False]


def test_a_bid_may_be_for_a_whole_prize():
    student = Student(lab.Sealed(lambda bids: bids[:1], prizes=[200]), robots="naive").deal()
    student.bid(15_000)
    assert student.last.payment == 15_000


def test_the_rules_page_has_the_docstring_and_examples_that_the_rule_computed():
    def average(bids):
        """The winner pays the mean
        of the two best bids.

        - <b>Nobody</b> else pays.
        """
        return [(bids[0] + bids[1]) / 2]

    format = lab.Sealed(average, prizes=[2, 1, 0])
    rule = Student(format, reserve=10, robots="naive").snapshot["treatments"][0]["rule"]
    assert (rule["name"], rule["prizes"]) == ("average", [2, 1])
    assert (
        rule["description"] == "The winner pays the mean of the two best bids.\n\n- <b>Nobody</b> else pays."
    )
    *full, alone = ([award[1:] for award in table(example)] for example in rule["examples"])
    for first, second, third, _ in full:
        assert first[0] > second[0] > third[0] > 10
        assert (first[1:], second[1:], third[1:]) == ((2, (first[0] + second[0]) / 2), (1, 0), (0, 0))
    assert alone == [(89, 2, 49.5), *[(0, 0, 0)] * 3]


def test_a_rule_without_a_name_leaves_its_title_to_the_page():
    assert (
        Student(lab.Sealed(lambda bids: []), robots="naive").snapshot["treatments"][0]["rule"]["name"] == ""
    )


def test_only_a_docstring_that_the_user_wrote_describes_a_rule():
    def kth(bids, k):
        """Mine."""

    described = [
        description(each) for each in (functools.partial(kth, k=1), list, sorted, np.sort, lambda b: b)
    ]
    assert described == ["Mine.", "", "", "", ""]


def test_a_rule_is_known_by_what_it_does():
    def spelt_out(bids):
        """Other words, other code."""
        return [sorted(bids)[-3], 0] if bids[0] else []

    assert identity(THIRD) == identity(lab.Sealed(spelt_out, name="third-price")) == "mhdfij"
    namesakes = [
        lab.Sealed(lambda bids: [bids[1]], name="third-price"),
        lab.Sealed(lambda bids: [bids[2] + 0.01], name="third-price"),
        lab.Sealed(lambda bids: [bids[2]], name="third-price", prizes=[1, 1]),
        lab.Sealed(lambda bids: [bids[2] * (bids[0] != bids[1])], name="third-price"),
        lab.Sealed(lambda bids: [min(bids[2], 150)], name="third-price"),
        lab.Sealed(lambda bids: bids[:1], name="first-price"),
    ]
    assert len(set(map(identity, [THIRD, "first-price", *namesakes]))) == 8


def test_a_market_is_known_by_what_its_functions_do():
    averse = [lab.PrivateValues(utility=lambda x, a=a: 1 - np.exp(-a * x)) for a in (0.05, 0.05, 0.1)]
    drawn = [lab.DrawnMarket(2, lambda rng, size, a=a: [a * rng.random((2, size))] * 2) for a in (5, 5, 9)]
    for one, same, other in (averse, drawn):
        assert (
            identity("second-price", one) == identity("second-price", same) != identity("second-price", other)
        )


@pytest.mark.parametrize(
    ("format", "options", "message"),
    [
        (THIRD, {"market": lab.PrivateValues(2)}, "raised IndexError for the bids"),
        (lab.Sealed(lambda bids: [bids[0] / bids[1]]), {}, r"for the bids \[.*, 0, 0, 0\]"),
        (lab.Sealed(lambda bids: [bids[1]] if bids[0] > bids[1] else None), {}, "returned None"),
        (lab.Sealed(lambda bids: [bids[random.random() < 0.5]]), {}, "without chance"),
        (lab.Sealed(lambda bids: [], name="a\0b"), {}, "printable"),
        (lab.Sealed(lambda bids: [], prizes=[0] * 4 + [1]), {}, "none of 4 bidders"),
        (
            ["dutch", {"format": THIRD, "market": SIGNALS}],
            {},
            'Treatment 2: .*private values.*robots="naive"',
        ),
        (THIRD, {"price": 5}, "did you mean reserve="),
        (lambda bids: [bids[2]], {}, "lab.Sealed"),
        ("dutch", {"market": lab.PrivateValues(utility=np.tanh)}, r"of your own. Choose robots=.*lab.solve"),
        ("third", {}, "'posted-price'. A format of your own"),
        ("uniform-price", {}, "lab.Sealed with prizes"),
        ("sequential-first-price", {}, "cannot play"),
        ("first-price", {"market": lab.PrivateCosts(3)}, "procurement"),
        (THIRD, {"market": lab.PrivateValues(3, demand=2)}, "wants one unit"),
    ],
)
def test_what_cannot_be_played_is_refused_in_the_instructors_cell(format, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        ma.Experiment(format, **options)


def test_a_rule_that_fails_in_a_round_loses_nothing_and_once_mended_carries_on(tmp_path):
    brittle = lab.Sealed(lambda bids: [bids[2] + 0 / (bids[0] - 777.7)], name="third-price")
    student = Student(brittle, robots="naive", save_to=tmp_path).play(rounds=1).deal()
    with pytest.warns(UserWarning, match="777.7"):
        assert student.send("bid", amount=777.7)["refused"]["key"] == "lab.refused.rule"
    assert (student.phase, student.sale["bids"]) == ("bid", [None] * 4)
    student.bid(50)
    mended = Student(THIRD, robots="naive", save_to=tmp_path).widget.results
    assert (len(mended), mended.bid.iloc[-1]) == (2, 50)


def test_myersons_auction_favours_the_weak_bidder_and_its_theory_is_exact():
    market = lab.PrivateValues(2, [stats.uniform(0, 100), stats.uniform(0, 200)])
    student = Student(lab.optimal_auction(market), market, robots=fixed(120)).deal()
    assert student.snapshot["treatments"][0]["rule"]["threshold"] == 50
    student.bid(80)
    assert table(student.sale["result"]["awards"]) == [(1, 120, 0, 0), (0, 80, 1, 70)]
    results = student.play().widget.results
    assert (list(results.equilibrium_bid), results.approximate.any()) == (list(results.value), False)


def noisy(rng, size):
    """A normal value, and normal noise."""
    value = rng.normal(100, 10, size)
    return value + stats.multivariate_normal(np.zeros(3), 100).rvs(size, random_state=rng).T, value


@pytest.mark.parametrize("format", ["all-pay", THIRD])
def test_a_market_of_ones_own_draws_is_described_and_played(format):
    student = Student(format, lab.DrawnMarket(3, noisy), robots="naive", rounds=1).play()
    terms = student.snapshot["treatments"][0]
    assert (terms["drawn"], terms["market"]["kind"], student.phase) == (noisy.__doc__, "common", "debrief")
    assert student.last.signal != student.last.value
    naive = student.widget._host.plan.treatments[0].rivals_of(0)[1]
    assert naive.bid(120) == pytest.approx(110, abs=0.5)
