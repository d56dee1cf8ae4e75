"""Strategies that depend on something outside themselves."""

import functools
import random
import warnings

import numpy as np
import pytest
from scipy import stats

from modernart_widget import lab

MARKET = lab.PrivateValues(4)
RARELY = 0.01
GENERATOR = np.random.default_rng(1)


def sits_out(draw):
    return lambda value: 0 * value if draw() < RARELY else value


def with_a_global(value):
    return 0 * value if GENERATOR.random() < RARELY else value


def with_a_default(value, dice=random.Random(1)):  # noqa: B008
    return 0 * value if dice.random() < RARELY else value


class Moody:
    def __init__(self):
        self.dice = np.random.RandomState(1)

    def __call__(self, value):
        return 0 * value if self.dice.rand() < RARELY else value


MIXED = {
    "random": sits_out(lambda: random.random()),
    "numpy": sits_out(lambda: np.random.rand()),
    "scipy": sits_out(functools.partial(stats.uniform.rvs, random_state=GENERATOR)),
    "a global generator": with_a_global,
    "through a helper": lambda value: with_a_global(value),
    "a default": with_a_default,
    "an object": Moody(),
    "a method": Moody().__call__,
}


@pytest.mark.parametrize("how", MIXED)
@pytest.mark.slow
def test_a_rare_random_move_is_drawn_for_each_auction(how):
    bids = lab.simulate("first-price", MARKET, [MIXED[how], None, None, None], auctions=4000).frame["bid_0"]
    assert 0 < (bids == 0).mean() < 3 * RARELY


@pytest.mark.parametrize("function", [lab.simulate, lab.best_response])
def test_lambdas_that_share_a_loop_variable_are_pointed_out(function):
    strategies = [lambda value: share * value for share in (0.2, 0.4, 0.6, 0.8)]  # noqa: B023
    with pytest.warns(UserWarning, match="share = 0.8.*lambda value, share=share") as caught:
        function("first-price", MARKET, strategies, auctions=1000)
    assert caught[0].filename == __file__


def times(share):
    return lambda value: share * value * (1 - RARELY)


@pytest.mark.parametrize(
    "strategies",
    [
        [lambda value, share=share: share * value * RARELY for share in (0.2, 0.4, 0.6, 0.8)],
        [times(share) for share in (0.5, 0.5, 0.6, 0.8)],
        [lambda value: value / 2 for _ in range(4)],
        [times(0.5)] * 4,
    ],
)
def test_sound_lists_of_strategies_draw_no_warning(strategies):
    with warnings.catch_warnings(action="error"):
        assert lab.simulate("first-price", MARKET, strategies, auctions=10).sold == 1


def test_a_keyword_in_the_values_place_is_refused():
    with pytest.raises(TypeError, match="Bidder 0 must take the value as its first"):
        lab.simulate("once-around", MARKET, lambda standing: standing + 1)


def test_yes_or_no_to_a_posted_price_is_explained():
    with pytest.raises(ValueError, match="the most that you would pay, not whether to buy"):
        lab.simulate("posted-price", MARKET, lambda value: value > 50)
