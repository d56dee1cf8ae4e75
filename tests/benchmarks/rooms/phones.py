"""A room's clients. They send what the page sends, and are light enough for a thousand in one process."""

import asyncio
import math
import random
import secrets
import time

import msgspec

from modernart_widget.engine.cards import ARTISTS, Card
from modernart_widget.room.joining.connection import socket_address
from modernart_widget.wire.room_snapshots import Frame
from tests.benchmarks.rooms.waves import GROUP, connect

AT_ONCE = 50  # phones that connect together
THINKING = 0.05  # seconds, which keep a phone under the room's rate
# Another's move came first. In a live auction that is no error.
OVERTAKEN = {"room.refused.came-second", "refused.new-bid", "refused.stale"}
FRAMES = msgspec.json.Decoder(Frame)


class Phone:
    """It reads each frame as it comes, as a page does."""

    def __init__(self):
        self.socket = self.snapshot = self.reply = None
        self.news, self.hung_up = asyncio.Event(), False
        self.clock = -math.inf  # the room's time less ours
        self.moves, self.longest_wait = 0, 0.0

    @classmethod
    async def join(cls, url, name):
        phone = cls()
        phone.socket = await connect(socket_address(url), on_message_callback=phone.take)
        phone.socket.write_message({"key": secrets.token_hex(16)})
        await phone.wait()
        assert not await phone.ask(type="join", name=name)
        return phone

    @property
    def table(self):
        return self.snapshot.table and self.snapshot.table.snapshot

    @property
    def group(self):
        return self.snapshot.me.table

    def take(self, text):
        self.news.set()
        if text is None:
            self.hung_up = True
            return
        frame = FRAMES.decode(text)
        self.clock = max(frame.now - time.monotonic(), self.clock)
        self.snapshot, self.reply = frame.snapshot or self.snapshot, frame.reply or self.reply

    async def wait(self):
        assert not self.hung_up, f"The room hung up, with code {self.socket.close_code}."
        self.news.clear()
        await self.news.wait()

    def send(self, **intent):
        self.reply = None
        self.socket.write_message({**intent, "id": secrets.token_hex(5), "at": time.monotonic() + self.clock})

    async def ask(self, **intent):
        """Gives the refusal's key, if there is one."""
        start = time.perf_counter()
        self.send(**intent)
        while not self.reply:
            await self.wait()
        self.longest_wait = max(self.longest_wait, time.perf_counter() - start)
        return self.reply.refused and self.reply.refused.key

    def move(self, verb, **fields):
        [me] = self.table.people
        return {"type": "move", "seat": me.seat, "token": me.token, "verb": verb, **fields}

    async def play(self, choose, until):
        """Makes the moves that `choose` gives, and dismisses settlements. Any trouble fails."""
        while not (self.table and until(self.table)):
            table = self.table
            reading = table and self.snapshot.table.reading
            if table and table.settlement and not (reading and table.board.seat not in reading.seats):
                assert not await self.ask(type="dismiss", round=table.settlement.round)
            elif table and table.board.seat in table.board.to_act and not reading:
                refused = await self.ask(**self.move(**choose(table.board)))
                assert not refused or refused in OVERTAKEN, (
                    f"{refused}; it waited up to {self.longest_wait:.1f} s"
                )
                self.moves += not refused
                await asyncio.sleep(THINKING)
            else:
                await self.wait()
            people = self.snapshot.table.people if self.table else []
            assert not self.snapshot.error and not any(person.misses for person in people)

    async def come_to_auction(self):
        await self.play(without_bidding, lambda table: table.board.decision == "bid")

    async def bid(self, amount):
        self.send(**self.move("bid", amount=amount))
        heard = {}
        while len(heard) < GROUP:
            await self.wait()
            assert not (self.reply and self.reply.refused), self.reply
            board, now = self.table.board, time.perf_counter()
            waiting = board.to_act if board.decision == "bid" else ()
            heard = {seat: now for seat in range(GROUP) if seat not in waiting} | heard
        return heard

    async def finish_game(self):
        await self.play(at_random, lambda table: table.board.final)


def without_bidding(board):
    """Offers the artist who has had fewest cards, so that the game has many lots."""
    if board.decision != "offer":
        return {"verb": "pass"}
    played = dict(zip(ARTISTS, board.artists, strict=True))
    cards = [Card(held.card) for held in board.hand]
    card = min(cards, key=lambda card: (card.auction == "double", played[card.artist].played))
    return {"verb": "offer", "card": card.id}


def at_random(board):
    cards = [held.card for held in board.hand if held.playable]
    lot, limit = board.lot, min(board.seats[board.seat].money, random.randrange(0, 20_000, 1_000))
    if cards:
        return {"verb": board.decision, "card": random.choice(cards)}
    if board.decision == "price":
        return {"verb": "price", "amount": limit}
    if board.decision == "buy" and lot.price <= limit:
        return {"verb": "buy"}
    if board.decision == "bid" and lot.high_bid < limit:
        return {"verb": "bid", "amount": limit}
    return {"verb": "pass", "answers": lot.high_bid}


async def phones(url, count):
    found = []
    for start in range(0, count, AT_ONCE):
        numbers = range(start, min(start + AT_ONCE, count))
        found += await asyncio.gather(*[Phone.join(url, f"Student {number}") for number in numbers])
    return found
