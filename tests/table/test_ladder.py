"""The next level that a result suggests."""

from types import SimpleNamespace

import pytest

import modernart_widget as ma
from modernart_widget.bots.levels import BUILT_IN
from modernart_widget.table.ladder import DOWN, UP, rung, suggested_step
from modernart_widget.wire.table_snapshots import Rung

BOT = "normal/bold"


@pytest.mark.parametrize(
    ("keys", "balances", "step"),
    [
        ([None, BOT, BOT], [300, 290, 100], UP),
        ([None, BOT, BOT], [300, 300, 100], 0),
        ([None, BOT, BOT], [200, 300, 100], 0),
        ([None, BOT, BOT], [200, 300, 210], DOWN),
        ([None, BOT, BOT], [280, 300, 290], 0),  # last, but close
        ([None, None, BOT], [310, 100, 300], 0),
        ([None, None, BOT], [350, 280, 300], UP),
        ([None, None, BOT], [290, 100, 300], 0),
        ([None, None, BOT], [200, 100, 300], DOWN),
        ([None, "custom", BOT], [200, 900, 100], UP),
        ([None, "custom", "Dealer"], [900, 100, 100], 0),
        ([BOT, BOT, BOT], [900, 100, 100], 0),
    ],
)
def test_the_step_follows_from_how_the_people_did_against_the_levels(keys, balances, step):
    assert suggested_step(SimpleNamespace(over=True, balances=balances), keys) == step


def test_the_ladder_has_ends():
    assert rung(["expert", "expert"], UP) is rung(["easy"], DOWN) is rung(["normal"], 0) is None
    assert rung(["hard", "expert"], UP) == Rung(True, "expert")
    assert rung(["normal", "hard"], DOWN) == Rung(False, None)


def test_one_press_starts_the_same_table_a_level_down(show):
    bots = [BUILT_IN["tricky/loyal"](), ma.bots.Cautious(), BUILT_IN["normal/hasty"]()]
    rules = ma.Rules(rounds=1, money=1_000_000)
    page = show(["Ada", *bots], rules=rules, seed=1, pace=0, autosave="game.json")
    before = page.game
    assert page.snapshot["rung"] is None
    while not before.over:  # Ada throws her money away
        view = page.widget.view
        page.widget.play(view.legal_moves[-1])
    assert page.snapshot["rung"] == {"up": False, "level": None}
    epoch = page.snapshot["epoch"]
    assert [page.send("again", rung=True, epoch=epoch) for _ in range(2)] == [None, "refused.stale"]
    keys = [None, "normal/loyal", "Cautious", "easy/hasty"]
    assert [bot and bot["key"] for bot in page.snapshot["bots"]] == keys
    assert (page.game.players, page.game.rules, page.game.over) == (before.players, before.rules, False)
    page.widget.close()
    again = show(["Ada", *bots], rules=rules, seed=1, pace=0, autosave="game.json")
    assert [bot and bot["key"] for bot in again.snapshot["bots"]] == keys
