"""An opened or resumed game comes back as it was, and waits."""

import json
from pathlib import Path

import pytest

import modernart_widget as ma
from modernart_widget.bots import Dealer
from tests.widget.driver import holding, upto

FILE = Path("game.json")


def bidding(show, **options):
    players = ["Ada", upto(20_000), upto(0)]
    return show(players, game=holding("yoko-open-1"), autosave=FILE, **options)


def ordered(show, limit=30_000, **options):
    """The table has made one bid for Ada, and has stood still since."""
    page = bidding(show, **options)
    page.move("offer", card="yoko-open-1")
    page.say(0, "order", limit=limit)
    while page.widget.move_count < 5:
        page.clock.step()
    return page


def edit(change):
    data = json.loads(FILE.read_text())
    change(data)
    FILE.write_text(json.dumps(data))


def opened(show, name, **options):
    page = show(**options)
    assert page.send("open", name=name, epoch=page.snapshot["epoch"]) is None
    return page


@pytest.mark.parametrize("way", ["autosave", "menu", "cell"])
def test_orders_pace_countdown_switches_and_guide_come_back_and_nothing_moves(show, way):
    page = ordered(show)
    page.send("pace", seconds=0.35)
    page.send("countdown")
    page.send("switch", name="counting", on=True)
    page.send("guide", on=True)
    page.send("explained", topic="aim")
    page.send("save", name="evening")
    page.widget.close()
    again = {
        "autosave": lambda: bidding(show),
        "menu": lambda: opened(show, "evening"),
        "cell": lambda: show(game=ma.Game.load("evening.json")),
    }[way]()
    again.clock.advance(1_000)
    assert again.snapshot["options"] == page.snapshot["options"] | {"paused": True}
    assert (again.widget.pace, again.widget.countdown, again.widget.guide) == (0.35, None, True)
    assert (again.widget.move_count, again.snapshot["people"][0]["limit"]) == (5, 30_000)
    assert (again.snapshot["explained"], again.snapshot["reopened"]) == (["aim"], True)
    again.send("switch", name="paused", on=False)
    again.clock.advance(1)
    assert (again.widget.move_count > 5, again.snapshot["reopened"]) == (True, False)


def test_who_was_out_stays_out(show):
    page = bidding(show)
    page.move("offer", card="yoko-open-1")
    page.say(0, "order", limit=0)
    assert bidding(show).snapshot["people"][0]["limit"] == 0


def test_an_undo_after_resuming_goes_past_the_bids_that_the_table_made(show):
    page = ordered(show)
    assert len([seat for seat, _ in page.game._moves() if seat == 0]) > 2
    again = bidding(show)
    again.widget.undo()
    assert again.widget.move_count == 1


def test_an_argument_that_was_changed_since_wins_and_the_others_do_not(show):
    page = ordered(show, pace=1, countdown=20)
    page.send("pace", seconds=0.35)
    page.send("countdown")
    again = bidding(show, pace=0, countdown=20).widget
    assert (again.pace, again.countdown, again.move_count) == (0, None, 5)


def test_the_language_comes_back_to_its_own_cell_but_not_to_another_table(show):
    ordered(show).send("language", language="de")
    assert (bidding(show).widget.language, opened(show, FILE.name).widget.language) == ("de", None)


def at_a_settlement(show):
    page = show(["Ada", Dealer, Dealer], seed=1, pace=0, autosave=FILE)
    while not page.snapshot["settlement"]:
        page.take_turn()
    return page


@pytest.mark.parametrize("has_state", [True, False])
def test_an_unread_settlement_shows_again_and_dismissing_it_goes_on(show, has_state):
    page = at_a_settlement(show)
    page.widget.close()
    if not has_state:
        edit(lambda data: data["table"].pop("state"))
    again = show(["Ada", Dealer, Dealer], seed=1, pace=0, autosave=FILE)
    assert (again.snapshot["settlement"], again.widget.paused) == (page.snapshot["settlement"], True)
    again.send("dismiss", round=1)
    assert (again.widget.paused, 0 in again.game.to_act) == (False, True)


def test_a_settlement_that_was_read_does_not_show_again(show):
    page = at_a_settlement(show)
    page.send("pace", seconds=1)
    page.send("dismiss", round=1)
    assert show(["Ada", Dealer, Dealer], seed=1, pace=0, autosave=FILE).snapshot["settlement"] is None


def test_a_finished_game_comes_back_finished_and_another_can_follow(show):
    call = {"rules": ma.Rules(rounds=1), "seed": 1, "pace": 0, "autosave": FILE}
    page = show(**call)
    page.play_out()
    again = show(**call)
    assert (again.game.balances, again.widget.paused, again.snapshot["settlement"]) == (
        page.game.balances,
        False,
        None,
    )
    again.send("again", epoch=again.snapshot["epoch"])
    assert (again.notices, ma.Game.load("game-1.json").over) == (
        {"notice.kept": {"file": "game-1.json"}},
        True,
    )
    assert show(**call).game._deck == again.game._deck != page.game._deck


