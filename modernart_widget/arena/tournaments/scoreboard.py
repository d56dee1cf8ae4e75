"""The games that are played and those that wait, and the withdrawal of bots that keep failing."""

import heapq
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from modernart_widget.arena.tournaments.referee import Fault, PlayedGame, Report
from modernart_widget.arena.tournaments.schedule import Fixture, Schedule
from modernart_widget.sandbox.tracebacks import ERROR, TIME
from modernart_widget.sandbox.worker import SETTING_UP

MOST_STOPS = 3
MOST_BAD_GAMES = 10


@dataclass
class Scoreboard:
    """All that has been played. The players are numbered: the entrants, the panel, and last the stand-in."""

    schedule: Schedule
    entrants: int
    names: tuple[str, ...]
    games: dict[int, PlayedGame] = field(default_factory=dict)
    # Games with a fault that were then played anew. They can be opened, under numbers past the schedule's.
    annulled: dict[int, tuple[Fixture, PlayedGame]] = field(default_factory=dict)
    withdrawn: dict[int, str] = field(default_factory=dict)  # with the reason

    @property
    def stand_in(self) -> int:
        return len(self.names) - 1

    @property
    def panel(self) -> tuple[str, ...]:
        return self.names[self.entrants : self.stand_in]

    def fixture(self, number: int) -> Fixture:
        """A game of the schedule, with the stand-in for those who are withdrawn by now."""
        return self.schedule[number].without(self.withdrawn, self.stand_in)

    def faults(self) -> list[tuple[int, int, Fault]]:
        """Every fault, after the numbers of its game and of its player."""
        faulty = {n: (self.fixture(n), played) for n, played in self.games.items() if played.faults}
        return [
            (number, fixture.lineup[fault.seat], fault)
            for number, (fixture, played) in sorted((faulty | self.annulled).items())
            for fault in played.faults
        ]


class GameQueue:
    """Fills a scoreboard. Games come back in any order, but are judged in the order of the schedule.

    So who is withdrawn, and when, does not depend on the number of workers or on their speed.
    """

    def __init__(self, scoreboard: Scoreboard) -> None:
        self.scoreboard, self.schedule, self.games = scoreboard, scoreboard.schedule, scoreboard.games
        self.own_names: dict[int, str] = {}  # what the bots call themselves once they are made
        self.waiting = list(range(len(self.schedule)))  # a heap
        self.dropped: set[int] = set()  # games with no entrant left in them
        self._judged: set[int] = set()
        self._next = 0
        self._seen: defaultdict[int, set[int]] = defaultdict(set)
        self._bad_games: defaultdict[int, set[int]] = defaultdict(set)
        self._stops: Counter[int] = Counter()
        self._due = Counter(player for _, lineup in self.schedule.tables for player in set(lineup))

    def take(self, most: int) -> list[Fixture]:
        fixtures: list[Fixture] = []
        while self.waiting and len(fixtures) < most:
            if (number := heapq.heappop(self.waiting)) not in self.dropped:
                fixtures.append(self.scoreboard.fixture(number))
        return fixtures

    def enter(self, sent: Sequence[Fixture], reports: Sequence[Report]) -> None:
        """Keep the games that came back and still hold. The others wait again."""
        for fixture, played, names in reports:
            if fixture == self.scoreboard.fixture(fixture.number):
                # A bot tends to fail in the same way again, so keep each text once.
                faults = tuple(
                    fault._replace(traceback=sys.intern(fault.traceback)) for fault in played.faults
                )
                self.games[fixture.number] = played._replace(faults=faults)
            for player, name in zip(fixture.lineup, names, strict=True):
                if name:
                    self.own_names.setdefault(player, name)
        for fixture in sent:
            if fixture.number not in self.games:
                heapq.heappush(self.waiting, fixture.number)
        while self._next in self.games or self._next in self.dropped:
            number, self._next = self._next, self._next + 1
            if number in self.games and number not in self._judged:
                self._judge(number)

    def _judge(self, number: int) -> None:
        self._judged.add(number)
        lineup, faults = self.scoreboard.fixture(number).lineup, self.games[number].faults
        for player in lineup:
            self._seen[player].add(number)
        for fault in faults:
            self._bad_games[lineup[fault.seat]].add(number)
            if fault.kind != ERROR:
                hung_at_start = fault.kind == TIME and fault.move == SETTING_UP  # which costs far longer
                self._stops[lineup[fault.seat]] += MOST_STOPS if hung_at_start else 1
        for player in sorted({lineup[fault.seat] for fault in faults} - {self.scoreboard.stand_in}):
            if reason := self._reason_to_withdraw(player):
                self._withdraw(player, reason)

    def _reason_to_withdraw(self, player: int) -> str | None:
        bad, seen = len(self._bad_games[player]), len(self._seen[player])
        if self._stops[player] >= MOST_STOPS:
            return "it kept hanging, crashing or running out of memory"
        if bad >= min(MOST_BAD_GAMES, self._due[player] * self.schedule.seats) and 2 * bad > seen:
            return f"it failed in {bad:,} of its first {seen:,} games"
        return None

    def _withdraw(self, player: int, reason: str) -> None:
        scoreboard, numbers = self.scoreboard, self.schedule.games_of(player)
        for number in numbers:
            if played := self.games.pop(number, None):
                if played.faults and number in self._judged:
                    new_number = len(self.schedule) + len(scoreboard.annulled)
                    scoreboard.annulled[new_number] = scoreboard.fixture(number), played
                self._judged.discard(number)
                heapq.heappush(self.waiting, number)
        scoreboard.withdrawn[player] = reason
        self.dropped.update(n for n in numbers if min(scoreboard.fixture(n).lineup) >= scoreboard.entrants)
        self._next = min(self._next, numbers[0])
