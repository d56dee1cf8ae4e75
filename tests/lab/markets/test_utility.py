"""Attitudes to risk."""

import math
import warnings

import numpy as np
import pytest

from modernart_widget import lab
from tests.lab.checking import UNIT, is_equilibrium


def neutral_all_pay(value):
    return 0.75e-6 * value**4


def loss_averse(profit):
    return profit if profit > 0 else 2 * profit


@pytest.mark.parametrize(
    "utility", [np.sqrt, math.sqrt, lambda profit: profit**0.5, lambda x: 7 + 3 * x**0.5]
)
def test_a_root_is_a_risk_aversion_of_a_half_however_it_is_written(utility):
    market = lab.PrivateValues(3, UNIT, utility=utility)
    assert is_equilibrium("first-price", market, lambda value: 0.8 * value)
    assert lab.best_response("first-price", market, lambda value: value * 2 / 3, auctions=20_000).profitable


@pytest.mark.parametrize("utility", [lambda profit: -np.exp(-0.05 * profit), loss_averse])
def test_who_fears_losses_bids_less_than_a_neutral_bidder_in_an_all_pay_auction(utility):
    market = lab.PrivateValues(utility=[utility, None, None, None])
    with warnings.catch_warnings(action="error"):
        reply = lab.best_response("all-pay", market, neutral_all_pay, auctions=10_000)
    assert reply.profitable and reply.strategy(50) < neutral_all_pay(50) / 2


def test_risk_aversion_warns_once_where_losses_occur_and_points_to_utility():
    market = lab.PrivateValues(4, risk_aversion=0.5)
    with pytest.warns(UserWarning, match="mirrors its utility over losses.*utility=") as caught:
        lab.best_response("all-pay", market, neutral_all_pay, auctions=1000)
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize("format", ["first-price", "second-price", "once-around"])
def test_risk_aversion_does_not_warn_where_nobody_loses(format):
    with warnings.catch_warnings(action="error"):
        assert lab.best_response(format, lab.PrivateValues(3, risk_aversion=0.5), auctions=1000).payoff > 0


def test_bidding_ones_value_at_second_price_suits_any_utility():
    assert is_equilibrium("second-price", lab.PrivateValues(3, utility=np.log1p))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lab.PrivateValues(3, utility=0.5), "utility must be a function"),
        (lambda: lab.PrivateValues(3, utility=np.log), "is -inf at a profit of 0"),
        (lambda: lab.PrivateValues(3, utility=lambda profit: None), "raised TypeError"),
        (lambda: lab.PrivateValues(3, utility=lambda profit: np.exp(-profit)), "must rise"),
        (lambda: lab.PrivateValues(3, utility=np.sqrt, risk_aversion=0.5), "not both"),
        (lambda: lab.equilibrium("first-price", lab.PrivateValues(3, utility=np.sqrt)), "lab.solve"),
        (lambda: lab.optimal_reserve(lab.PrivateValues(utility=np.sqrt), format="dutch"), "its revenue"),
        (
            lambda: lab.best_response("all-pay", lab.PrivateValues(utility=np.sqrt), neutral_all_pay),
            "a loss, for which its utility gives no number",
        ),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


@pytest.mark.parametrize("given", [-0.5, 1, 2, np.sqrt])
def test_an_attitude_that_risk_aversion_cannot_express_is_pointed_to_utility(given):
    with pytest.raises(ValueError, match=r"from 0 to below 1, .* give utility="):
        lab.PrivateValues(3, risk_aversion=given)
