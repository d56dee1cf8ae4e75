"""Scripted devices, which talk to a real room over its socket."""

import itertools
import json
import secrets
import time

import websocket

PATIENCE = 60


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return result


def next_intent(snapshot, rng=None):
    """What a simple player would send now, or None. With an `rng`, they bid and buy now and then."""
    at, me = snapshot.get("table"), snapshot.get("me")
    if not (at and me and at["snapshot"]["people"]):
        return None
    table, seat = at["snapshot"], me["seat"]
    if table["settlement"]:
        is_read = at["reading"] and seat not in at["reading"]["seats"]
        return None if is_read else {"type": "dismiss", "round": table["settlement"]["round"]}
    board = table["board"]
    if seat not in board["toAct"] or table["options"]["paused"]:
        return None
    move = {"type": "move", "seat": seat, "token": table["people"][0]["token"]}
    cards, lot = [held["card"] for held in board["hand"] if held["playable"]], board["lot"]
    money, keen = board["seats"][seat]["money"], bool(rng) and rng.random() < 0.5
    amount = min(money, 1_000 * rng.randint(1, 15)) if rng else 0
    match board["decision"]:
        case "offer":
            return move | {"verb": "offer", "card": rng.choice(cards) if rng else cards[0]}
        case "add" if keen and cards:
            return move | {"verb": "add", "card": cards[0]}
        case "price":
            return move | {"verb": "price", "amount": amount}
        case "buy" if keen and lot["price"] <= money:
            return move | {"verb": "buy"}
        case "bid" if keen and amount > lot["highBid"]:
            return move | {"verb": "bid", "amount": amount}
    return move | {"verb": "pass", "answers": lot["highBid"] if lot else None}


class Device:
    """It reads only when it is told to. `frames` are all that it has read, and `snapshot` the latest."""

    def __init__(self, url, name=None, key=None, **options):
        self.url, self.key, self.options = url, key or secrets.token_hex(16), options
        self.frames, self.snapshot, self._ids = [], None, itertools.count()
        self.connect()
        if name is not None:
            self.do("join", name=name)

    def connect(self):
        address = f"ws{self.url.removeprefix('http')}/socket"
        self.socket = websocket.create_connection(address, PATIENCE, http_no_proxy=["*"], **self.options)
        self.socket.send(json.dumps({"key": self.key}))
        self.read()
        return self

    def close(self):
        self.socket.shutdown()

    def read(self):
        frame = json.loads(self.socket.recv())
        self.frames.append(frame)
        self.snapshot = frame.get("snapshot", self.snapshot)
        return frame

    def send(self, type, **fields):
        """Returns the reply."""
        name = f"{self.key[:4]}-{next(self._ids)}"
        self.socket.send(json.dumps({"type": type, "id": name, **fields}))
        while (reply := self.read().get("reply", {})).get("reply") != name:
            pass
        return reply

    def do(self, type, **fields):
        """Returns the reply's data."""
        reply = self.send(type, **fields)
        assert not reply["refused"], reply
        return reply["data"]

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition(self.snapshot):
            assert time.monotonic() < deadline, self.snapshot
            self.read()
        return self.snapshot

    def refresh(self):
        self.send("dismiss-error")
        return self.snapshot

    def take_turn(self, rng=None):
        """Returns the intent, if there was one to send and it was followed."""
        intent = next_intent(self.refresh(), rng)
        return intent if intent and not self.send(**intent)["refused"] else None


def play(devices, until, rng=None):
    """They take turns, no faster than the room allows."""
    deadline = time.monotonic() + 4 * PATIENCE
    while not until():
        assert time.monotonic() < deadline
        start = time.monotonic()
        for device in devices:
            device.take_turn(rng)
        time.sleep(max(0, start + 0.07 - time.monotonic()))
