"""Other hosts. In each, bots move on their timers, the countdown runs, and a round is played."""

import contextlib
import os
import re
import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.checks import layout_problems, photograph
from tests.browser.harness import free_port, hurry, new_page, stop, wait_until_listening
from tests.browser.player import Player

CELL = """\
import modernart_widget as ma
game = ma.Game(["Ada", "Ben", "Cleo"], hands=[["yoko-open-1"]], rules=ma.Rules(rounds=1), seed=1)
ma.ModernArt(["Ada", lambda view: 1000, lambda view: 0], game=game, pace=0.02, countdown=2)"""


def play_a_round(page, host):
    player = Player(page).arrive()
    player.play_card("yoko-open-1")
    expect(player(".seat[data-seat='1'] .gallery")).to_have_accessible_name(re.compile("Yoko"))
    player.wait_for_turn()
    photograph(page, host)
    assert layout_problems(player.host) == []
    player.click("menu")
    player("select[name=countdown]").select_option("Off")
    player.click("close")
    player("select[name=speed]").select_option("At once")
    expect(player("select[name=speed] option")).to_have_count(4)
    while player.wait_for_turn() != "over":
        player.take_turn()
    expect(player(".wealth")).to_have_count(3)
    return player


@pytest.fixture
def serve(browser, tmp_path):
    """Starts `python -m …` with its settings in a temporary folder, and opens the page that it serves."""
    with contextlib.ExitStack() as stack:

        def serve(*arguments):
            port = free_port()
            homes = (
                "XDG_CONFIG_HOME",
                "XDG_STATE_HOME",
                "JUPYTER_CONFIG_DIR",
                "JUPYTER_RUNTIME_DIR",
                "IPYTHONDIR",
            )
            env = {**os.environ, **dict.fromkeys(homes, str(tmp_path)), "MARIMO_SKIP_UPDATE_CHECK": "1"}
            command = [sys.executable, "-m", *arguments, f"--port={port}"]
            process = subprocess.Popen(command, cwd=tmp_path, env=env, stdin=subprocess.DEVNULL)
            stack.callback(stop, process)
            wait_until_listening(port, process)
            page = new_page(browser)
            stack.callback(page.context.close)
            page.goto(f"http://127.0.0.1:{port}")
            hurry(page)
            return page

        yield serve


def test_notebook_7(lab):
    notebook = lab([CELL, "# stays"], app="notebook")
    notebook.run(0)
    player = play_a_round(notebook.page, "notebook-7")
    player.button("again").focus()
    notebook.page.keyboard.type("ddxa")
    assert len(notebook.json()["cells"]) == 2


def test_voila(serve, tmp_path):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(CELL)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(notebook, tmp_path / "play.ipynb")
    play_a_round(serve("voila", "play.ipynb", "--no-browser", "--Voila.ip=127.0.0.1"), "voila")


def test_marimo(serve, tmp_path):
    body = "".join(f"    {line}\n" for line in CELL.splitlines())
    (tmp_path / "play.py").write_text(
        f"import marimo\napp = marimo.App()\n@app.cell\ndef _():\n{body}    return\n"
    )
    play_a_round(serve("marimo", "run", "play.py", "--headless", "--host=127.0.0.1", "--no-token"), "marimo")
