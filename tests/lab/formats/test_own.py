"""Formats that users write: `lab.Sealed`."""

import math
import random

import numpy as np
import pytest

from modernart_widget import lab
from modernart_widget.lab.formats import NAMED, auction_of
from modernart_widget.lab.formats.base import Format
from tests.lab.checking import UNIT, fixed, is_equilibrium, near, one_auction, truthful

FOUR = lab.PrivateValues(4, UNIT)
THIRD = lab.Sealed(lambda bids: [bids[2]], name="third-price")
SLOTS = lab.Sealed(lambda bids: [200 * bids[1], 100 * bids[2]], prizes=[200, 100])


def frame(rule, **terms):
    format = rule if isinstance(rule, str) else lab.Sealed(rule)
    return lab.simulate(format, FOUR, truthful, auctions=500, **terms).frame.astype(float)


@pytest.mark.parametrize("terms", [{}, {"reserve": 0.6}, {"reserve": 0.3, "entry_fee": 0.1}])
@pytest.mark.parametrize(
    ("name", "rule"),
    [("first-price", lambda b: [b[0]]), ("second-price", lambda b: [b[1]]), ("all-pay", lambda b: b)],
)
def test_a_built_in_format_can_be_written_as_a_rule(name, rule, terms):
    own, built_in = frame(rule, **terms), frame(name, **terms)
    assert list(own) == list(built_in)
    assert np.allclose(own, built_in, equal_nan=True)


@pytest.mark.parametrize("name", [name for name, kind in NAMED.items() if kind.one_lot and kind.by_rank])
def test_the_quick_way_to_settle_one_lot_agrees_with_the_ranking(name):
    auction, rng = auction_of(name, FOUR, 0.5), np.random.default_rng(0)
    bids = rng.random((4, 500))
    quick, ranked = auction.settle(bids, rng), Format.settle(auction, bids, rng)
    assert type(quick) is not type(ranked)
    for seat in range(4):
        assert np.allclose(quick.profit(seat, bids), ranked.profit(seat, bids))


def with_an_if(bids):
    if bids[0] > 0.5:
        return [(bids[0] + bids[1]) / 2]
    return ((bids[0] + bids[1]) / 2, 0)


def in_place(bids):
    bids[0] += bids[1]
    bids[0] /= 2
    return bids[:1]


@pytest.mark.parametrize(
    "rule",
    [
        with_an_if,
        in_place,
        lambda bids: [np.mean(bids[:2])],
        lambda bids: [np.mean(bids[:2], axis=0)],
        lambda bids: [np.mean([bids[0], bids[1]])],
        lambda bids: [bids[:2].mean()],
        lambda bids: [sum(bids[:2]) / 2, 0, 0, 0],
        lambda bids: [(max(bids) + sorted(bids)[-2]) / 2],
        lambda bids: (bids[:1] + bids[1:2]) / 2,
        lambda bids: np.array([np.where(bids[0] > 0, (bids[0] + bids[1]) / 2, 0)]),
        lambda bids: [(bids[0] + bids[1]) / np.full(len(bids[0]), 2)],
    ],
)
def test_every_way_to_write_a_rule_gives_the_same_auctions(rule):
    assert np.allclose(frame(rule), frame(lambda bids: [(bids[0] + bids[1]) / 2]))


@pytest.mark.parametrize(
    "price",
    [
        lambda bids: bids[1],
        np.mean,
        lambda bids: np.median(bids[1:]),
        lambda bids: np.vstack([bids[:1], bids[1:]])[1],
    ],
)
def test_a_vectorised_rule_is_not_called_for_each_auction(price):
    calls = []
    lab.simulate(lab.Sealed(lambda bids: calls.append(1) or [price(bids)]), FOUR, truthful)
    assert len(calls) < 500


