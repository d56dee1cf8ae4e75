"""Markets from a user's own draws."""

import numpy as np
import pytest
from scipy import stats

from modernart_widget import lab
from tests.lab.checking import is_equilibrium, near, truthful


def independent(rng, size):
    values = rng.random((3, size))
    return values, values


def wallets(rng, size):
    signals = 100 * rng.random((3, size))
    return signals, signals.sum(axis=0)


def interdependent(rng, size):
    signals = rng.random((2, size))
    return signals, signals + signals[::-1] / 2


def low_or_high(rng, size):
    values = rng.integers(1, 3, (2, size))
    return values, values


def test_private_values_are_recognised_and_bid_truthfully_at_second_price():
    result = lab.simulate("second-price", lab.DrawnMarket(3, independent), auctions=20_000)
    assert near(result.revenue, 1 / 2)
    assert result.frame.bid_0.equals(result.frame.value_0)


def test_a_common_value_is_one_column_and_other_values_are_one_for_each_seat():
    common = lab.simulate("english", lab.DrawnMarket(3, wallets), truthful, auctions=50).frame
    assert np.allclose(common.value, common.filter(like="signal_").sum(axis=1))
    mixed = lab.simulate("english", lab.DrawnMarket(2, interdependent), truthful, auctions=50).frame
    assert np.allclose(mixed.value_1, mixed.signal_1 + mixed.signal_0 / 2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("format", "market", "share"),
    [
        ("first-price", lab.DrawnMarket(3, independent), 2 / 3),
        ("second-price", lab.DrawnMarket(3, wallets), 5 / 2),
        ("second-price", lab.DrawnMarket(2, interdependent), 3 / 2),
        (lab.Sealed(lambda bids: [bids[1]]), lab.DrawnMarket(2, interdependent), 3 / 2),
    ],
)
def test_the_search_tells_a_known_equilibrium_from_lower_bids(format, market, share):
    assert is_equilibrium(format, market, lambda signal: share * signal)
    assert lab.best_response(format, market, lambda signal: 0.6 * share * signal, auctions=20_000).profitable


def test_with_discrete_values_it_pays_to_bid_just_above_a_tie():
    reply = lab.best_response(
        "first-price", lab.DrawnMarket(2, low_or_high), lambda value: 1, auctions=20_000
    )
    assert near(reply.gain, 1 / 4)
    assert 1 < reply.strategy(2) < 1.001


def test_the_search_works_once_around():
    assert lab.best_response(
        "once-around", lab.DrawnMarket(3, independent), truthful, auctions=5000
    ).profitable


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (3, "draw must be a function"),
        (lambda size: size, r"draw\(rng, size\) must .* raised TypeError"),
        (lambda size, rng: rng.random(size), r"draw\(rng, size\) must .* raised AttributeError"),
        (lambda rng, size: rng.random((2, size)), "return them twice"),
        (lambda rng, size: (rng.random((size, 2)),) * 2, r"Transpose them with \.T"),
        (lambda rng, size: (rng.random((3, size)),) * 2, r"its signals have \(3, "),
        (lambda rng, size: (np.ones((2, size)), np.full(size, np.nan)), "nan among its values"),
        (lambda rng, size: ("high", "low"), "its signals are 'high'"),
        (lambda rng, size: low_or_high(np.random.default_rng(), size), "Draw from its first"),
    ],
)
def test_a_bad_draw_is_refused_when_the_market_is_made(draw, message):
    with pytest.raises((TypeError, ValueError), match=message):
        lab.DrawnMarket(2, draw)


def test_theory_is_refused_for_a_market_that_is_known_only_by_its_draws():
    market = lab.DrawnMarket(3, independent)
    for call in (lambda: lab.equilibrium("first-price", market), lambda: lab.optimal_reserve(market)):
        with pytest.raises(lab.NoEquilibrium, match="only by its draws"):
            call()


def test_a_discrete_distribution_is_pointed_here():
    with pytest.raises(TypeError, match=r"lab\.DrawnMarket"):
        lab.PrivateValues(3, stats.randint(0, 10))
