"""Widgets without a browser: a front end that is only a dict."""

import json
from unittest import mock

import msgspec

import modernart_widget as ma
from modernart_widget.widget import base
from modernart_widget.wire.classroom_snapshots import ExperimentSnapshot
from modernart_widget.wire.lecture_snapshots import LectureSnapshot
from modernart_widget.wire.table_snapshots import ReplaySnapshot, TableSnapshot
from tests.clock import HandClock

SNAPSHOTS = msgspec.json.Decoder(TableSnapshot | ReplaySnapshot | ExperimentSnapshot | LectureSnapshot)


def on_a_hand_clock(make):
    with mock.patch.multiple(base, running_loop=lambda: True, LoopClock=lambda loop, run: HandClock(run)):
        return make()


def checked(widget):
    """The snapshot as a browser gets it. Structs do not check what they are given, so this does."""
    snapshot = widget._snapshot
    assert snapshot["error"] is None, snapshot["error"]
    text = json.dumps(snapshot, allow_nan=False)
    SNAPSHOTS.decode(text)
    return json.loads(text)


def ask(widget, replies, intent):
    """Send an intent, and return its one reply: a message that lands in `replies`, or the snapshot."""
    name, before = str(int(widget._snapshot["followed"] or 0) + 1), len(replies)
    widget._handle_custom_msg({"id": name, **intent}, [])
    messages = [reply for reply in replies[before:] if reply["reply"] == name]
    assert len(messages) + (widget._snapshot["followed"] == name) == 1
    return messages[0] if messages else {}


class Browser:
    """Sends a widget intents as the front end does, and keeps all that the widget sends."""

    def __init__(self, widget):
        self.widget = widget
        self.clock = widget._clock
        self.snapshots = [widget._snapshot]
        self.replies = []
        self._checked = None, None
        widget.observe(lambda change: self.snapshots.append(change["new"]), "_snapshot")
        widget.send = self.replies.append

    @property
    def snapshot(self):
        if self._checked[0] is not self.widget._snapshot:
            self._checked = self.widget._snapshot, checked(self.widget)
        return self._checked[1]

    @property
    def board(self):
        return self.snapshot["board"]

    @property
    def notices(self):
        return {notice["key"]: notice["facts"] for notice in self.snapshot["notices"]}

    @property
    def game(self):
        return self.widget.game

    def send(self, type, **fields):
        """Returns the key of the refusal, if there is one."""
        reply = ask(self.widget, self.replies, {"type": type, **fields})
        assert self.snapshot
        return (reply.get("refused") or {}).get("key")

    def token(self, seat=0):
        return next(person["token"] for person in self.snapshot["people"] if person["seat"] == seat)

    def say(self, seat, type, **fields):
        return self.send(type, **{"seat": seat, "token": self.token(seat), **fields})

    def move(self, verb, seat=0, **fields):
        lot = self.board["lot"]
        return self.say(seat, "move", verb=verb, **{"answers": lot["highBid"] if lot else 0, **fields})

    def lift(self):
        return self.say(self.snapshot["curtain"], "curtain", action="lift")

    def take_turn(self):
        """Do the least that the table asks of a person; False if it asks nothing."""
        snapshot, board = self.snapshot, self.board
        asked = [p["seat"] for p in snapshot["people"] if p["seat"] in board["toAct"]]
        seat = board["seat"] if board["seat"] in asked else next(iter(asked), None)
        if snapshot["settlement"]:
            refused = self.send("dismiss", round=snapshot["settlement"]["round"])
        elif snapshot["curtain"] is not None:
            refused = self.lift()
        elif seat is None:
            return False
        elif board["decision"] == "offer":
            refused = self.move("offer", seat, card=board["hand"][0]["card"])
        elif board["decision"] == "price":
            refused = self.move("price", seat, amount=0)
        else:
            refused = self.move("pass", seat)
        assert refused is None
        return True

    def play_out(self):
        while self.take_turn() or self.clock.timers:
            if not self.take_turn() and self.clock.timers:
                self.clock.step()
        assert self.game.over


def upto(limit, name=None):
    """A bot that pays up to a fixed amount."""
    bot = ma.bots.Cautious(name or f"Upto{limit // 1000}")
    bot.choose_limit = lambda view: limit
    return bot


def holding(*cards, players=("Ada", "Ben", "Cleo"), **options):
    """A game in which seat 0 holds these cards."""
    return ma.Game(players, hands=[cards], seed=1, **options)
