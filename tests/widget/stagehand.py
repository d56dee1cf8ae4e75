"""A table without a browser: a clock that tests turn by hand, and a front end that is only a dict."""

import heapq
import itertools
import json

import modernart_widget as ma


class HandClock:
    def __init__(self):
        self.time = 0.0
        self.run = lambda action: action()
        self._due = []
        self._order = itertools.count()

    def now(self):
        return self.time

    def call_soon(self, action):
        self.run(action)

    def call_later(self, delay, action):
        entry = (self.time + delay, next(self._order), action)
        heapq.heappush(self._due, entry)

        def cancel():
            if entry in self._due:
                self._due.remove(entry)
                heapq.heapify(self._due)

        return cancel

    @property
    def timers(self):
        return len(self._due)

    def step(self):
        """Run the next timer."""
        due, _, action = heapq.heappop(self._due)
        self.time = max(self.time, due)
        self.run(action)

    def advance(self, seconds):
        end = self.time + seconds
        while self._due and self._due[0][0] <= end:
            self.step()
        self.time = end

    def block(self, seconds):
        """A busy cell: time passes, and no timer runs."""
        self.time += seconds


def ask(widget, replies, intent):
    """Send an intent, and return its one reply: a message that lands in `replies`, or the snapshot."""
    name, before = str(int(widget._screen["followed"] or 0) + 1), len(replies)
    widget._handle_custom_msg({"id": name, **intent}, [])
    messages = [reply for reply in replies[before:] if reply["reply"] == name]
    assert len(messages) + (widget._screen["followed"] == name) == 1
    return messages[0] if messages else {}


class Browser:
    """Sends a widget intents as the front end does, and keeps all that the widget sends."""

    def __init__(self, widget):
        self.widget = widget
        self.clock = widget._clock
        self.screens = [widget._screen]
        self.replies = []
        widget.observe(lambda change: self.screens.append(change["new"]), "_screen")
        widget.send = self.replies.append

    @property
    def screen(self):
        assert self.widget._screen["error"] is None, self.widget._screen["error"]
        return json.loads(json.dumps(self.widget._screen, allow_nan=False))

    @property
    def board(self):
        return self.screen["board"]

    @property
    def game(self):
        return self.widget.game

    def send(self, type, **fields):
        """Returns the key of the refusal, if there is one."""
        reply = ask(self.widget, self.replies, {"type": type, **fields})
        assert self.screen
        return reply.get("refused", {}).get("key")

    def token(self, seat=0):
        return next(person["token"] for person in self.screen["people"] if person["seat"] == seat)

    def say(self, seat, type, **fields):
        return self.send(type, **{"seat": seat, "token": self.token(seat), **fields})

    def move(self, verb, seat=0, **fields):
        lot = self.board["lot"]
        return self.say(seat, "move", verb=verb, **{"answers": lot["highBid"] if lot else 0, **fields})

    def lift(self):
        return self.say(self.screen["curtain"], "curtain", action="lift")

    def take_turn(self):
        """Do the least that the table asks of a person; False if it asks nothing."""
        screen, board = self.screen, self.board
        asked = [p["seat"] for p in screen["people"] if p["seat"] in board["toAct"]]
        seat = board["seat"] if board["seat"] in asked else next(iter(asked), None)
        if screen["settlement"]:
            refused = self.send("dismiss", round=screen["settlement"]["round"])
        elif screen["curtain"] is not None:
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
