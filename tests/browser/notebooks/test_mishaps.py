"""JupyterLab as users have it, and what can happen in mid-game. Nothing is lost or played twice."""

import contextlib
import os
import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Notebook, Server
from tests.browser.player import IMPORT, Player, open_table, value

AUCTION = "ma.ModernArt(['Ada', upto(1_000), upto(0)], game=holding('yoko-open-1'), pace=0, countdown={})"
COUNTING = "table._host.live.countdown.running"
OWN_MOVES = "[move[1:] for move in table.game.to_dict()['moves'] if move[0] == 0]"
BUSY_UNTIL_TOLD = """
import pathlib, time
while not pathlib.Path("go-on").exists():
    time.sleep(0.05)
pathlib.Path("go-on").unlink()
"""


@pytest.fixture(scope="module", params=["newest", "4.4"])
def stock_server(request, browser):
    """With default settings. In 4.4, widget messages arrive on another thread."""
    env = {}
    if request.param == "4.4":
        assert "OLD_JUPYTERLAB" in os.environ, "tests/run installs JupyterLab 4.4 and sets OLD_JUPYTERLAB"
        folder = os.environ["OLD_JUPYTERLAB"]
        env = {"PYTHONPATH": folder, "JUPYTERLAB_DIR": f"{folder}/share/jupyter/lab"}
    with contextlib.closing(Server(env=env, stock=True)) as server:
        server.version = request.param
        yield server


@pytest.fixture
def lab(stock_server, browser):
    with contextlib.ExitStack() as stack:

        def open_notebook(cells):
            notebook = stack.enter_context(contextlib.closing(Notebook(stock_server, browser, cells)))
            is_old = notebook.page.evaluate("jupyterapp.version").startswith("4.4")
            assert is_old == (stock_server.version == "4.4")
            return notebook

        yield open_notebook


def test_scrolling_away_and_reloading_in_mid_auction(lab):
    notebook, player = open_table(lab, AUCTION.format(3_600), *[f"# {n}\n\n\n" for n in range(80)])
    player.play_card("yoko-open-1")
    player.type_amount("17")
    assert value(notebook, COUNTING)
    scroller = notebook.page.locator(".jp-WindowedPanel-outer")
    scroller.evaluate("it => it.scrollTo(0, 5000)")
    expect(player.frame).to_have_attribute("data-watched", "false")
    assert not value(notebook, COUNTING)
    scroller.evaluate("it => it.scrollTo(0, 100)")
    expect(player(".countdown")).to_be_visible()
    expect(player("input[name=amount]")).to_have_value("17")

    notebook.save()
    notebook.reload()
    player = Player(notebook.page).arrive()
    expect(player(".countdown")).to_be_visible()
    player.answer("bid")
    assert value(notebook, OWN_MOVES)[:2] == [["offer", "yoko-open-1"], ["bid", 2_000]]
    assert value(notebook, "table.game.galleries[0][0].id") == "yoko-open-1"


def test_two_views_of_one_table_and_two_tables(lab):
    notebook = lab(
        [f"{IMPORT}table = {AUCTION.format(3_600)}\ntable", "table", f"other = {AUCTION.format(None)}\nother"]
    )
    notebook.run_all()
    third, second, first = (Player(notebook.page, index) for index in (2, 1, 0))
    notebook.page.set_viewport_size({"width": 1366, "height": 2400})
    first.arrive().play_card("yoko-open-1")
    expect(second(".figure")).to_have_text("1,000")
    assert value(notebook, "other.move_count") == 0

    first.host.evaluate("host => host.style.display = 'none'")
    third.play_card("yoko-open-1")
    expect(second(".countdown")).to_be_visible()
    first.host.evaluate("host => host.style.display = ''")

    # Both views answer the same question before either has heard back.
    notebook.page.evaluate(
        """() => [...document.querySelectorAll('.modernart')].slice(0, 2)
            .forEach(host => host.shadowRoot.querySelector('[data-name=pass]').click())"""
    )
    expect(first(".log")).to_contain_text("Ben buys Yoko for 1,000.")
    third.answer("bid")
    assert value(notebook, OWN_MOVES) == [["offer", "yoko-open-1"], ["pass"]]


def test_a_bid_made_during_a_busy_cell_beats_the_countdown(lab, stock_server):
    start = "table.countdown = 1\n"
    notebook, player = open_table(lab, AUCTION.format(3_600), start + BUSY_UNTIL_TOLD)
    notebook.page.set_viewport_size({"width": 1366, "height": 1200})
    player.play_card("yoko-open-1")
    notebook.run(1, wait=False)
    expect(player("select[name=speed]")).to_be_visible()
    expect(player(".countdown i").first).to_have_attribute("style", re.compile(r"0\.33"))
    player.click("bid")
    player.click("bid")
    expect(player("[data-banner=silent]")).to_contain_text("If a cell is running")
    (stock_server.root / "go-on").touch()
    expect(player(".log")).to_contain_text("You buy Yoko for 2,000.")
    expect(player("[data-banner=silent]")).to_have_count(0)
    assert value(notebook, OWN_MOVES)[:2] == [["offer", "yoko-open-1"], ["bid", 2_000]]


def test_a_restarted_kernel_says_so_and_the_same_cell_resumes(lab):
    notebook, player = open_table(lab, "ma.ModernArt(pace=0, countdown=None, autosave='restart.json')")
    for _ in range(3):
        player.take_turn()
    player.wait_for_turn()
    record, hand = value(notebook, "table.game.to_dict()"), player(".hand").inner_html()
    notebook.page.evaluate("nbPanel.sessionContext.restartKernel()")
    notebook.ready()
    player.click("undo")
    expect(player("[data-banner=silent]")).to_contain_text("run this cell again")
    notebook.run(0)
    expect(player("[data-banner=silent]")).to_have_count(0)
    expect(player.arrive()(".hand .card")).to_have_count(hand.count("data-card"))
    assert value(notebook, "table.game.to_dict()['moves']") == record["moves"]
    player.take_turn()
