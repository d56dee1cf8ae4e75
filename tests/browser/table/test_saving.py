"""No game is lost: saving, resuming, leaving a game for another, and users' own bots."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

import modernart_widget as ma
from tests.browser.checks import layout_problems, photograph, violations
from tests.browser.player import IMPORT, Player, open_table, replace_table, value

QUICK = "ma.ModernArt(['Ada', Dealer, Dealer], seed=1, pace=0, countdown=None, autosave='game.json'{})"
NOTICE = "[data-banner=notice]"


def turns(player, count):
    for _ in range(count):
        player.take_turn()
    player.wait_for_turn()


def restart(notebook, code):
    """Nothing of the table is left but its files."""
    notebook.py("table.close()")
    return replace_table(notebook, code)


def from_the_menu(player, name):
    player.click("menu")
    player.click(name)


def save(player, name):
    from_the_menu(player, "save")
    player("input[name=file]").fill(name)
    player.keys("Enter")
    expect(player(".saved")).to_contain_text(f"{name}.json")
    player.click("confirm")


def inspect(player, name):
    photograph(player.host, name)
    assert violations(player.page) + layout_problems(player.host) == []


def test_a_save_onto_the_autosave_blames_nobody_and_the_last_move_resumes(plain):
    notebook, player = open_table(plain, QUICK.format(""))
    turns(player, 2)
    save(player, "game")
    turns(player, 2)
    moves = value(notebook, "table.move_count")
    expect(player(NOTICE)).to_have_count(0)
    player = restart(notebook, QUICK.format(""))
    expect(player(f"{NOTICE} p")).to_have_text("The game is back where it stood, and paused.")
    assert (value(notebook, "table.move_count"), [path.name for path in Path().iterdir()]) == (
        moves,
        ["game.json"],
    )
    inspect(player, "resumed")
    player.take_turn()
    expect(player(NOTICE)).to_have_count(0)


def test_resuming_offers_the_numbered_file_in_which_play_went_on(plain):
    notebook, player = open_table(plain, QUICK.format(""))
    turns(player, 1)
    older, stood = Path("game.json").read_bytes(), value(notebook, "table.move_count")
    turns(player, 1)
    Path("game.json").write_bytes(older)
    turns(player, 2)
    expect(player(NOTICE)).to_contain_text("This game is now saved as game-1.json.")
    moves = value(notebook, "table.move_count")
    player = restart(notebook, QUICK.format(""))
    expect(player(NOTICE)).to_contain_text(f"Play went on in game-1.json, up to move {moves} in round 1.")
    assert value(notebook, "table.move_count") == stood < moves
    inspect(player, "later")
    player.click("take-later")
    expect(player(f"{NOTICE} p")).to_have_text("The game is back where it stood, and paused.")
    assert value(notebook, "table.move_count") == moves


@pytest.mark.parametrize("way", ["resumed", "opened"])
def test_a_game_comes_back_paused_with_its_order_its_pace_and_no_countdown(plain, way):
    code = "ma.ModernArt(['Ada', upto(9_000), upto(0)], game=holding('yoko-open-1'), autosave='game.json')"
    notebook, player = open_table(plain, code)
    notebook.py("table.paused = True; table.pace = 0.35")
    player.click("menu")
    player("select[name=countdown]").select_option("")
    player.click("close")
    player.play_card("yoko-open-1")
    player.type_amount("30")
    player.keys("m")
    expect(player(".status")).not_to_contain_text("Your move")
    save(player, "evening")
    moves = value(notebook, "table.move_count")
    player = restart(notebook, code if way == "resumed" else "ma.ModernArt()")
    if way == "opened":
        from_the_menu(player, "open")
        player.press(player.host.get_by_role("button", name="evening.json"))
    expect(player(".status")).to_contain_text("Paused")
    notebook.py("table._clock.advance(600)")
    stands = "[table.move_count, table.pace, table.countdown, table._live.orders.limits]"
    assert value(notebook, stands) == [moves, 0.35, None, {"0": 30_000}]
    notebook.py("table.pace = 0")
    player.click("go-on")
    expect(player(".log")).to_contain_text("You buy Yoko for")


def test_an_unread_settlement_is_still_showing(plain):
    code = "ma.ModernArt([Dealer] * 3, seed=1, pace=0, autosave='game.json')"
    notebook, player = open_table(plain, code)
    player.wait_for_phase("settlement")
    shown = player(".settlement").inner_text()
    player = restart(notebook, code)
    expect(player(".settlement")).to_have_text(shown, use_inner_text=True)
    player.answer("dismiss")
    assert value(notebook, "len(table.game.tableau)") == 2


def test_playing_on_asks_about_the_earlier_branch_and_names_what_it_moves_aside(plain):
    notebook, player = open_table(plain, QUICK.format(", rules=ma.Rules(rounds=1)"))
    notebook.py("while not table.game.over: table.play(Dealer().act(table.view))")
    player.click("look-back")
    player.click("play-on")
    expect(player(f"{NOTICE} p")).to_have_text("The game before this one is kept as game-1.json.")
    assert ma.Game.load("game-1.json").over
    player.pick()
    player.answer("play-card")
    player.wait_for_turn()
    moves = value(notebook, "table.move_count")
    from_the_menu(player, "to-replay")
    player.click("play-on")
    expect(player("[data-dialog=leaving]")).to_contain_text(
        f"at move {moves}. If you keep it, it is saved as game-2"
    )
    inspect(player, "leaving")
    player.click("stay")
    player.click("to-table")
    player.wait_for_turn()
    assert value(notebook, "table.move_count") == moves
    from_the_menu(player, "to-replay")
    player.click("play-on")
    player.click("keep")
    expect(player(NOTICE)).to_contain_text("kept as game-2.json.")
    assert (len(ma.Game.load("game-2.json")._moves()), value(notebook, "table.move_count")) == (moves, 0)


def test_a_new_game_asks_about_the_one_in_progress(plain):
    notebook, player = open_table(plain, "ma.ModernArt(seed=1, pace=0, countdown=None)")
    turns(player, 1)
    from_the_menu(player, "setup")
    player.click("start")
    player.click("discard")
    expect(player("[role=dialog]")).to_have_count(0)
    assert (value(notebook, "table.move_count"), list(Path().iterdir())) == (0, [])


def test_open_lists_only_games_and_its_errors_are_all_german(plain):
    notebook, player = open_table(plain, "ma.ModernArt(seed=1, language='de', autosave='fehlt/spiel.json')")
    expect(player(NOTICE)).to_contain_text(
        "speichern: die Datei oder den Ordner gibt es nicht. Es geht weiter"
    )
    game = ma.play_game({"Ada": ma.bots.Dealer, "<b>Ben</b>": ma.bots.Dealer, "Cleo": ma.bots.Dealer}, seed=1)
    game._after(31).save("abend.json")
    Path("kaputt.json").write_text(json.dumps(game.to_dict() | {"moves": [[1, "pass"]]}))
    Path("daten.json").write_text("[1, 2]")
    from_the_menu(player, "open")
    expect(player("[data-name=file]")).to_have_count(2)
    evening = player.host.get_by_role("button", name="abend.json")
    expect(evening).to_contain_text("Ada, <b>Ben</b>, CleoAuktion 1 von 4, Zug 31 · ")
    player.press(player.host.get_by_role("button", name="kaputt.json"))
    expect(player("[role=dialog] .problem")).to_have_text(
        "kaputt.json ließ sich nicht öffnen: bei Zug 1, [1, 'pass'], wäre Ada an der Reihe."
    )
    inspect(player, "open")
    player.press(evening)
    expect(player(NOTICE)).to_contain_text("vertreten <b>Ben</b>, Cleo.")
    assert value(notebook, "table.move_count") == 31


@pytest.mark.parametrize(
    "cell",
    [
        "mine = lambda view: 7_000 + {}",
        "def make(limit):\n    return lambda view: limit + {}\nmine = make(7_000)",
    ],
    ids=["lambda", "factory"],
)
def test_put_it_back_runs_the_new_code_or_says_that_it_is_the_old(plain, cell):
    table = "table = ma.ModernArt(['Ada', mine, upto(0)], game=holding('yoko-sealed-1'), pace=0)"
    notebook = plain([cell.format(None), f"{IMPORT}{table}\ntable"])
    notebook.run_all()
    player = Player(notebook.page).arrive()
    player.play_card("yoko-sealed-1")
    player.click("retry")
    expect(player(NOTICE)).to_contain_text("“lambda” is running the same code as before.")
    inspect(player, "same-code")
    notebook.set_cell(0, cell.format(0))
    notebook.run(0)
    player.click("retry")
    expect(player(f"{NOTICE} p")).to_have_text("Ben is now played by the new bot in “mine”.")
    player.answer("pass")
    expect(player(".log")).to_contain_text("Ben buys Yoko for 7,000.")


def test_playing_on_seats_the_bots_that_played_or_names_the_stand_ins(plain):
    notebook = plain([f"{IMPORT}def mine(view): return 1_000\ntable = ma.Replay(ma.Game(3))\ntable"])
    notebook.run(0)
    notebook.py("game = ma.play_game([mine, ma.bots.Expert, Dealer], rules=ma.Rules(rounds=1), seed=1)")
    player = restart(notebook, "ma.Replay(game, seat=2)")
    player.click("play-on")
    player.wait_for_phase("offer")
    expect(player(NOTICE)).to_have_count(0)
    seats = "[table._host.live.seating.keys, table._host.live.seating.occupants[0].function is mine]"
    assert value(notebook, seats) == [["custom", "Expert", None], True]

    notebook.py("game.save('bots.json')")
    player = restart(notebook, "ma.Replay('bots.json', seat=2)")
    player.click("play-on")
    expect(player(NOTICE)).to_contain_text(
        "stand in for mine, Expert. To seat your own, call table.seat_bot(0, bot)"
    )
    notebook.py("table.seat_bot(0, mine)")
    assert value(notebook, seats)[1]
