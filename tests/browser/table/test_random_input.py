"""Random clicks and keys at a live table.

Bots and the countdown race the input, so one seed does not give one course of events. The test therefore goes
on until the input has done enough, and does not count on a fixed number of steps doing it.
"""

import random

import pytest

from tests.browser.player import open_table, value

PHASES = {"offer", "double", "open", "once-around", "sealed", "fixed-price", "settlement", "over"}
BURST, FEWEST_INPUTS, MOST_INPUTS = 20, 1_000, 5_000
KEYS = [*"bbppmohucv+-0123xad?", "Enter", "Space", "ArrowLeft", "ArrowRight", "Backspace"]
CLICK = """(host, share) => {
    const all = [...host.shadowRoot.querySelectorAll('button')]
        .filter(it => !it.closest('[inert]') && !['full-screen', 'confirm'].includes(it.dataset.name));
    const moves = all.filter(it => it.closest('.controls, .dock, .outcome'));
    const pool = share < 0.7 && moves.length ? moves : all;
    const button = pool[Math.floor(share * 1e6) % pool.length];
    const phase = button.closest('.dialog') ? 'dialog' : button.closest('.frame').dataset.phase;
    button.focus({preventScroll: true});
    button.click();
    return phase;
}"""
LISTEN = """
errors, sent, followed = [], {}, set()
table.on_msg(lambda widget, intent, buffers: sent.update({intent.get("id"): intent["type"]}))
table.observe(lambda change: followed.add(change.new["followed"]), "_snapshot")
table.observe(lambda change: change.new["error"] and errors.append(change.new["error"]), "_snapshot")
"""
TABLE = "ma.ModernArt(['Ada', 'Ben', Dealer], seed=1, pace=0.01, countdown=1)"
# JupyterLab would take each of these for a command.
NOTE_STRAY_KEYS = """() => { window.strays = [];
    addEventListener('keydown', it => it.target.dataset.lmSuppressShortcuts || strays.push(it.key), true) }"""
MOVES_MADE = "sum(sent.get(name) == 'move' for name in followed)"
WAY_BACK = ".modernart :is([data-name=close], [data-name=to-table]):not([inert] *)"  # from a dialog or replay


def burst(notebook, player, rng):
    """Some clicks and keys, and then some moves. Returns the phases in which it clicked."""
    clicked_in = set()
    for _ in range(BURST):
        if rng.random() < 0.5:
            clicked_in.add(player.host.evaluate(CLICK, rng.random()))
        else:
            notebook.page.keyboard.press(rng.choice(KEYS))
    # Left to itself, random input pauses and undoes so often that it stays within the first few lots.
    notebook.py(f"with table._host.changing(): play_on(table, {rng.randrange(60)})")
    return clicked_in


def test_random_clicks_and_keys_leave_the_notebook_alone(lab):
    notebook, player = open_table(lab, TABLE, "# a cell that no key may delete")
    notebook.py(LISTEN)
    rng, cells = random.Random(2), [cell["source"] for cell in notebook.json()["cells"]]
    player.frame.focus()
    for _ in range(8):
        burst(notebook, player, rng)
    assert [cell["source"] for cell in notebook.json()["cells"]] == cells
    assert (value(notebook, "[errors, len(sent) > 10]"), notebook.page.errors) == ([[], True], [])


@pytest.mark.timeout(900)
def test_a_thousand_random_clicks_and_keys_leave_a_game_that_can_be_finished(plain):
    notebook, player = open_table(plain, TABLE)
    notebook.page.evaluate(NOTE_STRAY_KEYS)
    notebook.py(LISTEN)
    rng = random.Random(1)
    player.frame.focus()
    inputs, moves, clicked_in = 0, 0, set()
    while inputs < FEWEST_INPUTS or moves <= 20 or PHASES - clicked_in:
        assert inputs < MOST_INPUTS, f"{moves} moves made; no click in {PHASES - clicked_in}"
        if inputs == FEWEST_INPUTS // 2:
            notebook.py("table.seat_bot(1, Dealer)")
        clicked_in |= burst(notebook, player, rng)
        inputs += BURST
        moves = value(notebook, MOVES_MADE)
    assert (value(notebook, "errors"), notebook.page.errors, notebook.page.evaluate("strays")) == ([], [], [])

    while way_back := notebook.page.query_selector(WAY_BACK):
        way_back.click()
        way_back.wait_for_element_state("hidden")
    notebook.py("table.pace, table.countdown, table.paused = 0, None, False")
    notebook.py("[table.seat_bot(seat, Dealer) for seat in range(len(table.game.players))]")
    while player.wait_for_turn() != "over":
        player.take_turn()
    assert value(notebook, "table._host.live.timer.running or table._host.live.countdown.running") is False
    notebook.page.evaluate("document.querySelector('.modernart').remove()")
    notebook.page.keyboard.press("d")
    assert notebook.page.evaluate("strays") == ["d"]  # the check does notice one
