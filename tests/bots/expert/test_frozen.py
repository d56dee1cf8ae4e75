"""The frozen Expert of the benchmarks must stay a fixed mark."""

import re
from pathlib import Path

import modernart_widget as ma
from tests.benchmarks import frozen


def test_it_uses_nothing_that_may_get_better():
    sources = "".join(path.read_text() for path in Path(frozen.__file__).parent.glob("*.py"))
    assert set(re.findall(r"from modernart_widget\.(\w+)", sources)) == {"engine"}


def test_it_still_plays():
    game = ma.play_game([frozen.FrozenExpert, *[ma.bots.Random] * 2], seed=1)
    assert game.winners == (0,)
