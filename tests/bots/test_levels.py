"""The built-in opponents, their keys, and what all of them must do."""

import pickle
from statistics import mean

import pytest

import modernart_widget as ma
from modernart_widget.bots.levels import BUILT_IN, LEVELS, key_of, styles
from modernart_widget.table.seats import stand_in, usual_company
from tests.benchmarks.levels import company, rotated, won
from tests.benchmarks.matches import TUNING_DEALS
from tests.benchmarks.strangers import Beginner
from tests.bots.scenes import EVERY_OPTION, game_in_any_order, views_of

SAVED_KEYS = {"Random", "Cautious", "Dealer", "Expert"} | {
    f"{level}/{style}"
    for level in ("easy", "normal", "tricky", "hard", "expert")
    for style in ("bold", "thrifty", "loyal", "hasty")
}


def test_no_key_of_a_saved_game_is_ever_dropped():
    assert set(BUILT_IN) >= SAVED_KEYS
    assert all(f"{level}/{style}" in BUILT_IN for level in LEVELS for style in styles(level))


@pytest.mark.parametrize("key", BUILT_IN)
def test_a_built_in_bot_knows_its_key_even_after_pickling(key):
    assert key_of(pickle.loads(pickle.dumps(BUILT_IN[key]()))) == key


def test_what_a_user_wrote_or_changed_has_no_key():
    patched = ma.bots.Dealer()
    patched.choose_limit = lambda view: 0
    namesake = type("Dealer", (ma.bots.Dealer,), {"__module__": "__main__"})()
    assert [key_of(bot) for bot in (patched, namesake, ma.Bot(), len)] == [None] * 4


def test_an_unknown_level_is_refused_with_a_guess():
    with pytest.raises(ValueError, match="Did you mean 'hard'"):
        styles("hrad")


@pytest.mark.parametrize(("seats", "rules"), EVERY_OPTION, ids=repr)
@pytest.mark.slow
def test_every_level_plays_legally_under_every_option_in_any_order(seats, rules):
    keys = ["hard/bold", "easy/loyal", "tricky/thrifty", "Random", "Expert"]
    assert game_in_any_order([BUILT_IN[key]() for key in keys[:seats]], rules, seed=3).over


@pytest.mark.parametrize(("seats", "rules"), EVERY_OPTION, ids=repr)
def test_the_default_table_plays_legally_under_every_option_in_any_order(seats, rules):
    assert game_in_any_order([stand_in(seat) for seat in range(seats)], rules, seed=4).over


@pytest.mark.parametrize("key", ["Dealer", "Expert", "normal/loyal", "tricky/bold", "hard/hasty"])
@pytest.mark.slow
def test_a_bot_that_has_seen_other_games_and_undos_moves_as_a_new_one_does(key):
    games = [ma.play_game([ma.bots.Dealer, ma.bots.Cautious] * 2, seed=seed) for seed in (1, 2)]
    views = [view for game in games for view in views_of(game, every=13)]
    veteran = BUILT_IN[key]()
    for view in views + views[::-3]:
        assert veteran.act(view) == BUILT_IN[key]().act(view)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.slow
def test_the_styles_of_a_level_play_differently(level):
    rivals = [ma.bots.Dealer()] * 3
    games = {
        ma.play_game([BUILT_IN[f"{level}/{style}"](), *rivals], seed=1).events for style in styles(level)
    }
    assert len(games) == len(styles(level))


@pytest.mark.parametrize(
    ("level", "below", "games", "least"),
    [
        ("normal", "easy", 64, 0.4),
        ("tricky", "normal", 64, 0.4),
        ("hard", "normal", 12, 0.5),
        ("expert", "tricky", 12, 0.25),
    ],
)
@pytest.mark.slow
def test_each_level_beats_a_lower_one(level, below, games, least):
    lineups = [[bot, *company(below)[:3]] for bot in company(level)]
    assert mean(won(game, seat) for game, seat in rotated(lineups, games, TUNING_DEALS)) > least


@pytest.mark.slow
def test_a_beginner_wins_now_and_then_at_the_default_table():
    games = rotated([[Beginner(), *usual_company(4)[1:]]], 120, TUNING_DEALS, "blitz")
    assert 0.1 <= mean(won(game, seat) for game, seat in games) <= 0.25
