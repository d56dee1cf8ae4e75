"""No game takes the place of another without the manager's knowing."""

import json
from pathlib import Path

import pytest

import modernart_widget as ma
from modernart_widget.bots import Dealer

RULES = {"edition": "blitz", "rounds": 1, "money": 100_000}
WAYS = {
    "new-game": {"seats": [{"name": name} for name in "XYZ"], "rules": RULES},
    "open": {"name": "other"},
    "again": {},
}


def leave(page, way="again"):
    ma.Game(3).save("other.json")
    assert page.send(way, epoch=page.snapshot["epoch"], **WAYS[way]) is None


def begun(show, **options):
    page = show(["Ada", Dealer, Dealer], seed=1, **options)
    page.take_turn()
    return page


def games():
    return sorted(path.name for path in Path().iterdir() if path.name != "other.json")


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(("autosave", "kept"), [(None, "modern-art.json"), ("game.json", "game-1.json")])
def test_a_game_in_progress_is_asked_about_and_can_be_kept(show, way, autosave, kept):
    page = begun(show, autosave=autosave)
    game = page.game
    leave(page, way)
    assert (page.snapshot["leaving"]["file"], page.game, page.clock.timers) == (kept, game, 0)
    page.send("leave", choice="stay")
    assert (page.snapshot["leaving"], page.game, page.clock.timers) == (None, game, 1)
    leave(page, way)
    page.send("leave", choice="keep")
    assert (page.notices["notice.kept"], ma.Game.load(kept)._moves()) == ({"file": kept}, game._moves())
    assert (page.widget.move_count, page.send("leave", choice="keep")) == (0, "refused.stale")


def test_a_discarded_game_leaves_no_file(show):
    page = begun(show, autosave="game.json")
    leave(page)
    page.send("leave", choice="discard")
    assert (games(), ma.Game.load("game.json")._deck) == (["game.json"], page.game._deck)


def test_nothing_is_asked_about_a_game_that_is_unplayed_or_just_saved_elsewhere(show):
    page = show(autosave="game.json")
    leave(page)
    page.take_turn()
    page.send("save", name="evening")
    leave(page)
    assert (page.snapshot["leaving"], page.widget.move_count) == (None, 0)
    assert games() == ["evening.json", "game.json"]


@pytest.mark.parametrize("intent", ["save", "open"])
def test_the_autosave_itself_does_not_count_as_elsewhere(show, intent):
    page = begun(show, autosave="game.json")
    page.send(intent, name="game", epoch=page.snapshot["epoch"])
    leave(page)
    assert page.snapshot["leaving"]["moves"] == 1


def test_a_handed_out_deal_in_the_autosave_is_kept_even_unplayed(show):
    handed = ma.Game(["Ada", "Dealer", "Dealer 2"], seed=5)
    handed.save("game.json")
    leave(show(["Ada", Dealer, Dealer], autosave="game.json"))
    assert ma.Game.load("game-1.json")._deck == handed._deck


def test_a_game_that_cannot_be_kept_stays_on_the_table(show):
    page = begun(show, autosave="missing/game.json")
    game = page.game
    leave(page)
    page.send("leave", choice="keep")
    assert (page.game, page.snapshot["leaving"]["trouble"]["cause"]["key"]) == (game, "cause.missing")


@pytest.mark.parametrize("finished", [False, True])
def test_playing_on_asks_about_an_earlier_branch(show, finished):
    page = show(ma.play_game([Dealer] * 3, rules=ma.Rules(rounds=1), seed=1), kind=ma.Replay, seat=0)
    for _ in range(2):  # a branch in which nothing was decided just goes
        page.send("play-on")
        assert page.snapshot["kind"] == "table"
        page.send("show", replay=True)
    page.send("show", replay=False)
    page.play_out() if finished else page.take_turn()
    branch = page.game
    page.send("show", replay=True)
    page.send("play-on")
    assert (page.snapshot["kind"], page.snapshot["leaving"]["over"]) == ("replay", finished)
    page.send("leave", choice="keep")
    assert (page.game._moves(), ma.Game.load("modern-art.json")._moves()) == ([], branch._moves())


def test_playing_on_names_the_file_of_the_finished_game(show):
    page = show(seed=1, pace=0, rules=ma.Rules(rounds=1), autosave="game.json")
    page.play_out()
    page.send("look-back", at=5, seat=0)
    page.send("play-on")
    assert (page.notices, ma.Game.load("game-1.json").over) == (
        {"notice.kept": {"file": "game-1.json"}},
        True,
    )
    assert page.snapshot["hasReplay"]


def test_open_lists_games_and_damaged_games_and_nothing_else(show):
    page = begun(show)
    page.send("save", name="evening")
    text = Path("evening.json").read_text()
    finished = ma.play_game([Dealer] * 3, seed=1).to_dict()
    Path("wide.json").write_text(json.dumps(finished, sort_keys=True), encoding="utf-16")
    Path("cut.json").write_text(text[:60])
    Path("misspelt.json").write_text(text.replace("modernart-game", "modern-art"))
    for name, other in {
        "data": [1] * 3_000_000,
        "package": {"name": "modernart-game"},
        "cards": {"deck": [1]},
    }.items():
        Path(f"{name}.json").write_text(json.dumps(other))
    page.send("files")
    listed = {game.pop("file"): game for game in page.replies[-1]["data"]["games"]}
    assert {file: game["damage"] and game["damage"]["key"] for file, game in listed.items()} == {
        "evening.json": None,
        "wide.json": None,
        "cut.json": "cause.cut-off",
        "misspelt.json": "cause.not-a-game",
    }
    evening = listed["evening.json"]
    assert (evening["players"], evening["round"], evening["moves"]) == (["Ada", "Dealer", "Dealer 2"], 1, 1)
    assert (evening["modified"], listed["wide.json"]["over"]) == (Path("evening.json").stat().st_mtime, True)
