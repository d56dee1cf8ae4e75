"""Entry fees."""

import pytest
from scipy import stats

from modernart_widget import lab
from tests.lab.checking import UNIT, is_equilibrium, near, one_auction, truthful

THREE = lab.PrivateValues(3, UNIT)


def test_whoever_bids_pays_the_fee_and_whoever_passes_does_not():
    row = one_auction("second-price", THREE, [50, 30, 5], reserve=10, entry_fee=2)
    assert (row.price, row.revenue, row.seller_payoff) == (30, 34, 34)
    assert (row.profit_0, row.profit_1, row.profit_2) == (row.value_0 - 32, -2, 0)


def test_a_seller_who_bids_pays_no_fee():
    row = one_auction("second-price", THREE, [50, 30, 0], seller=lab.Seller(100, bids=60), entry_fee=2)
    assert (row.revenue, row.seller_payoff) == (4, 54)


@pytest.mark.parametrize("format", ["second-price", "english", "first-price", "dutch", "all-pay", "vickrey"])
def test_a_fee_works_like_the_reserve_that_keeps_the_same_bidders_out(format):
    bid = lab.equilibrium(format, THREE, entry_fee=1 / 8)
    assert bid(0.4999) == 0 < bid(0.5001)
    assert near(lab.simulate(format, THREE, entry_fee=1 / 8, auctions=40_000).revenue, 0.53125)


@pytest.mark.parametrize(
    ("format", "market", "terms"),
    [
        ("second-price", THREE, {}),
        ("first-price", lab.PrivateValues(3, stats.uniform(1, 1)), {}),
        ("first-price", lab.PrivateValues(3, stats.norm(1, 0.5)), {"reserve": 0.5}),
        ("all-pay", THREE, {"reserve": 0.1}),
        ("discriminatory", lab.PrivateValues(4, stats.expon()), {"units": 2}),
        ("uniform-price", lab.PrivateValues(4, UNIT), {"units": 2, "reserve": 0.2}),
    ],
)
def test_no_deviation_from_an_equilibrium_pays(format, market, terms):
    assert is_equilibrium(format, market, entry_fee=0.1, **terms)


def test_the_best_reply_stays_out_with_a_low_value():
    reply = lab.best_response("second-price", THREE, truthful, entry_fee=1 / 8, auctions=10_000)
    assert reply.profitable  # against two truthful rivals, entering earns value³ / 3
    assert reply.strategy(0.7) == 0 and reply.strategy(0.75) == pytest.approx(0.75, abs=0.03)


def test_nobody_enters_if_the_fee_is_above_every_value():
    assert lab.simulate("first-price", THREE, entry_fee=2, auctions=100).revenue == 0


@pytest.mark.parametrize(
    ("format", "market", "fee", "message"),
    [
        ("once-around", THREE, 1, "all enter at once"),
        ("first-price", THREE, -1, "entry_fee must be a number from 0"),
        ("second-price", lab.PrivateValues(3, risk_aversion=0.5), 1, "with a fee.*lab.solve"),
        ("second-price", lab.Wallet(), 1, "not independent and private"),
    ],
)
def test_what_cannot_be_run_says_why(format, market, fee, message):
    with pytest.raises(ValueError, match=message):
        lab.simulate(format, market, entry_fee=fee)
