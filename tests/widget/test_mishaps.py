"""A table that is driven in an order, or with arguments, that nobody planned."""

import sys
from pathlib import Path

import ipywidgets
import pytest

import modernart_widget as ma
from modernart_widget.bots import Dealer
from tests.widget.driver import holding, upto


def offered(card, **options):
    game = holding("yoko-open-1", "yoko-sealed-1", **options)
    game.play(0, ma.Offer(card))
    return game


def test_an_earlier_table_of_the_same_game_does_not_move_for_a_person(show):
    first = show(["Ada", upto(9_000), upto(0)], game=holding("yoko-sealed-1"), pace=0)
    second = show(["Ada", "Ben", upto(0)], game=first.game, pace=0)
    second.widget.play(ma.Offer("yoko-sealed-1"))
    assert set(first.game.to_act) == {0, 1}
    assert [person["seat"] for person in first.snapshot["people"]] == [0, 1]
    first.widget.seat_bot(1, upto(0))
    assert [person["seat"] for person in second.snapshot["people"]] == [0]


def test_a_second_table_keeps_the_bots_and_takes_no_move_for_an_undo(show):
    first = show(["Ada", upto(9_000), upto(0)], game=holding("yoko-sealed-1"), pace=0)
    projector = show(game=first.game, open_hands=True)
    first.game.play(0, ma.Offer("yoko-sealed-1"))
    assert (projector.widget.paused, projector.snapshot["notices"]) == (False, [])
    projector.move("pass")
    assert first.game.balances[0] == 109_000


def test_a_change_of_one_seat_leaves_the_other_peoples_orders(show):
    page = show(["Ada", upto(20_000), upto(0)], game=offered("yoko-open-1"))
    page.say(0, "order", limit=30_000)
    page.widget.seat_bot(2, Dealer)
    assert page.snapshot["people"][0]["limit"] == 30_000


def test_the_hammer_does_not_pass_for_somebody_who_has_ordered_a_higher_bid(show):
    page = show(["Ada", "Ben", "Cleo"], game=offered("yoko-open-1"))
    page.say(1, "curtain", action="peek")
    page.lift()
    page.say(1, "order", limit=30_000)
    page.say(2, "hammer", amount=10_000)
    page.clock.advance(2)
    assert (page.widget.view.high_bidder, page.widget.view.high_bid) == (1, 11_000)


def test_a_bot_that_is_seated_after_an_undo_makes_that_move():
    table = ma.ModernArt(["Ada", Dealer, Dealer], seed=1)
    table.play(table.view.legal_moves[0])
    table.undo()
    table.seat_bot(0, Dealer)
    assert table.game.over


def test_a_closed_table_says_so_and_plays_nothing():
    table = ma.ModernArt(seed=1)
    table.close()
    with pytest.raises(RuntimeError, match="closed"):
        table.play(table.view.legal_moves[0])
    assert table.game.to_dict()["moves"] == []


def test_a_bot_that_calls_the_table_is_told_to_return_its_move(show):
    class Meddles(ma.Bot):
        def act(self, view):
            page.widget.play(ma.Pass(), seat=view.seat)

    page = show(["Ada", Meddles, upto(0)], game=holding("yoko-sealed-1"), pace=0, move_timeout=60)
    page.move("offer", card="yoko-sealed-1")
    assert "It returns its answer" in page.widget.fault


class Tuned(ma.Bot):
    def __init__(self, limit=1_000):
        super().__init__()
        self.limit, self.extra = limit, "1000"

    def choose_limit(self, view):
        return self.limit + self.extra


