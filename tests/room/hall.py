"""A room's host in the test's own process, on a hand-turned clock, with no sockets."""

import queue
import secrets

import msgspec

import modernart_widget as ma
from modernart_widget.room.hosting.host import RoomHost
from modernart_widget.room.hosting.journal import Journal
from modernart_widget.room.hosting.people import Device
from modernart_widget.room.matches import planned
from modernart_widget.wire.room_snapshots import Door
from tests.clock import HandClock
from tests.room.devices import PATIENCE, next_intent

CALL = {"seats": None, "rules": "blitz", "seed": 1, "same_deal": False, "bots": "normal"}
CALL |= {"pace": 0, "move_time": 60, "hints": False}


class Screen:
    """Its `snapshot` changes only when the room says so, as on a real one."""

    def __init__(self, hall, key=None):
        self.hall, self.key, self.is_stale, self._snapshot = hall, key, False, None
        self.connect()

    def connect(self):
        room = self.hall.room
        self.device = room.people.device(self.key) if self.key else Device(manages=True)
        room.attach(self.device, self._changed)

    def drop(self):
        self.hall.room.detach(self.device, self._changed)

    def _changed(self):
        self.is_stale = True

    @property
    def snapshot(self):
        if self.is_stale:
            self._snapshot = msgspec.json.decode(msgspec.json.encode(self.hall.room.snapshot(self.device)))
            self.is_stale = False
        return self._snapshot

    def send(self, type, **fields):
        """Returns the key of the refusal, if there is one."""
        self.reply = self.hall.room.answer(self.device, {"type": type, "id": "1", **fields})
        self.is_stale |= self.reply is None
        return self.reply and self.reply.refused and self.reply.refused.key

    def do(self, type, **fields):
        assert self.send(type, **fields) is None, self.reply
        return self.reply and self.reply.data

    @property
    def table(self):
        return self.snapshot["table"]["snapshot"]

    @property
    def seat(self):
        return self.snapshot["me"]["seat"]

    def presence(self, seat):
        return next(person for person in self.snapshot["table"]["people"] if person["seat"] == seat)

    def move(self, verb, **fields):
        lot = self.table["board"]["lot"]
        own = {
            "seat": self.seat,
            "token": self.table["people"][0]["token"],
            "answers": lot and lot["highBid"],
        }
        return self.send("move", verb=verb, **(own | fields))

    def offer(self):
        card = next(held["card"] for held in self.table["board"]["hand"] if "double" not in held["card"])
        assert self.move("offer", card=card) is None

    def take_turn(self, rng=None):
        if intent := next_intent(self.snapshot, rng):
            self.do(**intent)
        return intent


class Hall:
    def __init__(self, folder):
        self.folder, self.phones = folder, []
        self._open()

    def _open(self):
        self.clock, self.thoughts = HandClock(), queue.SimpleQueue()
        self.journal = Journal(self.folder)
        self.room = RoomHost(self.clock, self.thoughts.put, self.journal, self)
        self.host = Screen(self)

    def restart(self, phones=None):
        """As after a kill: nothing is written on the way out."""
        self.room.close()
        self._open()
        for phone in self.phones if phones is None else phones:
            phone.connect()

    def door(self):
        return Door("http://127.0.0.1:1/abc", [], "local", [], False)

    def phone(self, name=None):
        phone = Screen(self, secrets.token_hex(16))
        if name is not None:
            phone.do("join", name=name)
            self.phones.append(phone)
        return phone

    def start(self, people=0, **options):
        """Returns the phones of the first table, by seat."""
        for number in range(people):
            self.phone(f"P{number}")
        plan, pickles = planned(**(CALL | options))
        with self.room.changing():
            match = self.room.match_of(plan)
            match.bots.take(pickles)
            self.room.start(match)
        at_first = [phone for phone in self.phones if phone.snapshot["me"]["table"] == 1]
        return sorted(at_first, key=lambda phone: phone.seat)

    @property
    def match(self):
        return self.room.current

    @property
    def game(self):
        return self.match.tables[0].game

    def wait(self, seconds=0):
        """Time stands still while a sandbox thinks."""
        self.clock.advance(seconds)
        while self.match and any(table._thinking for table in self.match.tables):
            self.think()
            self.clock.advance(0)

    def think(self):
        self.thoughts.get(timeout=PATIENCE)()

    def news(self):
        """What the host's screen shows, once the news has gone round."""
        self.wait(0.2 + 0.002 * len(self.room.people.devices))
        return self.host.snapshot

    def play(self, until=None, rng=None, phones=None):
        until = until or (lambda: self.match.stage == "over")
        for _ in range(5_000):
            for phone in self.phones if phones is None else phones:
                if until():
                    return
                phone.take_turn(rng)
            self.wait()
            if until():
                return
        raise AssertionError("It never ended.")


def only(auction, **options):
    return ma.Rules(auction=auction, **options)
