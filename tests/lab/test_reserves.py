import numpy as np
import pytest
from scipy import optimize, stats

from modernart_widget import lab


@pytest.mark.parametrize("n", [2, 30, 200])
@pytest.mark.parametrize(
    ("values", "own", "expected"),
    [
        (stats.uniform(0, 100), 0, 50),
        (stats.uniform(0, 100), 40, 70),
        (stats.uniform(0, 100), 150, 150),
        (stats.expon(0, 20), 10, 30),
        (stats.pareto(3, scale=10), 30, 45),
    ],
)
def test_the_best_reserve_of_regular_values_ignores_the_number_of_bidders(values, own, expected, n):
    found = lab.optimal_reserve(lab.PrivateValues(n, values), seller=lab.Seller(own))
    assert found == pytest.approx(expected, rel=1e-4)


def test_the_best_reserve_has_a_virtual_value_of_zero():
    values = stats.norm(50, 20)
    expected = optimize.brentq(lambda r: r - values.sf(r) / values.pdf(r), 1, 100)
    assert lab.optimal_reserve(lab.PrivateValues(5, values)) == pytest.approx(expected, rel=1e-4)


def test_values_far_from_zero_need_no_reserve_above_their_start():
    assert lab.optimal_reserve(lab.PrivateValues(3, stats.uniform(100, 20))) == pytest.approx(100)


@pytest.mark.parametrize(("n", "expected"), [(2, 40), (12, 80)])
def test_with_two_humps_the_best_reserve_depends_on_the_number_of_bidders(n, expected):
    values = stats.rv_histogram(([7, 0, 3], [40, 50, 80, 100]), density=False)
    market = lab.PrivateValues(n, values)
    assert lab.optimal_reserve(market) == pytest.approx(expected, rel=1e-3)
    other = 120 - expected
    payoffs = [lab.simulate("second-price", market, reserve=r).revenue for r in (expected, other)]
    assert payoffs[0] > payoffs[1]


@pytest.mark.parametrize(
    ("format", "market", "own"),
    [
        ("second-price", lab.PrivateValues(2, [stats.uniform(0, 50), stats.expon(0, 60)]), 0),
        ("second-price", lab.CommonValue(3, low=50, high=150, noise=30), 100),
        ("first-price", lab.Wallet(2), 20),
        ("all-pay", lab.Wallet(2), 20),
    ],
)
@pytest.mark.slow
def test_no_other_reserve_earns_more(format, market, own):
    seller = lab.Seller(own)
    best = lab.optimal_reserve(market, format=format, seller=seller)
    payoffs = [
        lab.simulate(format, market, reserve=best * factor, seller=seller, auctions=300_000).seller_payoff
        for factor in (1, 0, 0.8, 1.2, 2)
    ]
    assert np.argmax(payoffs) == 0


@pytest.mark.parametrize(
    ("format", "market", "reason"),
    [
        ("second-price", lab.PrivateValues(3, stats.pareto(0.8)), "so heavy"),
        ("posted-price", lab.PrivateValues(3, stats.halfcauchy()), "so heavy"),
        ("first-price", lab.PrivateValues(3, risk_aversion=0.5), "not that of the second-price"),
        ("once-around", lab.PrivateValues(3), "not that of the second-price"),
        ("first-price", lab.CommonValue(), "not that of the second-price"),
    ],
)
def test_an_unknown_best_reserve_is_refused(format, market, reason):
    with pytest.raises(lab.NoEquilibrium, match=reason):
        lab.optimal_reserve(market, format=format)
