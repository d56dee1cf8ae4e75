import gc
import weakref

import ipywidgets
import pytest
import traitlets

import modernart_widget as ma
from modernart_widget.bots import Dealer
from tests.widget.driver import holding, upto


def test_the_usual_table_is_you_and_four_bots_of_different_styles(show):
    screen = show().snapshot
    assert [person["seat"] for person in screen["people"]] == [0]
    assert len({bot["key"] for bot in screen["bots"][1:]}) == 4


def test_a_player_is_a_name_a_bot_a_class_or_a_function():
    def careful(view):
        return 0

    assert ma.ModernArt(["Ada", "Ada", Dealer(), Dealer, careful]).game.players == (
        "Ada", "Ada 2", "Dealer", "Dealer 2", "careful",
    )  # fmt: skip


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"players": "Ada"}, "must be a list"),
        ({"players": ["Ada", "Ben"]}, "3 to 5 players, not 2"),
        ({"players": ["Ada", "Ben", 7]}, "A bot is a Bot"),
        ({"rules": "clasic"}, "Did you mean 'classic'"),
        ({"paec": 1}, "Did you mean 'pace'"),
        ({"pace": -1}, "pace must be a number of seconds"),
        ({"pace": float("nan")}, "pace must be a number of seconds"),
        ({"countdown": 0}, "None to turn it off"),
        ({"language": "fr"}, "Choose from 'de', 'en'"),
        ({"game": ma.Game(3), "seed": 1}, "cannot go with"),
        ({"game": ma.Game(3), "rules": "blitz"}, "cannot go with"),
        ({"game": "game.json"}, "ma.Game.load"),
        ({"game": ma.Game(4), "players": ["A", "B", "C"]}, "4 seats, but there are 3"),
    ],
)
def test_a_bad_argument_names_the_cause(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        ma.ModernArt(**arguments)


def test_a_game_keeps_its_names_unless_it_had_none():
    players = ["Zoe", Dealer, Dealer]
    assert ma.ModernArt(players, game=holding()).game.players == ("Ada", "Ben", "Cleo")
    assert ma.ModernArt(players, game=ma.Game(3)).game.players == ("Zoe", "Dealer", "Dealer 2")


def test_play_returns_when_a_person_is_next_whatever_the_pace_and_past_settlements(show):
    page = show(seed=1, pace=60, in_sight=False)
    table, me = page.widget, Dealer()
    while not table.game.over:
        table.play(me.act(table.view))
        assert page.snapshot["settlement"] is None
    assert table.move_count == len(table.game.to_dict()["moves"])


def test_play_at_a_shared_screen_is_for_the_person_whose_move_it_is():
    table = ma.ModernArt(["Ada", "Ben", "Cleo"], game=holding("yoko-open-1"))
    table.play(ma.Offer("yoko-open-1"))
    table.play(ma.Bid(2_000))
    table.play(ma.Bid(3_000), seat="Ada")
    assert table.game.to_dict()["moves"][1:] == [[1, "bid", 2_000], [0, "bid", 3_000]]


def test_an_illegal_move_from_a_cell_raises_there(show):
    with pytest.raises(ma.IllegalMove, match="You cannot pass"):
        show().widget.play(ma.Pass())


def test_a_move_or_an_undo_on_the_game_shows_at_once(show):
    page = show(["Ada", Dealer, Dealer], game=holding("yoko-open-1"))
    page.game.play(0, ma.Offer("yoko-open-1"))
    assert page.board["lot"]["cards"] == ["yoko-open-1"]
    page.game.undo()
    assert (page.board["lot"], page.widget.paused) == (None, True)


def test_traits_can_be_observed_and_linked(show):
    page = show(seed=1)
    counter, pause, views = ipywidgets.IntText(), ipywidgets.Checkbox(), []
    traitlets.link((page.widget, "move_count"), (counter, "value"))
    traitlets.link((page.widget, "paused"), (pause, "value"))
    page.widget.observe(lambda change: views.append(change["new"]), "view")
    page.take_turn()
    assert (counter.value, views) == (1, [page.game.view(0)])
    pause.value = True
    assert page.snapshot["options"]["paused"]
    assert not {"view", "move_count", "fault"} & set(page.widget.keys)


def test_an_observer_can_play_a_whole_game():
    table, me = ma.ModernArt(seed=1), Dealer()
    table.observe(lambda change: table.view.decision and table.play(me.act(table.view)), "view")
    table.play(me.act(table.view))
    assert (table.game.over, table._client.error) == (True, None)


def test_a_seat_goes_to_a_bot_and_comes_back(show):
    page = show(["Ada", upto(0), upto(0)], seed=1)
    page.widget.seat_bot("Ada", Dealer)
    page.clock.step()
    assert (page.widget.move_count, page.board["hand"]) == (1, [])
    page.widget.take_seat(2)
    assert page.widget.view == page.game.view(2)
    with pytest.raises(ValueError, match="Did you mean 'Ada'"):
        page.widget.take_seat("ada")


@pytest.mark.slow
def test_fifty_games_leave_no_timer_and_keep_no_old_game(show):
    page = show(["Ada", Dealer, Dealer], rules=ma.Rules(rounds=1), pace=0)
    games = []
    for _ in range(50):
        page.play_out()
        games.append(weakref.ref(page.game))
        page.send("again", sameDeal=False, epoch=page.snapshot["epoch"])
    gc.collect()
    assert (page.clock.timers, [game for game in games if game()]) == (0, [])


def test_a_closed_table_lets_go_of_its_game_and_is_freed():
    game = holding("yoko-open-1")
    table = ma.ModernArt(["Ada", Dealer, Dealer], game=game)
    table.close()
    game.play(0, ma.Offer("yoko-open-1"))
    assert len(game.to_dict()["moves"]) == 1
    freed = weakref.ref(table)
    del table
    gc.collect()
    assert freed() is None
