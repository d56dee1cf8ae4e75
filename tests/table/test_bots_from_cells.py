"""Users' own bots: put back after their cell was run again, and seated in a replay's branch."""

import copy
import pickle
import sys
import types

import pytest

import modernart_widget as ma
from modernart_widget.bots import Dealer
from tests.widget.driver import holding, upto

FACTORY = "def make(n):\n    def bot(view): return n + {}\n    return bot\n"
FUNCTION = "def limit(n, view): return n + {}\n"
CLASS = """
class Mine(ma.Bot):
    def __init__(self, n): self.n = n
    def choose_limit(self, view): return self.n + {}
"""
HOLDER = """
class Mine(ma.Bot):
    def __init__(self, f=None): self.f = f
    def choose_limit(self, view): return self.f(7000, view)
"""
CLASS_FACTORY = """
def make():
    class Made(ma.Bot):
        def choose_limit(self, v): return 7000 + {}
    return Made
Mine = make()
"""
WRAPPER = "def twice(f):\n    @wraps(f)\n    def bot(view): return 2 * f(view)\n    return bot\n"


@pytest.fixture
def cells(monkeypatch):
    """A notebook's namespace."""
    main = types.ModuleType("__main__")
    monkeypatch.setitem(sys.modules, "__main__", main)
    exec("import modernart_widget as ma; from functools import partial, wraps", vars(main))
    return vars(main)


def failed(show, cells, cell, seated):
    exec(cell.format("None"), cells)
    page = show(["Ada", eval(seated, cells), upto(0)], game=holding("yoko-sealed-1"), pace=0)
    cells["tisch"] = page.widget
    page.move("offer", card="yoko-sealed-1")
    assert "TypeError" in page.widget.fault
    return page


def price(page):
    page.move("pass")
    return page.game.balances[0] - 100_000


@pytest.mark.parametrize(
    ("cell", "seated"),
    [
        ("def mine(view): return 7000 + {}", "mine"),
        ("mine = lambda view: 7000 + {}", "mine"),
        (FACTORY + "mine = make(7000)", "mine"),
        (FACTORY + "bot = print\nbots = dict(Ben=make(7000))", "bots['Ben']"),
        (FUNCTION + "mine = partial(limit, 7000)", "mine"),
        (FUNCTION, "partial(limit, 7000)"),
        (CLASS, "Mine(7000)"),
        (CLASS.format(0) + "mine = Mine({} == 0 and 7000 or None)", "mine"),
        (FUNCTION + HOLDER, "Mine(limit)"),
        (WRAPPER + "def half(view): return 3500 + {}\nmine = twice(half)", "mine"),
        (CLASS_FACTORY, "Mine"),
    ],
)
def test_putting_it_back_runs_the_code_that_its_cell_now_has(show, cells, cell, seated):
    page = failed(show, cells, cell, seated)
    page.send("fault", action="retry")
    assert list(page.notices) == ["notice.same-code"]
    exec(cell.format("''"), cells)  # mended wrongly at first
    page.send("fault", action="retry")
    assert ("notice.same-code" in page.notices, bool(page.widget.fault)) == (False, True)
    exec(cell.format("0"), cells)
    page.send("fault", action="retry")
    assert ("notice.same-code" in page.notices, price(page)) == (False, 7_000)


@pytest.mark.parametrize("seated", ["make(7000)", "lambda view: 1 + None"])
def test_a_bot_that_no_variable_holds_is_said_to_be_the_same_and_the_advice_works(show, cells, seated):
    page = failed(show, cells, FACTORY, seated)
    exec(FACTORY.format(0), cells)
    page.send("fault", action="retry")
    exec("{table}.seat_bot({seat}, make(7000))".format(**page.notices["notice.same-code"]), cells)
    assert (page.notices, price(page)) == ({}, 7_000)


def test_a_bot_that_came_from_a_variable_is_named(show, cells):
    page = failed(show, cells, "bots = [lambda view: 1 + {}]", "bots[0]")
    cells["bots"] = [Dealer()]
    page.send("fault", action="retry")
    assert page.notices["notice.new-code"]["variable"] == "bots[0]"


def mine(view):
    return 1_000


def seated(page):
    return page.widget._host.live.seating.occupants


def test_playing_on_seats_the_very_bots_that_played(show):
    bots = [upto(3_000), Dealer(seed=3), ma.bots.Cautious(), upto(5_000)]
    page = show(copy.deepcopy(ma.play_game(bots, seed=1)), kind=ma.Replay, move_count=10, seat=2)
    page.send("play-on")
    assert (seated(page), page.notices) == ([bots[0], bots[1], None, bots[3]], {})


def test_a_game_pickles_and_saves_without_its_bots_and_then_the_stand_ins_are_named(show, cells):
    game = ma.play_game([lambda view: 1_000, Dealer, mine], seed=1)
    assert "table" not in game.to_dict()
    page = show(pickle.loads(pickle.dumps(game)), kind=ma.Replay, seat=1)
    cells.update(_=page.widget, _7=page.widget, mine=mine)
    page.send("play-on")
    facts = page.notices["notice.stand-in"]
    assert facts == {"names": "lambda, mine", "count": 2, "seat": 0, "table": "_7"}
    exec("{table}.seat_bot({seat}, mine)".format(**facts), cells)
    assert seated(page)[0].function is mine


def test_a_replay_seats_bots_and_people_before_playing_on_and_keeps_them_for_the_next_branch(show):
    page, bot = show(ma.play_game([Dealer] * 3, seed=1), kind=ma.Replay), upto(0)
    page.widget.seat_bot("Dealer", bot)
    page.widget.take_seat(2)
    page.send("play-on")
    assert (seated(page)[0], seated(page)[2]) == (bot, None)
    page.send("show", replay=True)
    page.send("play-on")
    assert seated(page)[0] is bot


def test_a_replay_reports_a_fault_and_has_a_timeout(show):
    page = show(ma.play_game([Dealer] * 3, seed=1), kind=ma.Replay, seat=0)
    page.send("play-on")
    page.widget.move_timeout = 60
    page.widget.seat_bot(1, lambda view: 1 / 0)
    while not page.widget.fault:
        page.take_turn() or page.clock.step()
    assert ("ZeroDivisionError" in page.widget.fault, page.widget._host.options.move_timeout) == (True, 60)
