"""The cells and the table as one thing."""

import subprocess
import sys

from playwright.sync_api import expect

from tests.browser.player import IMPORT, Player, open_table, replace_table, value

LIVE_CHART = """
import ipywidgets
counter = ipywidgets.IntText()
ipywidgets.dlink((table, "move_count"), (counter, "value"))
ipywidgets.interactive_output(lambda moves: print("seen", moves, len(table.view.lot)), {"moves": counter})
"""
BOT = "def mine(view):\n    print('lot', view.artist)\n    return {}\n"


def set_cell(notebook, index, source):
    notebook.set_cell(index, source)
    notebook.run(index)


def test_cells_drive_the_table_and_follow_it(lab):
    code = "ma.ModernArt(['Ada', upto(0), upto(0)], game=holding('yoko-once-around-1'), pace=0.05)"
    notebook, player = open_table(lab, code, LIVE_CHART, "table.play(ma.Bid(2_000))")
    notebook.run(1)
    chart = notebook.page.locator(".jp-Cell").nth(1).locator(".widget-output")
    expect(chart).to_have_text("seen 0 0")
    player.arrive().play_card("yoko-once-around-1")
    expect(chart).to_have_text("seen 3 1")  # the last two moves came from a timer
    notebook.run(2)
    expect(player(".log")).to_contain_text("You buy Yoko for 2,000. Paid to the bank.")
    player.arrive().click("undo")
    expect(player(".status")).to_have_text("Paused · Your move: bid or pass")
    expect(chart).to_have_text("seen 3 1")

    notebook.save()
    notebook.reload()
    notebook.run(1)
    notebook.py("table.pace = 3600")
    Player(notebook.page).arrive().answer("bid")
    expect(chart).to_have_text("seen 4 0")

    notebook.py("old = table")
    assert value(notebook, "old._host.live.timer.running")
    replace_table(notebook, "ma.ModernArt(seed=1)")
    assert value(notebook, "[old.comm, old._host.live.timer.running]") == [None, False]


def test_a_table_in_a_tab_waits_until_the_tab_is_shown(lab):
    tabs = "ipywidgets.Tab([ipywidgets.Label('notes'), ipywidgets.HBox([table])], titles=['Notes', 'Game'])"
    table = "table = ma.ModernArt([Dealer] * 3, seed=1, pace=0.05)"
    notebook = lab([f"{IMPORT}import ipywidgets\n{table}\n{tabs}"])
    notebook.run_all()
    notebook.page.locator(".modernart .frame").wait_for(state="attached")
    assert value(notebook, "[table.move_count, table._host.in_sight]") == [0, False]
    notebook.page.get_by_text("Game", exact=True).click()
    player = Player(notebook.page).arrive()
    player.wait_for_phase("settlement")
    assert player.frame.bounding_box()["width"] > 850


def test_a_broken_bot_is_reported_mended_and_put_back(lab):
    table = (
        "table = ma.ModernArt(['Ada', mine, upto(0)], game=holding('yoko-sealed-1'), pace=0, move_timeout=2)"
    )
    notebook = lab([BOT.format("view.lot_valeu / 2"), f"{IMPORT}{table}\ntable"])
    notebook.run_all()
    player = Player(notebook.page).arrive()
    player.play_card("yoko-sealed-1")
    expect(player(".fault h2")).to_have_text("The bot “mine” could not move")
    expect(player(".report")).to_contain_text("line 3, in mine return view.lot_valeu / 2 AttributeError")
    player.click("fault-view")
    expect(player(".report")).to_contain_text("view.lot_value = 30000")

    set_cell(notebook, 0, BOT.format("[0 for _ in iter(int, 1) if False]"))
    player.arrive().click("retry")
    expect(player(".fault h2")).to_have_text("The bot “mine” did not answer in time")
    assert value(notebook, "1 + 1") == 2

    set_cell(notebook, 0, BOT.format("view.lot_value / 2"))
    player.arrive().click("retry")
    player.wait_for_phase("sealed")
    expect(player(".printed")).to_contain_text("Ben: lot yoko")
    player.answer("pass")
    expect(player(".log")).to_contain_text("Ben buys Yoko for 15,000.")


def test_a_game_is_saved_opened_and_exported(lab, server):
    notebook, player = open_table(
        lab, "ma.ModernArt(['<i>Ada</i>', Dealer, Dealer], seed=1, pace=0, countdown=None)"
    )
    player.take_turn()
    player.wait_for_turn()
    moves = value(notebook, "table.move_count")
    player.click("menu")
    player.click("save")
    player("input[name=file]").fill("evening")
    player.click("confirm")
    expect(player(".saved")).to_have_text("Saved as evening.json.")

    notebook.save()
    command = [sys.executable, "-m", "nbconvert", "--to=html", "--stdout", "--no-input", notebook.path]
    page = subprocess.run(command, capture_output=True, text=True, check=True, env=server.env).stdout
    assert "Karl Gitter" in page
    assert "&lt;i&gt;Ada" in page

    player = replace_table(notebook, "ma.ModernArt(seed=1)")
    player.click("menu")
    player.click("open")
    player.host.get_by_role("button", name="evening.json").click()
    expect(player(".seat .name")).to_have_text(["<i>Ada</i>", "Dealer", "Dealer 2"])
    assert value(notebook, "table.move_count") == moves


def test_a_replay_steps_jumps_plays_and_plays_on(plain):
    notebook, player = open_table(plain, "ma.Replay(ma.play_game([Dealer] * 4, seed=1))")

    def at(move_count):
        expect(player.frame).to_have_attribute("data-at", str(move_count))

    player.click("step")
    at(1)
    player.click("later-sale")
    expect(player(".sold-call")).to_be_visible()
    player("input[name=position]").fill("50")
    at(50)
    assert value(notebook, "table.move_count") == 50
    player("select[name=eyes]").select_option("all")
    expect(player(".open-hand")).to_have_count(4)
    player("select[name=eyes]").select_option("2")
    player.click("run")
    expect(player.frame).not_to_have_attribute("data-at", "50")
    player.click("play-on")
    player("select[name=speed]").select_option("At once")
    player.take_turn()
    assert value(notebook, "table._host.live.seating.people") == [2]
