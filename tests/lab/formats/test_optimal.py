"""Myerson's auction."""

import numpy as np
import pytest
from scipy import integrate, stats

from modernart_widget import lab
from tests.lab.checking import BIMODAL, UNIT, is_equilibrium, near, one_auction

UNLIKE = lab.PrivateValues(values=[UNIT, stats.uniform(0, 2)])
# In these two the ironed stretch lies above the reserve.
GAPPED = stats.rv_histogram(([8, 0, 1], [1, 1.5, 3, 3.5]), density=False)
LONG_TAILED = stats.rv_histogram(([3, 1], [1, 1.5, 3]), density=False)


def test_unlike_bidders_have_their_own_reserves():
    auction = lab.optimal_auction(UNLIKE)
    assert auction.reserves == (0.5, 1)
    assert near(lab.simulate(auction, UNLIKE).revenue, 31 / 48)


def test_the_weak_bidder_can_win_with_the_lower_bid():
    row = one_auction(lab.optimal_auction(UNLIKE), UNLIKE, [0.8, 1.2])
    assert (row.winner, row.price) == (0, pytest.approx(0.7))


@pytest.mark.parametrize("values", [UNIT, stats.uniform(80, 20), stats.norm(50, 10), stats.pareto(3)])
@pytest.mark.parametrize("own", [0, 0.4])
def test_for_alike_regular_bidders_it_is_a_second_price_auction_with_the_best_reserve(values, own):
    market, terms = lab.PrivateValues(3, values), {"seller": lab.Seller(own), "auctions": 2000}
    reserve = lab.optimal_reserve(market, seller=terms["seller"])
    optimal = lab.simulate(lab.optimal_auction(market), market, **terms).frame
    assert np.allclose(
        optimal.price, lab.simulate("second-price", market, reserve=reserve, **terms).frame.price, 1e-4
    )


def test_a_reserve_at_a_jump_of_the_density_is_exact():
    assert lab.optimal_auction(lab.PrivateValues(2, BIMODAL)).reserves[0] == pytest.approx(0.75, abs=1e-5)


def best_revenue(values, bidders):
    """From the concave hull of the revenue curve, found by trying every chord."""
    shares = np.linspace(0, 1, 181)
    revenue = shares * values.ppf(np.clip(1 - shares + 1e-12, 0, 1))
    hull = revenue.copy()
    for left in range(len(shares)):
        for right in range(left + 2, len(shares)):
            hull[left:right] = np.maximum(
                hull[left:right], np.linspace(revenue[left], revenue[right], right - left + 1)[:-1]
            )
    return integrate.trapezoid(
        np.maximum.accumulate(hull) * bidders * (bidders - 1) * (1 - shares) ** (bidders - 2), shares
    )


@pytest.mark.parametrize("values", [LONG_TAILED, GAPPED])
def test_ironing_raises_the_most_possible_which_no_reserve_does(values):
    market, size = lab.PrivateValues(6, values), 200_000
    ironed = lab.simulate(lab.optimal_auction(market), market, auctions=size)
    simple = lab.simulate("second-price", market, reserve=lab.optimal_reserve(market), auctions=size)
    assert near(ironed.revenue, best_revenue(values, 6))
    gain = ironed.frame.revenue - simple.frame.revenue
    assert gain.mean() > 4 * gain.sem()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("market", "terms"),
    [
        (UNLIKE, {"seat": 1, "reserve": 0.7}),
        (lab.PrivateValues(6, LONG_TAILED), {}),
        (lab.PrivateValues(values=[GAPPED, GAPPED, stats.expon()]), {"seller": lab.Seller(0.1)}),
    ],
)
def test_bidding_ones_value_is_its_equilibrium(market, terms):
    assert is_equilibrium(lab.optimal_auction(market), market, **terms)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lab.optimal_auction(lab.CommonValue()), "needs lab.PrivateValues"),
        (lambda: lab.optimal_auction(lab.PrivateValues(2, stats.pareto(1))), "so heavy"),
        (lambda: lab.simulate(lab.optimal_auction(UNLIKE), lab.PrivateValues(3)), "made for 2 bidders"),
        (lambda: lab.simulate(lab.optimal_auction(UNLIKE), UNLIKE, units=2), "sells one lot"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()
