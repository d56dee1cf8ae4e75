"""The play notebook in the command's own JupyterLab, run again, reloaded and restarted."""

import contextlib
import sys
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.harness import Notebook, Server
from tests.browser.player import Player, value

MOVES = "table.game.to_dict()['moves']"


def reopen(notebook):
    """As a reload, but quicker: the page forgets the notebook and its widgets, and reads the file."""
    notebook.page.evaluate("nbPanel.dispose()")
    notebook.command("docmanager:open", {"path": "play.ipynb"})
    notebook.ready()


def test_the_game_outlives_run_all_a_reload_and_a_restart(browser):
    with contextlib.closing(Server(launcher=Path(sys.executable).with_name("modernart"))) as server:
        notebook = Notebook.opened_by(server, browser)
        output = notebook.page.locator(".jp-CodeCell .jp-OutputArea").first
        notebook.run(1)
        notebook.py("table.pace = 3600")
        player = Player(notebook.page).arrive()
        player.play_card()
        moves = value(notebook, MOVES)
        notebook.command("docmanager:save")  # as JupyterLab does by itself, every two minutes

        def is_back():
            expect(player.arrive()(".status")).to_contain_text("Paused")
            return value(notebook, MOVES) == moves != []

        notebook.run_all()
        assert is_back()
        notebook.reload()  # the file still names the first run's widget
        assert is_back()

        notebook.page.evaluate("nbPanel.sessionContext.restartKernel()")
        notebook.ready()
        reopen(notebook)
        expect(output).to_contain_text("This is a picture. Run the cell to play.")
        notebook.run(1)
        assert is_back()
        reopen(notebook)
        assert is_back()
        player.click("undo")
        player.wait_for_phase("offer")
        assert (value(notebook, MOVES), notebook.page.errors) == ([], [])
        notebook.page.context.close()