def test_a_random_rule_draws_anew_in_each_auction():
    rng = random.Random(0)
    free = frame(lambda bids: [0 if rng.random() < 0.02 else bids[1]]).price == 0
    assert 0 < free.sum() < 30


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (lambda bids: bids[2], r"returned 20.0, not a list,"),
        (lambda bids: None, "returned None"),
        (lambda bids: [bids[4]], "raised IndexError"),
        (lambda bids: [1, 2, 3, 4, 5], r"returned \[1, 2, 3, 4, 5\]"),
        (lambda bids: ["12"], r"returned \['12'\]"),
        (lambda bids: [bids[0] > bids[1]], r"returned \[True\]"),
        (lambda bids: [[bids[0], bids[1]]], r"returned \[\[40.0, 30.0\]\]"),
        (lambda bids: {0: bids[1]}, "returned {0: 30.0}"),
        (lambda bids: [np.sqrt(bids[3] - 15)], r"returned \[nan\]"),
        (lambda bids: [math.inf], r"returned \[inf\]"),
        (lambda bids: [bids[1] * 1j], r"returned \[30j\]"),
    ],
)
@pytest.mark.parametrize("auctions", [1, 4, 100])
def test_nonsense_is_refused_with_the_bids_that_it_failed_on(rule, message, auctions):
    with pytest.raises(ValueError, match=rf'^The rule of "odd" {message} for the bids \[40, 30, 20, 10\]'):
        lab.simulate(lab.Sealed(rule, name="odd"), FOUR, fixed(10, 40, 20, 30), auctions=auctions)


def test_a_rule_that_fails_rarely_is_shown_the_bids_of_that_auction():
    with pytest.raises(ValueError, match=r"returned \[None\] for the bids \[0\.999"):
        lab.simulate(lab.Sealed(lambda bids: [bids[1] if bids[0] < 0.999 else None]), FOUR, truthful)


def test_whoever_passes_gets_and_pays_nothing_and_counts_as_the_reserve():
    row = one_auction(lab.Sealed(lambda bids: [bids[2], 3, 2, 1]), FOUR, [10, 50, 0, 40], reserve=15)
    assert (row.winner, row.price, row.revenue) == (1, 15, 18)
    assert (row.profit_0, row.profit_2, row.profit_3) == (0, 0, -3)


def test_a_loser_may_be_paid():
    row = one_auction(lab.Sealed(lambda bids: [bids[1], -0.1 * bids[1]]), FOUR, [10, 50, 20, 40])
    assert (row.revenue, row.profit_3) == (36, 4)


def test_a_prize_multiplies_the_value_and_the_best_bid_gets_the_first():
    row = one_auction(SLOTS, FOUR, [0.1, 0.4, 0.2, 0.3])
    assert (row.winner_1, row.winner_2, row.price_1, row.price_2) == (1, 3, 60, 20)
    assert (row.profit_1, row.profit_3, row.profit_0) == (200 * row.value_1 - 60, 100 * row.value_3 - 20, 0)


def test_the_prize_may_go_to_the_runner_up():
    row = one_auction(lab.Sealed(lambda bids: [0, bids[1]], prizes=[0, 1]), FOUR, [10, 50, 20, 40])
    assert (row.winner, row.price, row.sold, row.profit_1) == (3, 40, True, 0)


def test_units_are_equal_prizes():
    own = lab.Sealed(lambda bids: [bids[2]] * 2)
    results = [lab.simulate(each, FOUR, truthful, units=2, auctions=100) for each in (own, "uniform-price")]
    assert results[0].frame.equals(results[1].frame)


def test_tied_bids_share_the_ranks_by_lot():
    result = lab.simulate(SLOTS, FOUR, fixed(0.5, 0.5, 0.5, 0.1), auctions=6000).frame
    assert (result.winner_1 != result.winner_2).all()
    for place in ("winner_1", "winner_2"):
        assert result[place].value_counts(normalize=True).tolist() == pytest.approx([1 / 3] * 3, abs=0.03)


