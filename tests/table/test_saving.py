import json
from pathlib import Path

import pytest

import modernart_widget as ma
from modernart_widget.bots import Cautious, Dealer
from tests.widget.driver import upto

PLAYERS = ["Ada", Dealer, Cautious]
FILE = Path("game.json")


def played(show, players=PLAYERS, **options):
    page = show(players, autosave=FILE, pace=0, **options)
    for _ in range(5):
        page.take_turn()
    return page


def moves(game):
    return game.to_dict()["moves"]


def test_the_same_cell_carries_on_where_the_game_stood(show):
    before = played(show).game
    assert moves(ma.Game.load(FILE)) == moves(before)
    assert show(PLAYERS, autosave=FILE).widget.view == before.view(0)
    assert list(Path().iterdir()) == [FILE]


def test_a_file_that_was_saved_by_hand_resumes_when_names_rules_and_seed_match(show):
    game = ma.Game(["Ada", "Dealer", "Cautious"], seed=4)
    game.play(0, game.legal_moves(0)[0])
    game.save(FILE)
    assert show(PLAYERS, seed=4, autosave=FILE).widget.view == game.view(0)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"players": ["Zoe", Dealer, Cautious]}, "players"),
        ({"rules": "classic"}, "classic"),
        ({"seed": 2}, "deal"),
    ],
)
def test_another_game_in_the_file_raises_and_is_left_alone(show, change, cause):
    played(show, seed=1)
    content = FILE.read_bytes()
    with pytest.raises(ma.RecordError, match=rf"game\.json holds another game: .*{cause}"):
        ma.ModernArt(**{"players": PLAYERS, "seed": 1, "autosave": FILE, **change})
    assert FILE.read_bytes() == content


def test_a_foreign_file_raises_and_is_left_alone(show):
    FILE.write_text('{"thesis": true}')
    with pytest.raises(ma.RecordError, match="not a saved game"):
        ma.ModernArt(autosave=FILE)
    assert FILE.read_text() == '{"thesis": true}'


def test_the_same_cell_resumes_after_the_menu_changed_the_game(show):
    players = ["Ada", upto(5_000), Dealer]
    page = show(players, seed=1, autosave=FILE, pace=0)
    page.send("again", classic=True, sameDeal=True, epoch=page.snapshot["epoch"])
    page.send("seat", seat=2, player="easy/bold")
    page.take_turn()
    again = show(players, seed=1, autosave=FILE)
    assert again.widget.view == page.widget.view
    assert (again.snapshot["bots"], again.snapshot["notices"]) == (page.snapshot["bots"], [])


def test_a_new_game_keeps_the_old_file_under_a_numbered_name(show):
    page = played(show)
    old = moves(page.game)
    for _ in range(2):
        page.send("again", sameDeal=False, epoch=page.snapshot["epoch"])
        page.send("leave", choice="keep")
        page.take_turn()
    assert moves(ma.Game.load("game-1.json")) == old
    assert sorted(path.name for path in Path().iterdir()) == ["game-1.json", "game-2.json", "game.json"]


def test_a_file_that_somebody_else_changed_is_kept_and_so_is_our_game(show):
    page = played(show)
    FILE.write_text("theirs")
    page.take_turn()
    assert page.notices == {"autosave.changed": {"file": "game.json", "other": "game-1.json"}}
    assert (FILE.read_text(), moves(ma.Game.load("game-1.json"))) == ("theirs", moves(page.game))


def test_a_failed_write_is_reported_and_tried_again(show):
    page = show(PLAYERS, autosave="missing/game.json", pace=0)
    page.take_turn()
    assert (list(page.notices), page.widget.move_count > 0) == (["autosave.failed"], True)
    Path("missing").mkdir()
    page.take_turn()
    assert (page.notices, moves(ma.Game.load("missing/game.json"))) == ({}, moves(page.game))


def test_an_opened_game_gets_its_built_in_bots_back_and_a_stand_in_for_code(show):
    page = show([upto(5_000), "Ben", Cautious, ma.bots.Expert], pace=0)
    page.take_turn()
    page.send("save", name="evening")
    other = show()
    other.send("files")
    assert [game["file"] for game in other.replies[-1]["data"]["games"]] == ["evening.json"]
    other.send("open", name="evening.json", epoch=other.snapshot["epoch"])
    assert other.widget.view == page.widget.view
    assert [bot and bot["key"] for bot in other.snapshot["bots"]][1:] == [None, "Cautious", "Expert"]
    assert other.notices == {"notice.stand-in": {"names": "Upto5", "count": 1, "seat": 0, "table": "table"}}


@pytest.mark.parametrize("table", [{"seats": "x"}, {"seats": [[], {}, 3]}, {"seats": [None]}, {"cell": []}])
def test_a_mangled_table_object_still_opens(show, table):
    FILE.write_text(json.dumps({**ma.Game(3).to_dict(), "table": table}))
    assert show(game=ma.Game.load(FILE)).board["round"] == 1


def test_the_save_button_replaces_only_a_saved_game_and_only_when_asked(show):
    page = show()
    Path("data.json").write_text("[1]")
    assert page.send("save", name="data", replace=True) == "refused.file-foreign"
    assert page.send("save", name="game") is None
    assert page.send("save", name="game") == "refused.file-exists"
    assert page.send("save", name="game", replace=True) is None
    assert Path("data.json").read_text() == "[1]"


@pytest.mark.parametrize("name", ["", " ", "../up", "a/b", "a\\b", ".hidden", "C:x", "a\0", "x" * 200])
def test_the_buttons_reach_only_the_kernels_folder(show, name):
    page = show()
    assert page.send("save", name=name) == "refused.file-name"
    assert page.send("open", name=name, epoch=page.snapshot["epoch"]) == "refused.file-name"


def test_a_bad_file_names_its_cause_and_the_game_goes_on(show):
    page = show()
    game = page.game
    FILE.write_text('{"format": "modernart-game", "vers')
    assert page.send("open", name="game.json", epoch=page.snapshot["epoch"]) == "refused.open"
    assert page.replies[-1]["refused"]["cause"] == {"key": "cause.cut-off", "facts": {"line": 1}}
    assert page.game is game
