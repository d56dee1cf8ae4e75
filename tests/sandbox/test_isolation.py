"""What a bot changes in its process holds for its own moves only."""

import builtins
import decimal
import math
import os
import random
import sys
import warnings
from pathlib import Path

import numpy as np
import pytest
from pandas.testing import assert_frame_equal

import modernart_widget as ma
from modernart_widget.bots import dealer
from tests.arena.field import play, submitted

CHANGES = {
    "np.seterr": lambda: np.seterr(all="raise"),
    "warnings": lambda: warnings.simplefilter("error"),
    "recursion": lambda: sys.setrecursionlimit(4_321),
    "environment": lambda: os.environ.update(MOOD="bold"),
    "decimal": lambda: setattr(decimal.getcontext(), "prec", 2),
    "chdir": lambda: os.chdir(Path(sys.prefix)),
    "sys.path": lambda: sys.path.append("mine"),
    "random.seed": lambda: random.seed(1),
    "np.random.seed": lambda: np.random.seed(1),
    "stdout": lambda: setattr(sys, "stdout", None),
    "a lazy name": lambda: setattr(ma.bots, "estimate", lambda view: 0),
    "a module": lambda: setattr(sys.modules["modernart_widget.bots.dealer"], "estimate", lambda view: 0),
    "a table": lambda: dealer.SHARES.update(dict.fromkeys(dealer.SHARES, 0.1)),
    "a class": lambda: setattr(ma.bots.Dealer, "choose_sealed_bid", lambda self, view: 0),
    "the engine": lambda: setattr(ma.Game, "play", None),
    "math": lambda: setattr(math, "tau", 1),
    "builtins": lambda: setattr(builtins, "MOOD", "bold"),
}


def surroundings():
    settings = np.geterr(), warnings.filters[:], sys.getrecursionlimit(), decimal.getcontext().prec
    names = ma.bots.estimate.__name__, math.tau, hasattr(builtins, "MOOD"), sys.stdout is None
    return *settings, *names, os.environ.get("MOOD"), Path.cwd(), sys.path[:]


class Witness(ma.Bot):
    def __init__(self):
        super().__init__()
        self.at_first = surroundings()

    def choose_limit(self, view):
        assert surroundings() == self.at_first
        return ma.bots.estimate(view) * (random.random() + np.random.random()) / 2


def meddler(*changes, seat=None):
    def bot(view):
        for change in changes if seat in (None, view.seat) else ():
            change()
        return 9_000

    return bot


def table(ada, **options):
    return play({"Ada": ada, "Ben": Witness, "Dealer": ma.bots.Dealer}, seats=3, games=3, **options)


@pytest.fixture(scope="module")
def undisturbed():
    return table(meddler(), workers=0)


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_reaches_no_other_bot_and_not_the_user(change, undisturbed):
    before = surroundings()
    assert_frame_equal(table(meddler(CHANGES[change]), workers=0).games, undisturbed.games)
    assert surroundings() == before


@pytest.mark.slow
def test_in_a_worker_too_even_from_a_later_game_and_whoever_changes_our_code_is_named(undisturbed):
    result = table(meddler(*CHANGES.values(), seat=2))
    assert_frame_equal(result.games, undisturbed.games)
    (note,) = result.notes
    assert note.startswith("Ada changes builtins.MOOD, math.tau, modernart_widget.bots.dealer.Dealer.choose_")
    assert result.reproducible


def test_a_change_holds_for_the_bots_own_moves_to_the_end_of_the_game():
    class Strict(ma.Bot):
        def __init__(self):
            assert np.geterr()["divide"] == "warn"
            np.seterr(divide="raise")
            random.seed(7)
            self.twin = random.Random(7)

        def choose_limit(self, view):
            assert np.geterr()["divide"] == "raise" and random.random() == self.twin.random()
            return 9_000

    assert not play([Strict, Witness], games=4, workers=0).notes


def test_a_change_to_the_panel_gains_nothing():
    bots = {"Ada": meddler(CHANGES["a table"]), "Ben": meddler()}
    result = play(bots, against=ma.bots.Dealer, games=4, workers=0)
    assert result.standings.mean_money.nunique() == 1
    assert result.notes == (
        "Ada changes modernart_widget.bots.dealer.SHARES. That was undone after each of its moves.",
    )


def test_a_file_written_by_a_submission_without_files_reaches_no_classmate():
    def writes(view):
        Path("note").touch()
        return 9_000

    def reads(view):
        return 0 if Path("note").exists() else 9_000

    runs = [
        play({"Ada": submitted(ada), "Ben": submitted(reads)}, games=4, workers=0) for ada in (writes, reads)
    ]
    assert_frame_equal(runs[0].games, runs[1].games)
