"""Plays an Experiment without a browser, through the messages that the front end sends."""

import heapq
import itertools
from unittest import mock

import modernart_widget as ma
from modernart_widget.lab.formats import FORMATS
from modernart_widget.widget import surface
from tests.widget.stagehand import ask

ALL_FORMATS = list(FORMATS)


class HandClock:
    """Time moves only when a test says so."""

    def __init__(self):
        self.time, self._due, self._order = 0.0, [], itertools.count()

    def now(self):
        return self.time

    def call_soon(self, action):
        action()

    def call_later(self, delay, action):
        entry = [self.time + delay, next(self._order), action]
        heapq.heappush(self._due, entry)
        return lambda: entry.__setitem__(2, None)

    @property
    def timers(self):
        return sum(action is not None for _, _, action in self._due)

    def advance(self, seconds):
        end = self.time + seconds
        while self._due and self._due[0][0] <= end:
            due, _, action = heapq.heappop(self._due)
            self.time = max(self.time, due)
            if action:
                action()
        self.time = end

    def block(self, seconds):
        """A busy cell: time passes, and nothing runs."""
        self.time += seconds


class View:
    """A front end. `screens` holds every snapshot that it was sent."""

    def __init__(self, make, *, timed=True):
        self.clock = HandClock()
        with (
            mock.patch.object(surface, "running_loop", lambda: timed),
            mock.patch.object(surface, "LoopClock", lambda loop, run: self.clock),
        ):
            self.widget = make()
        self.screens, self._replies = [self.widget._screen], []
        self.widget.observe(lambda change: self.screens.append(change.new), "_screen")
        self.widget.send = self._replies.append
        self.send("sight", visible=True)

    @property
    def screen(self):
        return self.widget._screen

    def send(self, kind, **fields):
        reply = ask(self.widget, self._replies, {"type": kind, "token": self.screen.get("token"), **fields})
        assert self.screen["error"] is None, self.screen["error"]
        return reply


class Student(View):
    def __init__(self, *args, timed=True, **options):
        options = {"name": "Ada", "save_to": None, "rounds": 3} | options
        super().__init__(lambda: ma.Experiment(*args, **options), timed=timed)

    @property
    def phase(self):
        return self.screen["phase"]

    @property
    def sale(self):
        return self.screen["sale"]

    @property
    def dial(self):
        return self.sale["clock"]

    @property
    def last(self):
        return self.widget.results.iloc[-1]

    def deal(self):
        while self.phase != "bid":
            assert "refused" not in self.send("next")
        return self

    def tick(self):
        """Say that the present tick is on screen, and wait for the next."""
        tick, stopped = self.dial["tick"], self.dial["state"] == "stopped"
        self.send("seen", tick=tick, stopped=stopped)
        while self.dial and self.dial["state"] == "running" and self.dial["tick"] == tick:
            self.clock.advance(0.05)

    def watch_until(self, reached=lambda dial: False):
        while self.dial and not reached(self.dial):
            assert self.dial["state"] in ("running", "stopped")
            self.tick()

    def bid(self, amount):
        """In any format: a sealed or open bid, a limit for the clock, or the most to accept."""
        price = self.screen["parts"][self.screen["part"] - 1]["price"]
        if amount < (price or self.sale["least"]):
            self.send("pass")
        elif self.dial:
            self.send("run", amount=amount)
            self.watch_until()
        else:
            self.send("bid", amount=amount)

    def play(self, strategy=lambda signal: 0.8 * signal, rounds=None):
        """That many rounds, or all that are left and on to the debrief."""
        left = sum(part["rounds"] for part in self.screen["parts"]) - len(self.screen["ledger"])
        for _ in range(left if rounds is None else rounds):
            self.deal().bid(strategy(self.sale["signal"]))
        if rounds is None and self.phase == "result":
            self.send("next")
        return self

    @property
    def csv(self):
        return self.send("download")["data"]["text"]


def fixed(*amounts):
    """Robots that always bid these amounts."""
    return [lambda value, amount=amount: amount for amount in amounts]
