"""Known values of auction theory. Values are uniform from 0 to 1 unless a test says otherwise."""

import numpy as np
import pytest
from scipy import stats

from modernart_widget import lab

SIZES = pytest.mark.parametrize("n", [2, 3, 4, 5])
VALUES = np.linspace(0.01, 1, 100)
# So wide that the edges hardly count.
FAR_FROM_EDGES = {"low": 10, "high": 100_000, "noise": 1}


def unit(n, **options):
    return lab.PrivateValues(n, stats.uniform(0, 1), **options)


def near(estimate, expected):
    return abs(estimate - expected) < 4 * estimate.se


@SIZES
@pytest.mark.parametrize("format", ["first-price", "dutch"])
def test_first_price_bids_are_a_fixed_share_of_the_value(format, n):
    assert lab.equilibrium(format, unit(n))(VALUES) == pytest.approx(VALUES * (n - 1) / n)


@SIZES
@pytest.mark.parametrize("format", ["first-price", "second-price", "english", "dutch", "all-pay"])
def test_five_formats_raise_the_same_revenue(format, n):
    result = lab.simulate(format, unit(n))
    assert near(result.revenue, (n - 1) / (n + 1))
    assert result.efficiency == 1
    assert all(near(profit, 1 / (n * (n + 1))) for profit in result.profits)


@SIZES
def test_second_price_revenue_varies_more(n):
    first, second = (lab.simulate(f, unit(n)).frame.revenue.var() for f in ("first-price", "second-price"))
    assert first == pytest.approx((n - 1) ** 2 / (n * (n + 1) ** 2 * (n + 2)), rel=0.02)
    assert second == pytest.approx(2 * (n - 1) / ((n + 1) ** 2 * (n + 2)), rel=0.02)


@SIZES
@pytest.mark.parametrize("format", ["first-price", "second-price", "english", "dutch", "all-pay"])
@pytest.mark.slow
def test_the_best_reserve_keeps_out_the_lower_half(format, n):
    reserve = lab.optimal_reserve(unit(n), format=format)
    assert reserve == pytest.approx(0.5**n if format == "all-pay" else 0.5, rel=1e-4)
    assert near(lab.simulate(format, unit(n), reserve=reserve).revenue, (n - 1 + 2**-n) / (n + 1))


@SIZES
def test_risk_averse_bidders_shade_less(n):
    bid = lab.equilibrium("first-price", unit(n, risk_aversion=0.5))
    assert bid(VALUES) == pytest.approx(VALUES * (n - 1) / (n - 0.5))


@SIZES
def test_the_best_posted_price(n):
    price = (n + 1) ** (-1 / n)
    assert lab.optimal_reserve(unit(n), format="posted-price") == pytest.approx(price, rel=1e-5)
    assert near(lab.simulate("posted-price", unit(n)).revenue, price * n / (n + 1))


@SIZES
def test_a_seller_who_must_buy_posts_less(n):
    seller, price = lab.Seller(must_buy=True), (2 * n + 2) ** (-1 / n)
    assert lab.optimal_reserve(unit(n), format="posted-price", seller=seller) == pytest.approx(
        price, rel=1e-5
    )
    assert near(
        lab.simulate("posted-price", unit(n), seller=seller).seller_payoff, price * (1 - 2 * price**n)
    )


@pytest.mark.parametrize(
    ("n", "revenue", "efficiency"),
    [(2, 1 / 4, 0.750), (3, 19 / 48, 0.655), (4, 641 / 1296, 0.608), (5, 5503 / 9720, 0.580)],
)
@pytest.mark.slow
def test_once_around_raises_less_and_is_not_efficient(n, revenue, efficiency):
    result = lab.simulate("once-around", unit(n), auctions=1e6)
    assert near(result.revenue, revenue)
    assert result.efficiency == pytest.approx(efficiency, abs=0.002)


def test_the_last_seat_gains_most_once_around():
    profits = lab.simulate("once-around", unit(4), auctions=1e6).profits
    assert profits == pytest.approx([0.021, 0.033, 0.060, 0.138], abs=0.001)


@pytest.mark.parametrize(
    ("value", "standing", "to_come", "bid"),
    [(0.8, 0, 3, 0.6), (0.8, 0.7, 3, 0.7), (0.6, 0.1, 1, 0.3), (0.9, 0.2, 0, 0.2), (0.5, 0.5, 2, 0)],
)
def test_once_around_passes_tops_or_jumps(value, standing, to_come, bid):
    found = lab.equilibrium("once-around", unit(4))(value, standing=standing, to_come=to_come)
    assert found == pytest.approx(bid)
    assert found == 0 or found > standing


@SIZES
def test_bidding_the_signal_is_cursed(n):
    result = lab.simulate("first-price", lab.CommonValue(n, **FAR_FROM_EDGES), lambda signal: signal)
    assert sum(result.profits) == pytest.approx(-(n - 1) / (n + 1), abs=0.006)


@SIZES
def test_the_winner_profits_in_the_common_value_equilibrium(n):
    result = lab.simulate("first-price", lab.CommonValue(n, **FAR_FROM_EDGES))
    assert sum(result.profits) == pytest.approx(2 / (n + 1), abs=0.006)


@pytest.mark.parametrize("n", [2, 3, 4, 5, 30])
def test_the_common_value_bid_between_the_edges(n):
    signals = np.linspace(70, 230, 161)
    shading = 20 - 40 / (n + 1) * np.exp(-n * (signals - 70) / 40)
    assert signals - lab.equilibrium("first-price", lab.CommonValue(n))(signals) == pytest.approx(
        shading, 1e-4
    )


def test_open_bidding_raises_most_with_a_common_value():
    market = lab.CommonValue(4, **FAR_FROM_EDGES)
    kept = [sum(lab.simulate(f, market).profits) for f in ("first-price", "second-price", "english")]
    assert kept == pytest.approx([2 / 5, 3 / 10, 1 / 5], abs=0.006)


@SIZES
def test_the_wallet_game_bid(n):
    bid = lab.equilibrium("second-price", lab.Wallet(n, stats.uniform(0, 1)))
    assert bid(VALUES) == pytest.approx(VALUES * (n + 2) / 2)


@SIZES
def test_the_first_price_bid_with_a_reserve(n):
    expected = np.where(VALUES >= 0.305, (n - 1) * VALUES / n + 0.305**n / (n * VALUES ** (n - 1)), 0)
    assert lab.equilibrium("first-price", unit(n), reserve=0.305)(VALUES) == pytest.approx(expected)


@SIZES
def test_the_all_pay_bid(n):
    assert lab.equilibrium("all-pay", unit(n))(VALUES) == pytest.approx((n - 1) * VALUES**n / n)


@SIZES
@pytest.mark.parametrize("own", [0, 0.5, 0.8, 1.4])
def test_the_seller_stays_on_the_clock_past_her_break_even(n, own):
    limit = lab.equilibrium("english", unit(n), seat="seller", seller=lab.Seller(own, bids=True))
    assert limit(own) == pytest.approx((1 + own) / 3, rel=1e-4)


def test_the_seller_last_in_turn_outbids_only_below_half_her_value():
    bid = lab.equilibrium("once-around", unit(3), seat="seller", seller=lab.Seller(0.8, bids=True))
    assert bid(0.8, standing=0.39) > 0.39
    assert bid(0.8, standing=0.41) == 0
