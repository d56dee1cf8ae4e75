"""Several units: at once and one after another, for bidders who want one or more."""

import numpy as np
import pytest
from scipy import stats

from modernart_widget import lab
from modernart_widget.lab.formats import auction_of
from tests.lab.checking import BIMODAL, UNIT, fixed, is_equilibrium, near, one_auction, truthful

AT_ONCE = ["uniform-price", "discriminatory", "vickrey"]
IN_TURN = ["sequential-first-price", "sequential-second-price"]
FIVE = lab.PrivateValues(5, UNIT)
PAIR = lab.PrivateValues(2, UNIT, demand=2, flat=True)
THREE_WANT_TWO = lab.PrivateValues(3, demand=2)


@pytest.mark.parametrize(
    ("format", "reserve", "prices"),
    [
        ("uniform-price", 0, [30, 30, 30]),
        ("discriminatory", 0, [60, 50, 40]),
        ("vickrey", 0, [20, 30, 30]),
        ("vickrey", 25, [25, 30, 30]),
        ("uniform-price", 45, [45, 45, 0]),
    ],
)
def test_what_each_unit_costs(format, reserve, prices):
    row = one_auction(format, THREE_WANT_TWO, [(40, 60), (50, 20), (30, 10)], units=3, reserve=reserve)
    assert [row.price_1, row.price_2, row.price_3] == prices
    assert (row.winner_1, row.winner_2, row.revenue) == (0, 1, sum(prices))
    assert row.profit_0 == pytest.approx(
        row.value_0_1 - prices[0] + (row.value_0_2 - prices[2]) * (reserve < 40)
    )


@pytest.mark.parametrize(("bidders", "demand", "units"), [(2, 3, 2), (3, 2, 4), (4, 3, 5), (2, 2, 7)])
@pytest.mark.parametrize("reserve", [0, 2])
def test_in_vickreys_auction_each_pays_the_loss_to_the_others_even_with_ties(bidders, demand, units, reserve):
    rng = np.random.default_rng(0)
    bids = -np.sort(-rng.integers(0, 6, (bidders, demand, 200)), axis=1).reshape(-1, 200).astype(float)
    auction = auction_of("vickrey", lab.PrivateValues(bidders, demand=demand), reserve, units=units)
    outcome = auction.settle(bids, rng)

    def welfare(rows):
        return np.sort(np.maximum(rows - reserve, 0), axis=0)[-units:].sum(axis=0)

    for seat in range(bidders):
        others = np.delete(bids, auction.market._rows(seat), axis=0)
        assert np.allclose(outcome.profit(seat, bids), welfare(bids) - welfare(others))


def test_a_bidders_values_are_sorted_or_flat():
    def values(**options):
        market = lab.PrivateValues(2, UNIT, demand=2, **options)
        return lab.simulate("vickrey", market, units=2, auctions=20_000).frame

    falling, flat = values(), values(flat=True)
    assert (falling.value_1_1 > falling.value_1_2).all()
    assert [falling.value_1_1.mean(), falling.value_1_2.mean()] == pytest.approx([2 / 3, 1 / 3], abs=0.01)
    assert flat.value_1_1.equals(flat.value_1_2)
    assert flat.value_1_1.mean() == pytest.approx(1 / 2, abs=0.01)


@pytest.mark.parametrize(
    "strategy",
    [
        lambda values: 0.5 * values,
        lambda values: [value / 2 for value in values],
        lambda values: (min(values) / 2, max(values) / 2),
        lambda values: [values[0] / 2, values[1] / 2 if values[1] > 0 else 0],
    ],
)
def test_every_way_to_write_several_bids_gives_the_same_auctions(strategy):
    frame = lab.simulate("discriminatory", THREE_WANT_TWO, strategy, units=2, auctions=200).frame
    assert np.allclose(frame[["bid_2_1", "bid_2_2"]], frame[["value_2_1", "value_2_2"]] / 2)


@pytest.mark.parametrize("format", AT_ONCE + IN_TURN)
@pytest.mark.parametrize(("bidders", "units"), [(5, 2), (4, 3), (3, 1), (40, 7)])
def test_every_format_raises_the_revenue_of_theory(format, bidders, units):
    result = lab.simulate(format, lab.PrivateValues(bidders, UNIT), units=units, auctions=10_000)
    assert near(result.revenue, units * (bidders - units) / (bidders + 1))
    assert (result.efficiency, result.sold) == (1, 1)
    assert result.surplus == pytest.approx(1)
    if format != "discriminatory":
        assert len(result.prices) == units
        assert all(near(price, (bidders - units) / (bidders + 1)) for price in result.prices)


