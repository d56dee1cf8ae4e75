"""Procurement."""

import math

import pytest
from scipy import stats

from modernart_widget import lab
from tests.lab.checking import UNIT, is_equilibrium, near, one_auction, truthful

FOUR = lab.PrivateCosts(4, UNIT)
SKEWED = lab.PrivateCosts(3, stats.lognorm(0.5))


@pytest.mark.parametrize(
    ("format", "reserve", "price"),
    [
        ("first-price", 0, 20),
        ("dutch", 0, 20),
        ("second-price", 0, 30),
        ("english", 25, 25),
        (lab.Sealed(lambda offers: [offers[2]]), 0, 500),
        (lab.Sealed(lambda offers: [offers[2]]), 40, 40),
    ],
)
def test_the_lowest_offer_wins_and_is_paid(format, reserve, price):
    row = one_auction(format, FOUR, [30, math.inf, 20, 500], reserve=reserve)
    assert (row.winner, row.price, row.revenue) == (2, price, price)
    assert (row.profit_2, row.profit_0) == (price - row.cost_2, 0)


def test_an_offer_of_nothing_is_an_offer_and_one_above_the_reserve_is_a_pass():
    assert one_auction("second-price", FOUR, [3, 0, 2, 4]).winner == 1
    assert not one_auction("second-price", FOUR, [3, 5, 2, 4], reserve=1).sold


def test_a_fee_comes_off_what_the_buyer_pays():
    row = one_auction("first-price", FOUR, [30, 50, 20, 35], reserve=40, entry_fee=1)
    assert (row.revenue, row.profit_0, row.profit_1) == (17, -1, 0)


def test_the_offers_of_theory():
    assert lab.equilibrium("first-price", FOUR)([0, 0.2, 1]) == pytest.approx([0.25, 0.4, 1])
    assert lab.equilibrium("first-price", FOUR, reserve=0.5)(0.6) == math.inf


@pytest.mark.parametrize("format", ["first-price", "second-price", "dutch", "english", "discriminatory"])
def test_the_buyer_pays_the_second_lowest_cost_on_average(format):
    result = lab.simulate(format, FOUR, auctions=20_000)
    assert near(result.revenue, 2 / 5)
    assert (result.efficiency, result.surplus) == (1, 1)
    assert "the buyer pays" in repr(result)


def test_a_random_supplier_makes_five_eighths_of_the_surplus():
    result = lab.simulate("first-price", FOUR, lambda cost: 1, auctions=20_000)
    assert near(result.surplus, 5 / 8) and near(result.efficiency, 1 / 4)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("format", "market", "terms"),
    [
        ("first-price", FOUR, {}),
        ("first-price", SKEWED, {}),
        ("first-price", SKEWED, {"reserve": 1.1}),
        ("first-price", lab.PrivateCosts(3, risk_aversion=0.5), {"reserve": 150}),
        ("first-price", lab.PrivateCosts(costs=[UNIT, stats.uniform(0.5, 0.5)]), {"seat": 1}),
        ("first-price", FOUR, {"reserve": 0.8, "entry_fee": 0.05}),
        ("second-price", SKEWED, {}),
        ("discriminatory", SKEWED, {"units": 2}),
        ("sequential-first-price", FOUR, {"units": 2}),
        ("sequential-second-price", FOUR, {"units": 2, "reserve": 0.7}),
    ],
)
def test_no_deviation_from_an_equilibrium_pays(format, market, terms):
    assert is_equilibrium(format, market, **terms)


def test_the_best_reply_to_offers_at_cost_adds_a_margin():
    reply = lab.best_response("first-price", FOUR, truthful, auctions=10_000)
    assert reply.profitable and reply.strategy(0.2) == pytest.approx(0.4, abs=0.03)


def test_the_plot_speaks_of_costs_and_offers():
    bids, paid = lab.simulate("first-price", FOUR, reserve=0.7, auctions=300).plot().axes
    assert (bids.get_xlabel(), bids.get_ylabel(), paid.get_xlabel()) == (
        "cost",
        "offer",
        "what the buyer pays",
    )


def test_negative_values_point_to_procurement():
    with pytest.warns(UserWarning, match="lab.PrivateCosts") as caught:
        lab.PrivateValues(3, stats.uniform(-100, 100))
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lab.PrivateCosts(3, stats.uniform(-100, 100)), "positive amounts"),
        (lambda: lab.simulate("all-pay", FOUR), "cannot be used for procurement"),
        (lambda: lab.simulate("english", FOUR, lambda cost, dropouts: cost), "'dropouts'"),
        (lambda: lab.simulate("first-price", FOUR, seller=lab.Seller(5)), "the bidders sell"),
        (lambda: lab.simulate("first-price", FOUR, lambda cost: math.nan), "math.inf is a pass"),
        (lambda: lab.simulate("vickrey", FOUR, units=4), "no rival could name any price"),
        (lambda: one_auction("second-price", FOUR, [1, *[math.inf] * 3]), "no rival could name any price"),
        (lambda: lab.simulate("first-price", lab.PrivateCosts(2, stats.pareto(0.9))), "so heavy a tail"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
