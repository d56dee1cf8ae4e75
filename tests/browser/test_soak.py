import contextlib
import json
import random

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Notebook, Server
from tests.browser.player import IMPORT, Player, open_table, value

CLICK = """(host, share) => {
    const all = [...host.shadowRoot.querySelectorAll('button')]
        .filter(it => !it.closest('[inert]') && !['full-screen', 'confirm'].includes(it.dataset.name));
    const moves = all.filter(it => it.closest('.controls, .dock, .outcome'));
    const pool = share < 0.7 && moves.length ? moves : all;
    const button = pool[Math.floor(share * 1e6) % pool.length];
    button.focus({preventScroll: true});
    button.click();
}"""
KEYS = [*"bbppmohucv+-0123xad?", "Enter", "Space", "ArrowLeft", "ArrowRight", "Backspace"]
MEASURE = """
import asyncio, gc
def measure():
    gc.collect()
    timers = [t for t in asyncio.get_running_loop()._scheduled if "Surface" in repr(t) and not t.cancelled()]
    alive = [sum(type(it) is kind for it in gc.get_objects()) for kind in (ma.Game, type(table._session))]
    return {"timers": len(timers), "alive": alive, "objects": len(gc.get_objects())}
"""
WHOLE_GAME = """
table = ma.ModernArt(seed=1)
display(table)
while not table.game.over:
    table.play(Dealer().act(table.view))
"""


@pytest.mark.timeout(900)
def test_a_thousand_random_clicks_and_keys_leave_a_game_that_can_be_finished(lab):
    notebook, player = open_table(lab, "ma.ModernArt(['Ada', 'Ben', Dealer], seed=1, pace=0.01, countdown=1)")
    notebook.py("errors, counts = [], set(); table.observe(lambda c: counts.add(c.new), 'move_count')")
    notebook.py("table.observe(lambda c: c.new['error'] and errors.append(c.new['error']), '_screen')")
    rng, cells = random.Random(1), len(notebook.json()["cells"])
    player.frame.focus()
    for step in range(1_000):
        if step == 500:
            notebook.py("table.seat_bot(1, Dealer)")
        if rng.random() < 0.5:
            player.host.evaluate(CLICK, rng.random())
        else:
            notebook.page.keyboard.press(rng.choice(KEYS))
    assert (value(notebook, "errors"), notebook.page.errors, len(notebook.json()["cells"])) == ([], [], cells)
    assert value(notebook, "len(counts)") > 20

    notebook.py("table.pace, table.countdown, table.paused, table.guide = 0, None, False, False")
    notebook.py(
        "table._shouting = False; [table.seat_bot(s, Dealer) for s in range(len(table.game.players))]"
    )
    for name in ("close", "to-table"):
        if player.button(name).count():
            player.click(name)
    while player.wait_for_turn() != "over":
        player.take_turn()
    assert value(notebook, "table._session._timer.running or table._session.countdown.running") is False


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
