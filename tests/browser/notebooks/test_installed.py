"""The package as users get it: outside the checkout, without Node, started by its own command."""

import contextlib
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.browser.harness import Notebook, Server
from tests.browser.player import Player

ROOT = Path(__file__).parents[3]


def pip(*arguments):
    command = [sys.executable, "-m", "pip", *arguments, "-q", "--no-deps", "--no-build-isolation"]
    subprocess.run(command, check=True, env={**os.environ, "PIP_NO_INDEX": "1"})


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_command_opens_the_play_notebook_and_the_table_works(browser, tmp_path, source):
    if source == "wheel":
        pip("wheel", ROOT, "--wheel-dir", tmp_path)
    package = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    site = tmp_path / "site"
    pip("install", package, "--target", site)
    env = {"PYTHONPATH": str(site), "PATH": str(Path(sys.executable).parent)}
    with contextlib.closing(Server(env=env, launcher=site / "bin" / "modernart")) as server:
        notebook = Notebook.opened_by(server, browser)
        notebook.run(1)
        player = Player(notebook.page).arrive()
        player.play_card()
        assert notebook.py("print(ma.__file__)").startswith(str(site))
        assert (server.root / "course" / "lesson1.ipynb").exists()
        notebook.page.context.close()
