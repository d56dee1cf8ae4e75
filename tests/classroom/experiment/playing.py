"""Plays an Experiment without a browser, through the messages that the front end sends."""

import modernart_widget as ma
from modernart_widget.lab.formats import FORMATS
from tests.widget.driver import ask, checked, on_a_hand_clock

ALL_FORMATS = list(FORMATS)


class View:
    """A front end. `snapshots` holds every snapshot that it was sent."""

    def __init__(self, make, *, timed=True):
        self.widget = on_a_hand_clock(make) if timed else make()
        self.clock = self.widget._clock
        self.snapshots, self._replies = [self.widget._snapshot], []
        self.widget.observe(lambda change: self.snapshots.append(change.new), "_snapshot")
        self.widget.send = self._replies.append
        self.send("sight", visible=True)

    @property
    def snapshot(self):
        return self.widget._snapshot

    def send(self, kind, **fields):
        reply = ask(self.widget, self._replies, {"type": kind, "token": self.snapshot.get("token"), **fields})
        checked(self.widget)
        return {part: value for part, value in reply.items() if value is not None}


class Student(View):
    def __init__(self, *args, timed=True, **options):
        options = {"name": "Ada", "save_to": None, "rounds": 3} | options
        super().__init__(lambda: ma.Experiment(*args, **options), timed=timed)

    @property
    def phase(self):
        return self.snapshot["phase"]

    @property
    def sale(self):
        return self.snapshot["sale"]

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
        price = self.snapshot["treatments"][self.snapshot["treatment"] - 1]["price"]
        if amount < (price or self.sale["least"]):
            self.send("pass")
        elif self.dial:
            self.send("run", amount=amount)
            self.watch_until()
        else:
            self.send("bid", amount=amount)

    def play(self, strategy=lambda signal: 0.8 * signal, rounds=None):
        """That many rounds, or all that are left and on to the debrief."""
        left = sum(part["rounds"] for part in self.snapshot["treatments"]) - len(self.snapshot["ledger"])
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
