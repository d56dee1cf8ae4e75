"""A generator that a bot brings along: without a seed it is seeded for each game, and with one it is kept."""

import copy
import random

import numpy as np
import pytest
from pandas.testing import assert_frame_equal

import modernart_widget as ma
from modernart_widget.sandbox.pickling import pickle_bot
from modernart_widget.sandbox.seeding import globals_restored, seed_globals
from tests.arena.field import half, play

UNSEEDED = [random.Random, np.random.default_rng, np.random.RandomState]
SEEDED = [
    lambda: random.Random(0),
    lambda: random.Random("a seed in words"),
    lambda: random.Random(2**127 + 1),
    lambda: copy.deepcopy(random.Random(5)),
    lambda: np.random.default_rng(0),
    lambda: np.random.default_rng(0x8C3C010CB4754C905776BDAC5EE7501),
    lambda: np.random.default_rng(5).spawn(2)[1],
    lambda: np.random.Generator(np.random.PCG64(5).jumped()),
    lambda: np.random.RandomState(0),
]


def first_draws(make, drawn, as_a_submission):
    """What the generator would draw next, and what it draws first in three games, the last two alike."""
    with globals_restored():
        if as_a_submission:
            seed_globals(0)
        rng = make()
        for _ in range(drawn):
            rng.random()
        pickled, draws = pickle_bot(lambda view: rng.random()), []
        for game in (1, 2, 2):
            seed_globals(game)
            draws.append(pickled.load().function(None))
        return rng.random(), draws


@pytest.mark.parametrize("as_a_submission", [False, True])
@pytest.mark.parametrize("drawn", [0, 2_000])
class TestGenerators:
    @pytest.mark.parametrize("make", UNSEEDED)
    def test_without_a_seed_it_has_a_stream_for_each_game(self, make, drawn, as_a_submission):
        _, draws = first_draws(make, drawn, as_a_submission)
        assert draws[0] != draws[1] == draws[2] and first_draws(make, 0, as_a_submission)[1] == draws

    @pytest.mark.parametrize("make", SEEDED)
    def test_with_a_seed_it_goes_on_from_where_it_was(self, make, drawn, as_a_submission):
        following, draws = first_draws(make, drawn, as_a_submission)
        assert draws == [following] * 3


def test_two_runs_agree_wherever_the_generator_is_kept():
    def run():
        draw = np.random.default_rng().random

        class Moody(ma.Bot):
            shared = random.Random()

            def __init__(self):
                super().__init__()
                self.own = np.random.default_rng()

            def choose_limit(self, view):
                return view.lot_value * (draw() + self.shared.random() + self.own.random()) / 3

        return play([Moody(), half], workers=0)

    first, second = run(), run()
    assert_frame_equal(first.games, second.games)
    assert first.reproducible
