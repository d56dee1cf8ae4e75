import contextlib
import json

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Notebook, Server, hurry
from tests.browser.player import IMPORT, Player, value

MEASURE = """
import asyncio, contextlib, gc, itertools
from modernart_widget.widget.base import HostWidget
def timers():
    waiting = [t._callback for t in asyncio.get_running_loop()._scheduled if not t.cancelled()]
    return sum(isinstance(getattr(call, "__self__", None), HostWidget) for call in waiting)
runs = itertools.count()
def measure():
    gc.collect()
    alive = [sum(type(it) is kind for it in gc.get_objects()) for kind in (ma.Game, type(table._host.live))]
    return {"timers": timers(), "alive": alive, "objects": len(gc.get_objects())}
"""
WHOLE_GAME = """
table = ma.ModernArt(seed=1)
display(table)
# The browser is sent every snapshot of one game in ten, and the last of the others.
with table.hold_sync() if next(runs) % 10 else contextlib.nullcontext():
    while not table.game.over:
        table.play(Dealer().act(table.view))
"""
BOT_TO_MOVE = "table.pace = 3600; table.undo(); table.seat_bot(0, Dealer)"


@pytest.mark.timeout(900)
def test_fifty_games_in_one_kernel_grow_neither_memory_nor_the_saved_notebook(browser):
    keep_state = {"@jupyter-widgets/jupyterlab-manager:plugin": {"saveState": True}}
    with (
        contextlib.closing(Server(settings=keep_state)) as server,
        contextlib.closing(Notebook(server, browser, [IMPORT + MEASURE, WHOLE_GAME])) as notebook,
    ):
        hurry(notebook.page)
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
        # The count does find a timer, and the cell's next run ends it.
        player = Player(notebook.page).arrive()
        expect(player.frame).to_have_attribute("data-watched", "true")
        notebook.py(BOT_TO_MOVE)
        assert value(notebook, "timers()") == 1
        notebook.run(1)
        assert (value(notebook, "timers()"), notebook.page.errors) == (0, [])
    early, late = readings
    assert (late["timers"], late["alive"], late["models"]) == (0, [1, 1], 2)
    assert late["bytes"] < 1.01 * early["bytes"]
    assert late["objects"] < 1.02 * early["objects"]