def test_a_cell_that_plays_is_not_held_up_by_the_pause(show):
    page = bidding(show)
    page.move("offer", card="yoko-open-1")
    page.move("bid", amount=1_000)
    again = bidding(show).widget
    assert (again.paused, 0 in again.game.to_act) == (True, False)
    again.play(ma.Bid(25_000))
    assert (again.paused, again.game.balances[0]) == (False, 75_000)


def test_a_script_plays_on_past_an_unread_settlement(show):
    page = show([Dealer] * 3, seed=1, pace=0, autosave=FILE)
    assert (page.snapshot["settlement"]["round"], page.game.over) == (1, False)
    assert ma.ModernArt([Dealer] * 3, seed=1, pace=0, autosave=FILE).game.over


JUNK = [None, True, -1, 7, 1e300, float("nan"), "", "\ud800", [], [7] * 9, [500_000], [[]], {}, {"pace": []}]


@pytest.mark.slow
def test_whatever_is_typed_into_the_table_record_the_game_opens_and_plays_on(show):
    page = ordered(show)
    page.widget.close()
    content, moves = FILE.read_text(), page.game._moves()
    table = json.loads(content)["table"]
    fields = [(name,) for name in ("state", "arguments", "answered", "offered")] + [
        ("state", name) for name in table["state"]
    ]
    for (*inside, name), junk in ((field, junk) for field in fields for junk in JUNK):
        data = json.loads(content)
        (data["table"]["state"] if inside else data["table"])[name] = junk
        FILE.write_text(json.dumps(data))
        again = bidding(show)
        assert again.game._moves() == moves
        again.send("switch", name="paused", on=False)
        again.clock.advance(2)
        assert again.snapshot["fault"] is None
        again.widget.close()


def test_one_bad_field_costs_only_itself_and_edited_moves_cost_the_orders(show):
    ordered(show).send("countdown")
    edit(lambda data: data["table"]["state"].update(pace="fast"))
    again = bidding(show)
    assert (again.widget.pace, again.widget.countdown, again.snapshot["people"][0]["limit"]) == (
        0.8,
        None,
        30_000,
    )
    edit(lambda data: data["moves"].pop())
    again = bidding(show)
    assert (again.widget.countdown, again.snapshot["people"][0]["limit"]) == (None, None)


def test_a_restored_limit_is_in_neither_the_game_nor_what_a_shared_screen_or_a_notebook_keeps(show):
    def shared():
        return show(["Ada", "Ben", "Cleo"], game=holding("yoko-open-1"), autosave=FILE)

    page = shared()
    page.game.play(0, ma.Offer("yoko-open-1"))
    page.say(1, "curtain", action="peek")
    page.lift()
    page.say(1, "order", limit=37_000)
    again = shared()
    assert again.widget._live.orders.limits == {1: 37_000}
    kept = [again.snapshots, again.widget._fallback(), again.game.to_dict()]
    assert "37000" not in json.dumps(kept).replace(",", "")


def test_with_a_star_each_call_has_its_own_file_and_finds_it_again(show):
    page = show(seed=1, pace=0, autosave="play-*.json")
    page.take_turn()
    edited = show(seed=1, rules="classic", autosave="play-*.json")
    assert (edited.widget.move_count, len(list(Path().glob("play-??????.json")))) == (0, 2)
    assert show(seed=1, autosave="play-*.json").game._moves() == page.game._moves() != []


def test_with_a_star_a_damaged_file_is_moved_aside_and_named(show):
    show(seed=1, autosave="play-*.json").widget.close()
    (file,) = Path().iterdir()
    file.write_text(cut := file.read_text()[:200])
    page = show(seed=1, autosave="play-*.json")
    assert Path(page.notices["autosave.damaged"]["other"]).read_text() == cut
    assert ma.Game.load(file)._deck == page.game._deck


def test_a_replays_branch_resumes_and_leaves_the_given_game_alone(show):
    game = ma.play_game([Dealer] * 3, seed=1)
    record, call = game.to_dict(), {"kind": ma.Replay, "seat": 0, "autosave": "branch-*.json"}
    page = show(game, **call)
    assert list(Path().iterdir()) == []
    page.send("play-on")
    page.take_turn()
    again = show(game, **call)
    assert (again.game._moves(), again.snapshot["hasReplay"]) == (page.game._moves(), True)
    assert (again.snapshot["options"]["paused"], game.to_dict()) == (True, record)
