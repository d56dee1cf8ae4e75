"""The games that are played and those that wait, and the withdrawal of bots that keep failing."""

import heapq
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from modernart_widget.arena.tournaments.referee import FIGURES, OWN_MOVES, Fault, PlayedGame, Report
from modernart_widget.arena.tournaments.schedule import Fixture, Schedule
from modernart_widget.sandbox.tracebacks import ERROR, TIME
from modernart_widget.sandbox.worker import SETTING_UP

MOST_STOPS = 3
MOST_BAD_GAMES = 10
FAILURES_FOR_A_MOVE = 50  # against a panel, a bot with more for each move of its own is not playing


@dataclass
class Scoreboard:
    """All that has been played. The players are numbered: the entrants, the panel, and last the stand-in."""

    schedule: Schedule
    entrants: int
    names: tuple[str, ...]
    games: dict[int, PlayedGame] = field(default_factory=dict)
    own_names: dict[int, str] = field(
        default_factory=dict
    )  # what the bots call themselves once they are made
    assigned: dict[int, set[str]] = field(default_factory=dict)  # the names in modules that each assigned to
    unsteady: set[int] = field(default_factory=set)  # who moved otherwise when a game was played twice
    # By lane: who is withdrawn and why, and the games with a fault that were then played anew.
    withdrawals: defaultdict[int, dict[int, str]] = field(default_factory=partial(defaultdict, dict))
    replaced: defaultdict[int, list[tuple[Fixture, PlayedGame]]] = field(
        default_factory=partial(defaultdict, list)
    )

    @property
    def withdrawn(self) -> dict[int, str]:
        """With the reason."""
        return {player: why for _, lane in sorted(self.withdrawals.items()) for player, why in lane.items()}

    @property
    def annulled(self) -> dict[int, tuple[Fixture, PlayedGame]]:
        """The replaced games. They can be opened, under numbers past the schedule's."""
        games = [game for lane in sorted(self.replaced) for game in self.replaced[lane]]
        return dict(enumerate(games, len(self.schedule)))

    @property
    def stand_in(self) -> int:
        return len(self.names) - 1

    @property
    def panel(self) -> tuple[str, ...]:
        return self.names[self.entrants : self.stand_in]

    def fixture(self, number: int) -> Fixture:
        """A game of the schedule, with the stand-in for those who are withdrawn by now."""
        withdrawn = self.withdrawals.get(self.schedule.lane_of(number))
        return self.schedule[number].without(withdrawn, self.stand_in) if withdrawn else self.schedule[number]

    def faults(self) -> list[tuple[int, int, Fault]]:
        """Every fault, after the numbers of its game and of its player."""
        faulty = {n: (self.fixture(n), played) for n, played in self.games.items() if played.faults}
        return [
            (number, fixture.lineup[fault.seat], fault)
            for number, (fixture, played) in sorted((faulty | self.annulled).items())
            for fault in played.faults
        ]


class GameQueue:
    """Fills one lane of a scoreboard. Games come back in any order, but are judged in that of the schedule.

    So who is withdrawn, and when, does not depend on the number of workers or on their speed.
    """

    def __init__(self, scoreboard: Scoreboard, lane: int) -> None:
        self.scoreboard, self.schedule, self.games = scoreboard, scoreboard.schedule, scoreboard.games
        self.lane = lane
        self._numbers = self.schedule.games_in(lane)
        self.waiting = self._numbers[:]  # a heap
        self.dropped: set[int] = set()  # games with no entrant left in them
        self._judged: set[int] = set()
        self._next = 0  # in `_numbers`
        self._seen: defaultdict[int, set[int]] = defaultdict(set)
        self._bad_games: defaultdict[int, set[int]] = defaultdict(set)
        self._stops: Counter[int] = Counter()
        self._failures: Counter[int] = Counter()
        self._own_moves: defaultdict[int, float] = defaultdict(float)
        tables = self.schedule.tables[lane :: self.schedule.lanes]
        self._due = Counter(player for _, lineup in tables for player in set(lineup))

    def take(self, most: int) -> list[Fixture]:
        numbers = [heapq.heappop(self.waiting) for _ in range(min(most, len(self.waiting)))]
        return [self.scoreboard.fixture(number) for number in numbers]

    def enter(self, sent: Sequence[Fixture], reports: Sequence[Report]) -> None:
        """Keep the games that came back and still hold. The others wait again."""
        for report in reports:
            self._keep(report)
        for fixture in sent:
            if fixture.number not in self.games and fixture.number not in self.dropped:
                heapq.heappush(self.waiting, fixture.number)
        while self._next < len(self._numbers):
            number = self._numbers[self._next]
            if number not in self.games and number not in self.dropped:
                break
            self._next += 1
            if number in self.games and number not in self._judged:
                self._judge(number)

    def _keep(self, report: Report) -> None:
        scoreboard, fixture, played = self.scoreboard, report.fixture, report.played
        if fixture == scoreboard.fixture(fixture.number):
            self.games[fixture.number] = played._replace(faults=tuple(map(_shared, played.faults)))
            if report.unsteady is not None:
                scoreboard.unsteady.add(fixture.lineup[report.unsteady])
        for player, name in zip(fixture.lineup, report.names, strict=True):
            if name:
                scoreboard.own_names.setdefault(player, name)
        for seat, name in report.assigned:
            scoreboard.assigned.setdefault(fixture.lineup[seat], set()).add(name)

    def _judge(self, number: int) -> None:
        self._judged.add(number)
        lineup, (_, figures, faults) = self.scoreboard.fixture(number).lineup, self.games[number]
        for seat, player in enumerate(lineup):
            self._seen[player].add(number)
            self._own_moves[player] += figures[seat * FIGURES + OWN_MOVES]
        for fault in faults:
            self._bad_games[lineup[fault.seat]].add(number)
            self._failures[lineup[fault.seat]] += fault.times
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
        # In an open field, harmless moves are a gift to those at its table. Against a panel, only it pays.
        if self.scoreboard.panel and self._failures[player] <= FAILURES_FOR_A_MOVE * self._own_moves[player]:
            return None
        if bad >= min(MOST_BAD_GAMES, self._due[player] * self.schedule.seats) and 2 * bad > seen:
            return f"it failed in {bad:,} of its first {seen:,} games"
        return None

    def _withdraw(self, player: int, reason: str) -> None:
        scoreboard, numbers = self.scoreboard, self.schedule.games_of(player, self.lane)
        for number in numbers:
            if played := self.games.pop(number, None):
                if played.faults and number in self._judged:
                    scoreboard.replaced[self.lane].append((scoreboard.fixture(number), played))
                self._judged.discard(number)
                self.waiting.append(number)
        scoreboard.withdrawals[self.lane][player] = reason
        self.dropped.update(n for n in numbers if min(scoreboard.fixture(n).lineup) >= scoreboard.entrants)
        self.waiting = sorted(set(self.waiting) - self.dropped)
        self._next = min(self._next, self._numbers.index(numbers[0]))


def _shared(fault: Fault) -> Fault:
    """A bot tends to fail in the same way again, so keep each text once."""
    return fault._replace(
        traceback=sys.intern(fault.traceback), elsewhere=tuple(map(_shared, fault.elsewhere))
    )
