import json

import pytest

import modernart_widget as ma
from modernart_widget.bots import Dealer

GAME = ma.play_game([Dealer] * 4, rules="classic", seed=3)
LENGTH = len(GAME.to_dict()["moves"])


def test_a_replay_starts_as_a_spectator_and_shows_secrets_when_asked(show):
    page = show(GAME, kind=ma.Replay)
    assert (page.board["hand"], page.board["seats"][0]["hand"]) == ([], None)
    page.send("eyes", seat=2)
    assert (page.widget.seat, len(page.board["hand"])) == (2, 9)
    page.widget.open_hands = True
    assert len(page.board["seats"][0]["hand"]) == 9


def test_the_position_is_set_from_either_side(show):
    page = show(GAME, kind=ma.Replay, move_count=7)
    assert page.snapshot["at"] == 7
    page.widget.move_count = LENGTH
    assert page.board["final"][0]["money"] == max(GAME.balances)
    page.send("go", at=20)
    assert page.widget.move_count == len(page.widget.game.to_dict()["moves"]) == 20
    with pytest.raises(ValueError, match=f"move_count must be a whole number from 0 to {LENGTH},"):
        page.widget.move_count = LENGTH + 1


def test_each_jump_lands_on_its_sale(show):
    page = show(GAME, kind=ma.Replay)
    assert len(page.snapshot["sales"]) == len(GAME.sales())
    for sale in page.snapshot["sales"]:
        page.send("go", at=sale["at"])
        assert page.board["sale"]["cards"] == sale["cards"]


def test_play_runs_to_the_end_but_only_in_sight(show):
    page = show(GAME, kind=ma.Replay)
    page.send("run", running=True)
    page.send("sight", visible=False)
    assert page.clock.timers == 0
    page.send("sight", visible=True)
    page.clock.advance(10_000)
    assert (page.widget.move_count, page.snapshot["running"], page.clock.timers) == (LENGTH, False, 0)


def test_playing_on_seats_you_where_you_looked_and_leaves_the_game_alone(show):
    record = GAME.to_dict()
    page = show(GAME, kind=ma.Replay, move_count=40, seat=2)
    page.send("play-on")
    assert [person["seat"] for person in page.snapshot["people"]] == [2]
    page.play_out()
    assert page.game.to_dict()["moves"][:40] == record["moves"][:40]
    assert GAME.to_dict() == record
    page.send("show", replay=True)
    assert page.snapshot["at"] == 40


def test_a_misstep_of_the_review_opens_in_the_replay(show):
    page = show(seed=1, pace=0, rules=ma.Rules(rounds=1))
    assert page.send("review", seat=0) == page.send("look-back", at=0) == "refused.stale"
    page.play_out()
    page.send("review", seat=0)
    worst = page.replies[-1]["data"]["missteps"][0]
    page.send("look-back", at=worst["at"], seat=0, misstep=True)
    assert (page.snapshot["kind"], page.board["seat"], 0 in page.board["toAct"]) == ("replay", 0, True)
    page.send("go", at=worst["at"] + 1)
    assert page.snapshot["misstep"] == json.loads(json.dumps(worst))
    page.send("show", replay=False)
    assert page.board["final"]
    page.send("look-back", at=worst["at"], seat=0)
    assert page.snapshot["misstep"] is None


def test_a_replay_opens_a_saved_game_and_refuses_anything_else(show):
    GAME.save("game.json")
    assert show("game.json", kind=ma.Replay).snapshot["length"] == LENGTH
    with pytest.raises(TypeError, match=r"such as table\.game"):
        ma.Replay(ma.ModernArt())
