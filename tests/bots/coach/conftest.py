import pytest

import modernart_widget as ma
from modernart_widget.bots import Dealer, Expert, Random


@pytest.fixture(scope="session")
def game():
    rules = ma.Rules("classic", mystery_hand=True, split_double=True)
    return ma.play_game([Dealer, Random, Expert], rules=rules, seed=1)
