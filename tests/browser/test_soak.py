import contextlib
import json

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Notebook, Server
from tests.browser.player import IMPORT, Player, value

MEASURE = """
import asyncio, gc
def measure():
    gc.collect()
    timers = [t for t in asyncio.get_running_loop()._scheduled if "Surface" in repr(t) and not t.cancelled()]
    alive = [sum(type(it) is kind for it in gc.get_objects()) for kind in (ma.Game, type(table._host.live))]
    return {"timers": len(timers), "alive": alive, "objects": len(gc.get_objects())}
"""
WHOLE_GAME = """
table = ma.ModernArt(seed=1)
display(table)
while not table.game.over:
    table.play(Dealer().act(table.view))
"""


@pytest.mark.timeout(900)
def test_fifty_games_in_one_kernel_grow_neither_memory_nor_the_saved_notebook(browser):
    keep_state = {"@jupyter-widgets/jupyterlab-manager:plugin": {"saveState": True}}
    with (
        contextlib.closing(Server(settings=keep_state)) as server,
        contextlib.closing(Notebook(server, browser, [IMPORT + MEASURE, WHOLE_GAME])) as notebook,
    ):
        notebook.run(0)
        readings = []
        for games in (10, 40):
            for _ in range(games):
                notebook.run(1)
            expect(Player(notebook.page)(".wealth")).to_have_count(5)
            saved = notebook.save()
            models = saved["metadata"]["widgets"]["application/vnd.jupyter.widget-state+json"]["state"]
            readings.append(
                {**value(notebook, "measure()"), "models": len(models), "bytes": len(json.dumps(saved))}
            )
        assert notebook.page.errors == []
    early, late = readings
    assert (late["timers"], late["alive"], late["models"]) == (0, [1, 1], 2)
    assert late["bytes"] < 1.01 * early["bytes"]
    assert late["objects"] < 1.02 * early["objects"]
