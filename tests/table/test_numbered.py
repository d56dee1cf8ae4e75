"""The numbered files beside an autosave: earlier games, and those in which play went on."""

import json
import os
from pathlib import Path

import pytest

import modernart_widget as ma
from modernart_widget.bots import Dealer

FILE, FIRST = Path("game.json"), Path("game-1.json")
CALL = {"players": ["Ada", Dealer, Dealer], "seed": 1, "pace": 0, "autosave": FILE}


def turns(page, count=3):
    for _ in range(count):
        assert page.take_turn()
    return page


def names():
    return sorted(path.name for path in Path().iterdir())


def forked(show):
    """Somebody has put an older copy back, and play went on in game-1.json."""
    page = turns(show(**CALL))
    older, stood = FILE.read_bytes(), page.widget.move_count
    turns(page)
    FILE.write_bytes(older)
    turns(page).widget.close()
    assert page.notices == {"autosave.changed": {"file": "game.json", "other": "game-1.json"}}
    return stood, page.game


@pytest.mark.parametrize("way", ["menu", "cell"])
def test_saving_onto_the_autosave_is_our_own_write(show, way):
    page = turns(show(**CALL))
    assert (page.send("save", name="game") if way == "menu" else page.game.save(FILE)) is None
    turns(page)
    assert (page.notices, names(), show(**CALL).game._moves()) == ({}, ["game.json"], page.game._moves())


def test_resuming_offers_the_later_file_until_it_is_taken(show):
    stood, later = forked(show)
    for _ in range(2):
        page = show(**CALL)
        assert (page.widget.move_count, page.widget.paused) == (stood, True)
        assert page.notices == {"autosave.later": {"file": FIRST.name, "move": later._move_count, "round": 1}}
    assert page.send("later", file=FIRST.name, take=True) is None
    assert page.send("later", file=FIRST.name, take=True) == "refused.stale"
    assert (page.game._moves(), page.widget.paused, page.notices) == (later._moves(), True, {})
    page.widget.undo()
    again = show(**CALL)
    assert (again.game._moves(), again.notices) == (page.game._moves(), {})


def test_an_offer_that_was_declined_comes_again_only_if_play_goes_on_there(show):
    one, other = turns(show(**CALL)), show(**CALL)
    turns(one, 2)
    other.widget.undo()
    turns(other, 6)
    one.widget.close()
    page = show(**CALL)
    page.send("later", file=FIRST.name, take=False)
    assert (page.notices, show(**CALL).notices) == ({}, {})
    turns(other, 1)
    assert list(show(**CALL).notices) == ["autosave.later"]


def test_a_script_is_warned_and_its_advice_works(show):
    stood, later = forked(show)
    with pytest.warns(
        UserWarning, match=rf"game-1\.json, up to move {later._move_count}.*autosave='game-1.json'"
    ):
        assert ma.ModernArt(**CALL).move_count == stood
    assert ma.ModernArt(**CALL | {"autosave": FIRST}).game._moves() == later._moves()


def test_if_the_file_holds_something_else_the_game_resumes_where_it_went_on(show):
    page = turns(show(**CALL))
    FILE.write_text("theirs")
    turns(page).widget.close()
    again = turns(show(**CALL), 1)
    assert again.notices == {"autosave.elsewhere": {"file": FILE.name, "other": FIRST.name}}
    assert (FILE.read_text(), ma.Game.load(FIRST)._moves()) == ("theirs", again.game._moves())
    assert again.widget.move_count > page.widget.move_count


def test_a_deleted_autosave_does_not_hide_the_later_file(show):
    forked(show)
    FILE.unlink()
    assert list(show(**CALL).notices) == ["autosave.later"]


def test_saving_over_the_cells_own_file_goes_back_to_it(show):
    page = turns(show(**CALL))
    ma.Game(3).save(FILE)
    turns(page)
    assert page.send("save", name="game") == "refused.file-exists"
    page.send("save", name="game", replace=True)
    page.widget.undo()
    again = show(**CALL)
    assert (page.notices, again.notices, again.game._moves()) == ({}, {}, page.game._moves())


def test_an_earlier_game_is_not_offered_even_if_it_goes_further_and_is_newer(show):
    page = turns(show(**CALL))
    page.send("again", sameDeal=True, epoch=page.snapshot["epoch"])
    page.send("leave", choice="keep")
    os.utime(FILE, (1, 1))
    assert (names(), show(**CALL).notices) == ([FIRST.name, FILE.name], {})


def as_released(path, game, cell, age):
    table = {"seats": [None, "Dealer", "Dealer"]} | ({"cell": cell} if cell else {})
    path.write_text(json.dumps(game.to_dict() | {"table": table}))
    os.utime(path, (1_000 - age, 1_000 - age))


@pytest.mark.parametrize(
    ("numbered", "main_by_the_cell", "age", "is_offered"),
    [
        pytest.param("further", False, -60, True, id="saved from the menu, and played on"),
        pytest.param("finished", False, -60, True, id="and played to the end"),
        pytest.param("further", True, 60, True, id="and resumed since at the older position"),
        pytest.param("another", True, -60, True, id="a new game in the numbered file"),
        pytest.param("another", True, 0, False, id="kept at a new game"),
        pytest.param("another", True, -1, False, id="kept, and the folder copied"),
        pytest.param("another", False, 60, False, id="kept, and the next saved from the menu"),
        pytest.param("finished", True, 0, False, id="kept at the same deal again"),
    ],
)
def test_the_unmarked_files_of_release_0_1_are_told_apart(show, numbered, main_by_the_cell, age, is_offered):
    page = show(**CALL)
    page.play_out()
    page.widget.close()
    cell, game = json.loads(FILE.read_text())["table"]["cell"], page.game
    as_released(FILE, game._after(31), main_by_the_cell and cell, 0)
    games = {"further": game._after(97), "finished": game, "another": ma.Game(game.players, seed=2)}
    as_released(FIRST, games[numbered], cell, age)
    for _ in range(2):
        page = show(**CALL)
        assert ("autosave.later" in page.notices) == is_offered
        page.widget.undo()
        page.widget.close()
