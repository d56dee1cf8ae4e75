import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import modernart_widget as ma
from modernart_widget.arena import PolicyBot, env
from modernart_widget.arena.examples import KINDS, views_of_a_game
from modernart_widget.arena.rl import encoding
from tests.arena.field import half, play

TABLES = [{}, {"seats": 5, "reward": "money"}, {"seats": 3, "rules": ma.Rules("classic", mystery_hand=True)}]


def modest(observation):
    return np.flatnonzero(observation["action_mask"])[:3][-1]


# The test's advice against dict observations does not apply to games with action masks.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent probably)")
@pytest.mark.parametrize("options", TABLES)
@pytest.mark.slow
def test_pettingzoos_own_checks_pass(options):
    api_test(env(**options), num_cycles=400)
    seed_test(lambda: env(**options), num_cycles=100)


def test_the_mask_allows_exactly_the_legal_moves_up_to_the_highest_amount():
    def meaning(move):
        card = getattr(move, "card", None)
        return (type(move), card.artist, card.auction) if card else move

    views = list(views_of_a_game(3, ma.Rules("classic", mystery_hand=True, money=220_000), seed=1))
    for view in [*views[::7], *map(ma.example_view, KINDS)]:
        allowed = [encoding.move_for(action, view) for action in np.flatnonzero(encoding.action_mask(view))]
        legal = [move for move in view.legal_moves if getattr(move, "amount", 0) <= 250_000]
        assert set(map(meaning, allowed)) == set(map(meaning, legal)) and set(allowed) <= set(legal)


@pytest.mark.parametrize("kind", KINDS)
def test_an_observation_does_not_change_with_what_the_seat_cannot_see(kind):
    view = ma.example_view(kind)
    games = [view.sample(seed) for seed in range(3)]
    assert games[0].hands != games[1].hands
    for game in games:
        other = encoding.observe(game.view(view.seat))
        assert np.array_equal(other["observation"], encoding.observe(view)["observation"])


def test_features_say_where_each_part_lies_with_the_own_seat_first():
    view, places = ma.example_view("open"), env().unwrapped.features
    numbers = encoding.observe(view)["observation"]
    assert (len(numbers), encoding.ACTIONS) == (147, 279)
    assert numbers[places["balances"]][0] == pytest.approx(view.money / 100_000)
    assert numbers[places["bids"]][(view.high_bidder - view.seat) % 4] == pytest.approx(
        view.high_bid / 100_000
    )
    assert list(numbers[places["seated"]]) == [1, 1, 1, 1, 0]
    assert numbers[places["hand"]].sum() == len(view.hand)


@pytest.mark.parametrize("reward", ["win", "money"])
def test_a_policy_plays_the_same_game_as_a_bot_and_is_rewarded_at_the_end(reward):
    table, rewards = env(reward=reward), {}
    table.reset(seed=3)
    for agent in table.agent_iter():
        observation, rewards[agent], over, _, _ = table.last()
        table.step(None if over else modest(observation))
    game = ma.play_game([PolicyBot(modest)] * 4, seed=3)
    assert game.events == table.unwrapped.game.events
    wins = [(seat in game.winners) / len(game.winners) for seat in range(4)]
    money = (np.array(game.balances) - np.mean(game.balances)) / 100_000
    assert [rewards[agent] for agent in table.possible_agents] == pytest.approx(
        wins if reward == "win" else money
    )


@pytest.mark.slow
def test_a_policy_can_enter_a_tournament_and_sit_at_the_table():
    assert play([PolicyBot(modest), half]).faults.empty
    table = ma.ModernArt([PolicyBot(modest), "Ada", half], seed=1)
    assert table.game.players[0] == "modest" and table.move_count > 0
    table.close()


@pytest.mark.parametrize("action", [0, 279, -1, 2.0, None])
def test_an_action_outside_the_mask_raises_and_changes_nothing(action):
    table = env()
    table.reset(seed=0)
    with pytest.raises(ma.IllegalMove):
        table.step(action)
    assert table.unwrapped.game.events == ma.Game(4, seed=0).events


def test_without_pettingzoo_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo.utils.wrappers", None)
    with pytest.raises(ModuleNotFoundError, match=r"modernart-widget\[pettingzoo\]"):
        env()
