"""From what a user calls a bot to a whole game."""

import subprocess
import sys
import threading

import pytest

import modernart_widget as ma
from modernart_widget.bots.base import BadAnswer
from modernart_widget.bots.seating import as_bot, harmless_move, seat_seed, seated
from tests.bots.scenes import EVERY_OPTION, views_of


def careful(view):
    return 0.8 * ma.bots.estimate(view)


class Raw(ma.Bot):
    def act(self, view):
        return view.legal_moves[0]


def test_a_function_a_class_and_an_instance_all_play():
    game = ma.play_game([careful, Raw, ma.bots.Dealer(name="Dee")], seed=1)
    assert game.over
    assert game.players == ("careful", "Raw", "Dee")


@pytest.mark.parametrize(("player", "message"), [("Ada", "not 'Ada'"), (dict, r"class dict\(ma.Bot\)")])
def test_what_is_no_bot_is_refused(player, message):
    with pytest.raises(TypeError, match=message):
        as_bot(player)


def test_the_same_seed_gives_the_same_game_however_often_the_bots_have_played():
    bots = [ma.bots.Random()] * 3
    assert ma.play_game(bots, seed=1).events == ma.play_game(bots, seed=1).events


def test_a_seats_seed_depends_on_the_deck_the_seat_and_the_bots_own_seed():
    decks = [ma.Game(4, seed=seed)._deck for seed in (1, 2)]
    seeds = {
        seat_seed(ma.Bot(seed=own), deck, seat) for own in (None, 0) for deck in decks for seat in (0, 1)
    }
    assert len(seeds) == 8


def test_each_seat_gets_its_own_copy():
    bot = ma.Bot()
    bot.notes = []
    seated(bot, ma.Game(4, seed=1)._deck, 0).notes.append("mine")
    assert bot.notes == []


def test_a_bot_that_holds_something_uncopyable_still_has_its_own_notes():
    bot = ma.Bot()
    bot.lock, bot.notes = threading.Lock(), []
    twin = seated(bot, ma.Game(4, seed=1)._deck, 0)
    twin.notes.append("mine")
    assert (bot.notes, twin.lock) == ([], bot.lock)


def test_a_function_still_sees_its_own_variables():
    seen = []
    ma.play_game([lambda view: seen.append(view) or 0, Raw, Raw], seed=1)
    assert {view.seat for view in seen} == {0}


def test_a_bots_exception_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        ma.play_game([lambda view: 1 / 0, Raw, Raw], seed=1)


def test_act_must_return_a_move():
    class Numeric(ma.Bot):
        def act(self, view):
            return 12_000

    with pytest.raises(BadAnswer, match=r"Numeric\.act returned 12000"):
        ma.play_game([Numeric] * 3, seed=1)


@pytest.mark.parametrize(("seats", "rules"), EVERY_OPTION[:5], ids=repr)
def test_the_harmless_move_is_always_legal(seats, rules):
    game = ma.play_game([ma.bots.Random] * seats, rules=rules, seed=2)
    assert all(harmless_move(view) in view.legal_moves for view in views_of(game))


def test_a_game_without_an_expert_loads_no_numpy():
    script = (
        "import sys, modernart_widget as ma; from modernart_widget.bots.levels import BUILT_IN, key_of;"
        "bots = [ma.bots.Dealer(), BUILT_IN['easy/bold'](), BUILT_IN['normal/loyal']()];"
        "bots.append(BUILT_IN['tricky/hasty']());"
        "ma.play_game(bots); list(map(key_of, bots)); print('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "False\n"
