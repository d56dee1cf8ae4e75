"""Strategies as students write them."""

import functools
import math
import random
import warnings

import numpy as np
import pytest
from scipy import stats

from modernart_widget import lab

MARKET = lab.PrivateValues(4)


def frame(strategies, format="first-price", **terms):
    return lab.simulate(format, MARKET, strategies, auctions=500, **terms).frame


def with_an_if(value):
    if value < 0:
        return 0
    return value / 2


def in_place(value):
    value /= 2
    return value


class Half:
    def __call__(self, value):
        return value / 2


@pytest.mark.parametrize(
    "strategy",
    [
        with_an_if,
        in_place,
        Half(),
        lambda v: max(v / 2, 0),
        lambda v: math.sqrt(v * v) / 2,
        lambda v: np.where(v > 0, v / 2, 0),
        lambda v: v.clip(0) / 2,
        lambda v: [each / 2 for each in v],
        lambda v, share=0.5: v * share,
        lambda v, **others: v / 2,
        functools.partial(lambda share, v: share * v, 0.5),
        np.vectorize(with_an_if),
        [with_an_if, in_place, Half(), lambda v: v / 2],
    ],
)
def test_every_way_to_write_a_strategy_gives_the_same_auctions(strategy):
    assert np.allclose(frame(strategy).astype(float), frame(lambda value: value / 2).astype(float))


def test_a_vectorised_strategy_is_not_called_for_each_auction():
    calls = []
    lab.simulate("first-price", MARKET, lambda value: calls.append(1) or value / 2)
    assert len(calls) < 1000


def test_a_random_strategy_draws_anew_in_each_auction():
    rng = random.Random(0)
    result = frame(lambda value: value * rng.random())
    assert (result.bid_0 / result.value_0).round(9).nunique() == 500


def test_a_mean_of_the_dropouts_is_of_one_auction_only():
    def numpy_way(value, dropouts):
        return (value + np.mean(dropouts)) / 2 if dropouts else value

    def plain_way(value, dropouts):
        return (value + sum(dropouts) / len(dropouts)) / 2 if dropouts else value

    assert np.allclose(frame(numpy_way, "english").price, frame(plain_way, "english").price)


def test_an_if_on_the_standing_bid_works():
    def by_hand(value, standing, to_come):
        if value <= standing:
            return 0
        return max(standing + 1e-9, value * to_come / (to_come + 1))

    assert np.allclose(frame(by_hand, "once-around").price, frame(None, "once-around").price)


def forgets_to_return(value):  # noqa: RET503
    if value > 50:
        return value


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        (lambda v: v * np.nan, "bid nan at"),
        (lambda v: np.sqrt(v - 50), "bid nan at"),
        (lambda v: v - 50, "bid -"),
        (lambda v: math.inf, "bid inf"),
        (lambda v: 10**400, "returned 1000"),
        (lambda v: v[:10], r"shape \(10,\)"),
        (lambda v: [v, v], r"shape \(2, 500\)"),
        (lambda v: v[:, None], r"shape \(500, 1\)"),
        (lambda v: "12", "returned '12'"),
        (lambda v: v > 50, "returned (True|False)"),
        (lambda v: v + 1j, "returned"),
        (lambda v: 1 / 0, "raised ZeroDivisionError at"),
        (forgets_to_return, r"\(forgets_to_return\) returned None.*Is a return missing"),
    ],
)
def test_a_bad_bid_names_the_bidder(strategy, message):
    with pytest.raises(ValueError, match=f"^Bidder 2 .*{message}"):
        frame([None, None, strategy, None])


@pytest.mark.parametrize("call", [lab.simulate, lab.best_response])
def test_rare_bids_below_zero_give_one_warning_at_the_users_line(call):
    with pytest.warns(UserWarning, match="% of the bids were below zero.*count as passes") as caught:
        call("second-price", lab.PrivateValues(4, stats.norm(50, 15)), lambda value: value, auctions=40_000)
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize("strategy", [lambda v: v - 10, lambda v: v - 10 if v < 50 else v - 10.0])
def test_a_rare_bid_below_zero_is_a_pass(strategy):
    with warnings.catch_warnings(action="ignore"):
        assert frame(strategy, "all-pay").equals(frame(lambda value: max(value - 10, 0), "all-pay"))


def test_a_bad_bid_of_the_seller_names_her():
    with pytest.raises(ValueError, match="The seller bid -10"):
        frame(None, "english", seller=lab.Seller(10, bids=lambda value: -value))


@pytest.mark.parametrize(
    ("format", "strategy", "message"),
    [
        ("first-price", lambda v, standing: v, "'standing' is for \"once-around\""),
        ("once-around", lambda v, standng=0: v, "Did you mean 'standing'"),
        ("english", lambda v, n: v, "It offers the value and 'dropouts'"),
        ("english", lambda: 1, "must take the value"),
        ("english", [1, 2, 3, 4], "Bidder 0 needs a function"),
        ("english", 0.8, "strategies must be a function"),
    ],
)
def test_a_strategy_that_cannot_be_called_is_explained(format, strategy, message):
    with pytest.raises(TypeError, match=message):
        frame(strategy, format)