def test_putting_a_bot_back_keeps_its_arguments_and_takes_its_mended_init(show, monkeypatch):
    class Mended(Tuned):
        def __init__(self, limit=1_000):
            self.limit, self.extra = limit, 1_000

    page = show(["Ada", Tuned(limit=20_000), upto(0)], game=offered("yoko-sealed-1"), pace=0)
    page.widget._live.seating.occupants[1].name = "Mine"
    monkeypatch.setattr(sys.modules[__name__], "Tuned", Mended)
    page.send("fault", action="retry")
    page.move("pass")
    assert (page.game.balances[0], page.snapshot["bots"][1]["name"]) == (121_000, "Mine")


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        ({"players": {"A": Dealer, "B": Dealer, "C": Dealer}}, "not a dict"),
        ({"players": ma.Game(3)}, "game=game"),
        ({"autosave": True}, "name of a file"),
    ],
)
def test_a_likely_slip_in_the_arguments_is_named(arguments, hint):
    with pytest.raises(TypeError, match=hint):
        ma.ModernArt(**arguments)


def test_a_script_is_warned_of_a_faulty_bot():
    table = ma.ModernArt(["Ada", lambda view: 1 / 0, Dealer], game=holding("yoko-sealed-1"))
    with pytest.warns(UserWarning, match="ZeroDivisionError") as caught:
        table.play(ma.Offer("yoko-sealed-1"))
    assert caught[0].filename == __file__


def test_a_script_is_warned_of_a_failing_observer():
    table = ma.ModernArt(seed=1)
    table.observe(lambda change: 1 / 0, "move_count")
    with pytest.warns(UserWarning, match="ZeroDivisionError"):
        table.play(table.view.legal_moves[0])


def test_a_script_is_warned_once_of_a_failing_autosave(tmp_path, recwarn):
    (tmp_path / "file").touch()
    table = ma.ModernArt(seed=1, autosave=tmp_path / "file" / "game.json")
    table.play(table.view.legal_moves[0])
    assert [w.filename for w in recwarn if "could not be saved" in str(w.message)] == [__file__]


def test_another_position_of_the_same_deal_is_not_taken_for_the_autosaved_one(show):
    show(game=offered("yoko-open-1"), autosave="game.json").widget.close()
    before = Path("game.json").read_bytes()
    with pytest.raises(ma.RecordError, match="other moves"):
        show(game=offered("yoko-sealed-1"), autosave="game.json")
    assert Path("game.json").read_bytes() == before


@pytest.mark.parametrize("further", [0, 1])
def test_a_given_game_stays_the_live_one_unless_its_autosave_is_further_on(show, further):
    game = offered("yoko-sealed-1")
    show(game=game, autosave="game.json").widget.close()
    if further:
        game.play(0, ma.Bid(5_000))
    assert show(game=game, autosave="game.json").game is game
    assert ma.Game.load("game.json").view(0) == game.view(0)


def test_a_handed_out_position_resumes_from_its_autosave(show):
    show(game=offered("yoko-sealed-1"), autosave="game.json", pace=0).widget.play(ma.Bid(5_000))
    assert show(game=offered("yoko-sealed-1"), autosave="game.json").widget.move_count >= 4


def test_the_order_of_game_play_is_corrected_at_the_table():
    with pytest.raises(TypeError, match=r"table.play\(ma.Pass\(\), seat=0\)"):
        ma.ModernArt(seed=1).play(0, ma.Pass())


def test_a_replay_takes_a_seat_by_name_as_the_table_does():
    replay = ma.Replay(offered("yoko-open-1"), seat="Ben")
    assert (replay.seat, replay.view.seat) == (1, 1)
    replay.seat = "Cleo"
    assert (replay.seat, replay.view.seat) == (2, 2)
    with pytest.raises(ValueError, match="Did you mean 'Ada'"):
        replay.seat = "ada"


def test_a_bot_may_hold_a_widget_to_show_what_it_thinks(show):
    class Shows(ma.Bot):
        def __init__(self, label):
            self.label = label

        def choose_limit(self, view):
            self.label.value = view.artist.label
            return 0

    label = ipywidgets.Label()
    show(["Ada", Shows(label), upto(0)], game=offered("yoko-sealed-1"), pace=0)
    assert label.value == "Yoko"