@pytest.mark.parametrize("values", [UNIT, stats.beta(1, 1)], ids=["closed form", "integrated"])
def test_the_bids_of_theory(values):
    market = lab.PrivateValues(5, values)
    assert lab.equilibrium("discriminatory", market, units=2)([0.5, 1]) == pytest.approx(
        [0.36, 0.6], abs=1e-5
    )
    for sale in (1, 2, 3):
        first, second = (lab.equilibrium(format, market, units=3)(0.6, sale=sale) for format in IN_TURN)
        assert (first, second) == pytest.approx((1.2 / (6 - sale), 1.2 / (5 - sale)), abs=1e-5)


def test_a_crowds_lowest_bids_do_not_underflow():
    bid = lab.equilibrium("discriminatory", lab.PrivateValues(200, UNIT), units=3)
    assert bid([0, 0.001, 0.5]) == pytest.approx([0, 0.001, 0.5], rel=0.01)


@pytest.mark.parametrize("format", ["discriminatory", *IN_TURN])
@pytest.mark.parametrize(("values", "reserve"), [(stats.lognorm(0.5), 0.9), (BIMODAL, 0)])
def test_revenue_equivalence_holds_for_any_distribution(format, values, reserve):
    market, terms = lab.PrivateValues(5, values), {"units": 3, "reserve": reserve, "auctions": 30_000}
    assert near(
        lab.simulate(format, market, **terms).revenue, lab.simulate("vickrey", market, **terms).revenue
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("format", "market", "terms"),
    [
        *((format, FIVE, {"units": 2}) for format in AT_ONCE + IN_TURN),
        *((format, lab.PrivateValues(5, stats.expon()), {"units": 3, "reserve": 0.4}) for format in IN_TURN),
        ("discriminatory", lab.PrivateValues(4, stats.lognorm(0.5), risk_aversion=0.5), {"units": 2}),
        ("discriminatory", lab.PrivateValues(3, UNIT), {"units": 3, "reserve": 0.2}),
        *((format, PAIR, {"units": 2}) for format in AT_ONCE),
        ("discriminatory", lab.PrivateValues(3, BIMODAL, demand=2, flat=True), {"units": 4}),
        ("uniform-price", lab.PrivateValues(2, demand=2), {"units": 2}),
        ("vickrey", lab.PrivateValues(2, demand=2, risk_aversion=0.5), {"units": 3}),
    ],
)
def test_no_deviation_from_an_equilibrium_pays(format, market, terms):
    assert is_equilibrium(format, market, **terms)


@pytest.mark.parametrize(
    ("format", "bids", "revenue"),
    [("vickrey", [0.6, 0.6], 2 / 3), ("discriminatory", [0.3, 0.3], 2 / 3), ("uniform-price", [0.6, 0], 0)],
)
def test_two_bidders_who_want_both_of_two_units(format, bids, revenue):
    assert lab.equilibrium(format, PAIR, units=2)([0.6, 0.6]) == pytest.approx(bids)
    assert near(lab.simulate(format, PAIR, units=2, auctions=20_000).revenue, revenue)


def test_demand_reduction_loses_a_quarter_of_the_surplus():
    assert near(lab.simulate("uniform-price", PAIR, units=2).surplus, 3 / 4)


@pytest.mark.slow
def test_the_best_reply_at_a_uniform_price_shades_only_the_second_bid():
    reply = lab.best_response("uniform-price", THREE_WANT_TWO, truthful, units=3, auctions=20_000)
    first, second = reply.strategy([70, 50])
    assert reply.profitable and abs(first - 70) < 5 and second < 25
    assert len(reply.plot().axes) == 2


@pytest.mark.parametrize("format", IN_TURN)
def test_bidding_ones_value_in_every_sale_is_no_equilibrium(format):
    reply = lab.best_response(format, FIVE, truthful, units=2, auctions=10_000)
    assert reply.profitable and reply.strategy(0.9, sale=1) < 0.7


