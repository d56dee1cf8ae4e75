"""Since Python 3.14, a function whose annotation names nothing is as good as any other."""

import sys

import pytest

import modernart_widget as ma
from modernart_widget import lab

# An earlier Python fails at the `def`, unless it is told to wait as 3.14 does.
LATER = "" if sys.version_info >= (3, 14) else "from __future__ import annotations\n"


def from_a_cell(source):
    space = {"__name__": "__main__", "ma": ma}
    exec(LATER + source, space)
    return space["mine"]


def test_a_strategy_is_simulated():
    half = from_a_cell("def mine(value: Money, share: Fraction = 0.5) -> Money: return share * value")
    results = [
        lab.simulate("first-price", lab.PrivateValues(3), strategy, auctions=100).revenue
        for strategy in (half, lambda value: 0.5 * value)
    ]
    assert results[0] == results[1]


def test_a_hook_without_self_is_explained():
    bot = from_a_cell("class mine(ma.Bot):\n    def choose_limit(view: View): return 0")
    with pytest.raises(Exception, match=r"def choose_limit\(self, view\)"):
        ma.play_game([bot] * 3, seed=1)


@pytest.mark.slow
def test_a_bot_is_checked_in_another_process():
    assert ma.check_bot(from_a_cell("def mine(view: View) -> Money: return 0.6 * view.lot_value"))


@pytest.mark.slow
def test_robots_and_a_rule_travel_to_a_room(tmp_path):
    rule = lab.Sealed(from_a_cell("def mine(bids: Bids) -> Prices: return [bids[1]]"))
    robots = from_a_cell("def mine(value: Money): return value")
    room = ma.Room(tmp_path)
    try:
        assert not room.experiment(rule, lab.PrivateValues(3), robots=robots).over
    finally:
        room.close()
