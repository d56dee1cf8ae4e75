"""Bots and helpers that the arena's tests share."""

import dataclasses
import random
import time

import numpy as np
import psutil

import modernart_widget as ma
from modernart_widget.sandbox.pickling import SubmittedBot, pickle_bot

SHORT = ma.Rules(rounds=1)
CALLS = 0


def half(view):
    return view.lot_value / 2


def spendthrift(view):
    return 2 * view.lot_value + 20_000


def noisy(view):
    return view.lot_value * random.uniform(0.2, 0.8)


def numpy_noisy(view):
    return view.lot_value * np.random.uniform(0.2, 0.8)


def counts_in_a_global(view):
    global CALLS
    CALLS += 1
    return view.lot_value * (CALLS % 7) / 8


class Remembers(ma.Bot):
    """Keeps state on itself and on its class, also under a name that the class did not have at first."""

    seen = []  # noqa: RUF012

    def choose_limit(self, view):
        self.seen.append(1)
        self.own = getattr(self, "own", 0) + 1
        type(self).late = getattr(type(self), "late", 0) + 1
        return view.lot_value * ((len(self.seen) + 2 * self.own + 4 * self.late) % 9) / 10


def play(bots, **options):
    return ma.tournament(bots, **{"games": 8, "rules": SHORT, "workers": 1, "progress": False} | options)


def scores(result):
    """The standings without the one column that is a measured time."""
    return result.standings.drop(columns="ms_per_move")


def workers_under(pid=None):
    found = []
    for child in psutil.Process(pid).children(recursive=True):
        try:
            if "modernart_widget.sandbox.worker" in " ".join(child.cmdline()):
                found.append(child)
        except psutil.Error:
            continue
    return found


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return result


def submitted(bot, files=None):
    """As `load_bots` gives it."""
    files = tuple((name, text.encode()) for name, text in (files or {}).items())
    return SubmittedBot("student", dataclasses.replace(pickle_bot(bot), handed_in=True, files=files))