def test_winners_leave_and_the_rest_hear_the_prices():
    heard = []

    def listener(value, sale, prices):
        heard.append((sale, *map(float, prices)))
        return 5

    strategies = [listener, *fixed(40, 30)]
    result = lab.simulate("sequential-second-price", lab.PrivateValues(3), strategies, units=3, auctions=1)
    row = result.frame.iloc[0]
    assert heard == [(1,), (2, 30), (3, 30, 5)]
    assert (row.winner_1, row.winner_2, row.winner_3, result.prices) == (1, 2, 0, (30, 5, 0))
    assert row.bid_1_1 == 40 and np.isnan(row.bid_1_2)


def test_a_price_is_the_mean_where_the_unit_was_sold_and_the_seller_keeps_the_rest():
    terms = {"units": 2, "reserve": 0.5, "seller": lab.Seller(0.1), "auctions": 40_000}
    result = lab.simulate("uniform-price", lab.PrivateValues(2, UNIT), **terms)
    assert result.prices == pytest.approx((0.5, 0.5))
    assert near(result.sold, 0.5) and near(result.seller_payoff, 0.6)


@pytest.mark.parametrize(
    ("format", "market", "labels"),
    [(IN_TURN[0], FIVE, ["sale 1", "sale 2"]), ("discriminatory", PAIR, ["unit 1", "unit 2"])],
)
def test_the_plot_tells_a_seats_bids_apart(format, market, labels):
    axes = lab.simulate(format, market, units=2, auctions=300).plot().axes[0]
    assert axes.get_legend_handles_labels()[1][:3] == [*labels, "equilibrium"]


@pytest.mark.parametrize(
    ("format", "market", "terms", "message"),
    [
        ("first-price", FIVE, {"units": 2}, 'sells one lot.*"discriminatory"'),
        ("second-price", PAIR, {}, "sells one lot"),
        ("vickrey", FIVE, {"units": 0}, "units must be a whole number from 1"),
        (IN_TURN[0], PAIR, {"units": 2}, "demand must be 1"),
        ("vickrey", PAIR, {"strategies": lambda one, other: (one, 0)}, "its values as one list"),
        ("vickrey", PAIR, {"strategies": lambda values: values[0]}, "^Bidder 0 .*Return a list of 2 bids"),
        ("vickrey", PAIR, {"strategies": lambda values: values[:1]}, "Return a list of 2 bids"),
        ("vickrey", PAIR, {"strategies": lambda values: [1, -1]}, "Bidder 0 bid -1"),
        ("uniform-price", THREE_WANT_TWO, {"units": 2}, "may set the price.*best_response"),
        ("uniform-price", lab.PrivateValues(2, BIMODAL, demand=2, flat=True), {"units": 2}, "a second unit"),
        ("uniform-price", lab.PrivateValues(2, stats.expon(), demand=2), {"units": 2}, "a second unit"),
        ("discriminatory", THREE_WANT_TWO, {"units": 2}, "compete with each other"),
        ("discriminatory", lab.PrivateValues(values=[UNIT, BIMODAL, UNIT]), {"units": 2}, "lab.solve"),
        ("uniform-price", lab.CommonValue(), {"units": 2}, "not independent and private"),
        (IN_TURN[1], lab.PrivateValues(4, risk_aversion=0.5), {"units": 2}, "not risk neutral"),
    ],
)
def test_what_cannot_be_run_says_why(format, market, terms, message):
    with pytest.raises((TypeError, ValueError), match=message):
        lab.simulate(format, market, auctions=100, **terms)


def test_a_strategy_for_two_units_refuses_any_other_number_of_values():
    market = lab.PrivateValues(2, demand=2)
    reply = lab.best_response("uniform-price", market, truthful, units=2, auctions=100)
    for strategy in (reply.strategy, lab.equilibrium("uniform-price", market, units=2)):
        for arguments in [(70,), (70, 50), ([70, 50, 30, 10],)]:
            with pytest.raises(ValueError, match="one list of 2 values"):
                strategy(*arguments)


def test_a_sequential_offer_takes_the_keywords_that_a_bid_does():
    offer = lab.equilibrium("sequential-first-price", lab.PrivateCosts(5), units=2)
    assert offer(20, sale=2, prices=(45,)) == pytest.approx(40)


def test_the_plot_of_demand_reduction_draws_the_second_bid_too():
    figure = lab.simulate("uniform-price", lab.PrivateValues(2, demand=2), units=2, auctions=300).plot()
    bids, revenue = figure.axes
    assert figure.get_suptitle() == "Uniform-price, 2 bidders who want 2 each, 2 units"
    assert not bids.lines[1].get_ydata().any()
    assert max(revenue.get_yticks()) == 100