@pytest.mark.parametrize(
    ("format", "bidders", "share", "revenue"),
    [
        (THIRD, 4, 3 / 2, 3 / 5),
        (lab.Sealed(lambda bids: [(bids[0] + bids[1]) / 2]), 2, 2 / 3, 1 / 3),
        (lab.Sealed(lambda bids: [bids[1] + bids[2], bids[2]], prizes=[2, 1]), 4, 1, 7 / 5),
    ],
)
def test_the_equilibria_of_the_textbooks_hold(format, bidders, share, revenue):
    market = lab.PrivateValues(bidders, UNIT)
    assert near(lab.simulate(format, market, lambda value: share * value).revenue, revenue)
    assert is_equilibrium(format, market, lambda value: share * value)


def test_the_best_reply_to_truthful_bids_at_third_price_is_above_the_value():
    reply = lab.best_response(THIRD, FOUR, truthful, auctions=20_000)
    assert near(reply.gain, 1 / 30)
    assert reply.strategy(0.5) == pytest.approx(0.75, abs=0.03)


def test_truthful_bids_are_no_equilibrium_of_the_generalised_second_price_auction():
    assert lab.best_response(SLOTS, FOUR, truthful, auctions=20_000).profitable


@pytest.mark.slow
def test_a_rule_with_an_if_has_a_best_response_too():
    market = lab.PrivateValues(2, UNIT)
    assert lab.best_response(lab.Sealed(with_an_if), market, truthful, auctions=5000).profitable


@pytest.mark.slow
def test_a_rule_can_be_tested_with_a_common_value():
    second, market = lab.Sealed(lambda bids: [bids[1]]), lab.Wallet(3)
    assert lab.best_response(second, market, truthful, auctions=20_000).profitable
    assert is_equilibrium(second, market, lab.equilibrium("second-price", market))


@pytest.mark.slow
def test_the_plot_draws_the_solved_equilibrium_and_calls_it_approximate():
    figure = lab.simulate(THIRD, FOUR, truthful, auctions=100).plot()
    values, bids = figure.axes[0].lines[0].get_data()
    assert "approximate" in figure.get_suptitle()
    assert np.nanmax(np.abs(bids - 1.5 * values)) < 0.03


@pytest.mark.slow
def test_a_name_is_drawn_as_it_is_written():
    format = lab.Sealed(lambda bids: [bids[1]], name="GSP for $1^$")
    for result in (
        lab.simulate(format, lab.Wallet(), truthful, auctions=100),
        lab.best_response(format, FOUR, truthful, auctions=100),
    ):
        assert repr(result).startswith("GSP for $1^$, ")
        assert result.plot()._repr_png_()  # as mathematics, the name could not be drawn


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lab.Sealed([1, 2]), "rule must be a function"),
        (lambda: lab.Sealed(len, name=""), "name must be a text"),
        (lambda: lab.Sealed(len, prizes=200), "prizes must list"),
        (lambda: lab.Sealed(len, prizes=[1, -1]), "A prize must be a number from 0"),
        (lambda: lab.Sealed(len, prizes=np.array(3)), "prizes must list"),
        (lambda: lab.Sealed(len, prizes=[[2, 1], 3]), "A prize must be a number"),
        (lambda: lab.Sealed(len, prizes=[0]), "At least one prize"),
        (lambda: lab.Sealed(len, prices=[1]), "Did you mean 'prizes'"),
        (lambda: lab.simulate(SLOTS, FOUR, truthful, units=3), "has 2 prizes"),
        (lambda: lab.simulate(THIRD, FOUR), "the rule is your own. lab.solve"),
        (lambda: lab.simulate(THIRD, FOUR, truthful, seller=lab.Seller(bids=1)), "cannot bid"),
        (lambda: lab.simulate("third-price", FOUR), r"lab\.Sealed"),
        (lambda: lab.simulate(lambda bids: [bids[2]], FOUR), r"A function is not a format\. .*lab\.Sealed"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
