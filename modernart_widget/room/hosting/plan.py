"""What a match is to be, and how it seats the people who have come."""

import itertools
import math
import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import asdict

from modernart_widget.bots.base import Bot
from modernart_widget.bots.levels import BUILT_IN, styles
from modernart_widget.engine.cards import CARDS
from modernart_widget.engine.deck import Deck, shuffle, shuffled_deck
from modernart_widget.engine.rules import FEWEST_SEATS, MOST_SEATS, OPTIONS, Rules, check_seats
from modernart_widget.table.seats import CUSTOM, GALLERIES
from modernart_widget.wire import room_snapshots, table_snapshots


class BotSeat(msgspec.Struct, frozen=True):
    """`key` is that of a built-in bot, or "custom". With no `name`, it gets a gallery's."""

    key: str
    name: str | None = None

    def occupant(self) -> Bot:
        """A user's bot runs in the sandbox, so here there is only its name."""
        return Bot(self.name) if self.key == CUSTOM else BUILT_IN[self.key]()


class Plan(msgspec.Struct, frozen=True):
    """Two calls with equal plans are the same match. One from a button is no `call`, and always new."""

    rules: table_snapshots.Rules
    seats: int | None
    seed: int | None
    same_deal: bool
    bots: str | tuple[BotSeat, ...]
    pace: float
    move_time: float
    hints: bool
    call: bool

    def game_rules(self) -> Rules:
        """Raises ValueError if they are no rules, or not for so many seats."""
        rules = Rules(**asdict(self.rules))
        check_seats(rules, self.seats or FEWEST_SEATS)
        return rules

    def setup(self) -> room_snapshots.Setup:
        level = self.bots if isinstance(self.bots, str) else None
        return room_snapshots.Setup(self.rules, self.seats, self.same_deal, level, self.pace, self.move_time)

    def bot_seats(self) -> tuple[BotSeat, ...]:
        if isinstance(self.bots, str):
            return tuple(BotSeat(f"{self.bots}/{style}") for style in styles(self.bots))
        return self.bots


def wire_rules(rules: Rules) -> table_snapshots.Rules:
    return table_snapshots.Rules(**{name: getattr(rules, name) for name in OPTIONS})


class Drawn(NamedTuple):
    """A table before its first move. A seat holds a place in the list of people, or a bot."""

    deck: Deck
    seats: list[int | BotSeat]


def draw(plan: Plan, people: int) -> Iterator[Drawn]:
    """As few tables as can be, whose numbers of people differ by one at most."""
    rng = random.SystemRandom() if plan.seed is None else random.Random(f"room/{plan.seed}")
    most = plan.seats or (FEWEST_SEATS if plan.rules.mystery_hand else MOST_SEATS)
    count = math.ceil(people / most)
    order = shuffle(list(range(people)), rng)
    deck = tuple(shuffle(list(CARDS), rng)) if plan.seed is None else shuffled_deck(plan.seed)
    bots = itertools.cycle(plan.bot_seats())
    for number in range(count):
        group = order[number::count]
        # One deck gives the same hands only at tables of one size.
        size = plan.seats or max(FEWEST_SEATS, math.ceil(people / count) if plan.same_deal else len(group))
        if plan.same_deal:  # and the same bot has a seat wherever it is spare
            bots = itertools.cycle(plan.bot_seats())
        seats: list[int | BotSeat] = [*group, *reversed(list(itertools.islice(bots, size - len(group))))]
        yield Drawn(deck if plan.same_deal or not number else tuple(shuffle(list(CARDS), rng)), seats)


def gallery_name(taken: Sequence[str]) -> str:
    """For a bot with no name of its own."""
    return next(name for name in GALLERIES if name not in taken)
