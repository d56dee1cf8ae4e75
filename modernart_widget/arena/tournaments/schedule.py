"""Who plays whom. Each table has a deal and its players, and plays once in each rotation of the seats."""

import hashlib
import itertools
import math
import operator
import random
from collections import Counter
from collections.abc import Container, Iterator
from typing import NamedTuple

Lineup = tuple[int, ...]

_SAMPLE_EVERY = 50  # deals


class Fixture(NamedTuple):
    """One game to play."""

    number: int
    deal: int
    rotation: int
    lineup: Lineup  # the player in each seat

    def without(self, withdrawn: Container[int], stand_in: int) -> "Fixture":
        lineup = tuple([stand_in if player in withdrawn else player for player in self.lineup])
        return Fixture(self.number, self.deal, self.rotation, lineup)


class Schedule:
    """The games of a tournament, by number.

    The tables are dealt in turn to `lanes`, which have no bearing on each other. Against a panel, each
    entrant has one.
    """

    def __init__(self, tables: list[tuple[int, Lineup]], seats: int, lanes: int = 1) -> None:
        self.tables = tables
        self.seats = seats
        self.lanes = lanes

    def __len__(self) -> int:
        return len(self.tables) * self.seats

    def __getitem__(self, number: int) -> Fixture:
        table, rotation = divmod(number, self.seats)
        deal, lineup = self.tables[table]
        return Fixture(number, deal, rotation, lineup[rotation:] + lineup[:rotation])

    def lane_of(self, number: int) -> int:
        return number // self.seats % self.lanes

    def games_in(self, lane: int) -> list[int]:
        tables = range(lane, len(self.tables), self.lanes)
        return [table * self.seats + rotation for table in tables for rotation in range(self.seats)]

    def games_of(self, player: int, lane: int = 0) -> list[int]:
        return [number for number in self.games_in(lane) if player in self.tables[number // self.seats][1]]

    def sample(self) -> set[int]:
        """A game of each player's first two tables, and one of every few deals."""
        met: Counter[int] = Counter()
        numbers = set()
        for table, (deal, lineup) in enumerate(self.tables):
            if deal % _SAMPLE_EVERY == 0 or any(met[player] < 2 for player in lineup):
                numbers.add(table * self.seats)
                met.update(set(lineup))
        return numbers


def all_against_all(entrants: int, seats: int, games: int) -> Schedule:
    """The fewest tables that give everyone the same number of seats, and `games` games or more."""
    count = math.ceil(games / seats)
    if entrants > seats:
        count = math.ceil(count * entrants / seats)
    while count * seats % entrants:
        count += 1
    return Schedule(list(enumerate(_lineups(entrants, seats, count))), seats)


def against_panel(entrants: int, panel: int, seats: int, games: int) -> Schedule:
    """Each entrant meets the same opponents on the same deals. The panel is numbered after the entrants."""
    tables = []
    for deal, lineup in enumerate(_lineups(panel, seats - 1, math.ceil(games / seats))):
        turn = deal % len(lineup)  # so that no member is always the entrant's neighbour
        opponents = tuple(entrants + member for member in lineup[turn:] + lineup[:turn])
        tables += [(deal, (entrant, *opponents)) for entrant in range(entrants)]
    return Schedule(tables, seats, lanes=entrants)


def derived_seed(*parts: object) -> int:
    """A seed that depends on all of `parts`, alike on every machine."""
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=8).digest())


def _lineups(players: int, seats: int, count: int) -> Iterator[Lineup]:
    left_of = [[0] * players for _ in range(players)]
    for group in _groups(players, seats, count):
        # Who sits on your left matters, so take the order whose neighbours have been so least often.
        orders = ((group[0], *rest) for rest in itertools.permutations(group[1:]))
        lineup = min(orders, key=lambda order: sum([left_of[a][b] for a, b in _neighbours(order)]))
        for a, b in _neighbours(lineup):
            left_of[a][b] += 1
        yield lineup


def _neighbours(lineup: Lineup) -> Iterator[tuple[int, int]]:
    return zip(lineup, lineup[1:] + lineup[:1], strict=True)


def _groups(players: int, seats: int, count: int) -> Iterator[list[int]]:
    if players <= seats:  # everyone plays, and the spare seats go round
        turns = itertools.cycle(range(players))
        yield from (sorted(itertools.islice(turns, seats)) for _ in range(count))
        return
    rng = random.Random(0)
    due = [math.ceil(count * seats / players)] * players
    met = [[0] * players for _ in range(players)]
    for tables_left in range(count, 0, -1):
        group = _strangers(due, met, seats, tables_left, rng)
        for player in group:
            due[player] -= 1
        for a, b in itertools.permutations(group, 2):
            met[a][b] += 1
        yield group


def _strangers(
    due: list[int], met: list[list[int]], seats: int, tables_left: int, rng: random.Random
) -> list[int]:
    """The next table: those who have played least, and have met each other least."""
    costs = [
        math.inf if not tables else -math.inf if tables >= tables_left else (rng.random() - tables) / 2
        for tables in due
    ]
    group: list[int] = []
    for _ in range(seats):
        player = costs.index(min(costs))
        group.append(player)
        costs = list(map(operator.add, costs, met[player]))
        costs[player] = math.inf
    return group
