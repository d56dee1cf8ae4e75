"""Running a schedule: handing out games, collecting them, and withdrawing bots that keep failing."""

import contextlib
import heapq
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait

from modernart_widget.arena.parcels import Parcel
from modernart_widget.arena.referee import Batch, Outcome, Report
from modernart_widget.arena.schedule import Fixture, Schedule
from modernart_widget.arena.supervisor import WAKE_SECONDS
from modernart_widget.arena.venues import Venue
from modernart_widget.arena.worker import SETTING_UP
from modernart_widget.engine.rules import Rules
from modernart_widget.sandbox.tracebacks import ERROR, TIME

MOST_STOPS = 3
MOST_BAD_GAMES = 10


class Books:
    """All that has been played. Games arrive in any order, but are judged in the order of the schedule.

    So who is withdrawn, and when, does not depend on the number of workers or on their speed.
    """

    def __init__(self, schedule: Schedule, entrants: int, stand_in: int) -> None:
        self.schedule, self.entrants, self.stand_in = schedule, entrants, stand_in
        self.outcomes: dict[int, Outcome] = {}
        self.annulled: list[tuple[Fixture, Outcome]] = []  # games with a fault that were then played anew
        self.withdrawn: dict[int, str] = {}
        self.names: dict[int, str] = {}
        self.waiting = list(range(len(schedule)))  # a heap
        self.dropped: set[int] = set()  # games with no entrant left in them
        self._judged: set[int] = set()
        self._next = 0
        self._seen: defaultdict[int, set[int]] = defaultdict(set)
        self._bad_games: defaultdict[int, set[int]] = defaultdict(set)
        self._stops: Counter[int] = Counter()
        self._due = Counter(player for _, lineup in schedule.tables for player in set(lineup))

    def fixture(self, number: int) -> Fixture:
        """A game as it is to be played now."""
        return self.schedule[number].without(self.withdrawn, self.stand_in)

    def take(self, most: int) -> list[Fixture]:
        fixtures: list[Fixture] = []
        while self.waiting and len(fixtures) < most:
            if (number := heapq.heappop(self.waiting)) not in self.dropped:
                fixtures.append(self.fixture(number))
        return fixtures

    def enter(self, sent: Sequence[Fixture], reports: Sequence[Report]) -> None:
        """Keep the games that came back and still hold. The others wait again."""
        for fixture, outcome, names in reports:
            if fixture == self.fixture(fixture.number):
                # A bot tends to fail in the same way again, so keep each text once.
                faults = tuple(
                    fault._replace(traceback=sys.intern(fault.traceback)) for fault in outcome.faults
                )
                self.outcomes[fixture.number] = outcome._replace(faults=faults)
            for player, name in zip(fixture.lineup, names, strict=True):
                if name:
                    self.names.setdefault(player, name)
        for fixture in sent:
            if fixture.number not in self.outcomes:
                heapq.heappush(self.waiting, fixture.number)
        while self._next in self.outcomes or self._next in self.dropped:
            number, self._next = self._next, self._next + 1
            if number in self.outcomes and number not in self._judged:
                self._judge(number)

    def _judge(self, number: int) -> None:
        self._judged.add(number)
        lineup, faults = self.fixture(number).lineup, self.outcomes[number].faults
        for player in lineup:
            self._seen[player].add(number)
        for fault in faults:
            self._bad_games[lineup[fault.seat]].add(number)
            if fault.kind != ERROR:
                hung_at_start = fault.kind == TIME and fault.move == SETTING_UP  # which costs far longer
                self._stops[lineup[fault.seat]] += MOST_STOPS if hung_at_start else 1
        for player in sorted({lineup[fault.seat] for fault in faults} - {self.stand_in}):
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
        numbers = self.schedule.games_of(player)
        for number in numbers:
            if outcome := self.outcomes.pop(number, None):
                if outcome.faults and number in self._judged:
                    self.annulled.append((self.fixture(number), outcome))
                self._judged.discard(number)
                heapq.heappush(self.waiting, number)
        self.withdrawn[player] = reason
        self.dropped.update(number for number in numbers if min(self.fixture(number).lineup) >= self.entrants)
        self._next = min(self._next, numbers[0])


class Director:
    """Keeps a venue busy until the books are full."""

    def __init__(
        self, books: Books, venue: Venue, parcels: Sequence[Parcel], rules: Rules, seed: int
    ) -> None:
        self.books, self.venue, self.parcels, self.rules, self.seed = books, venue, parcels, rules, seed
        self._running: dict[Future[list[Report]], list[Fixture]] = {}
        self._losses = 0

    def run(self, show_progress: Callable[[int], None]) -> str | None:
        """Play. If it ends early, says why."""
        try:
            while self._hand_out():
                done, _ = wait(self._running, WAKE_SECONDS, FIRST_COMPLETED)
                for future in done:
                    self._collect(future)
                show_progress(len(self.books.outcomes) + len(self.books.dropped))
        except KeyboardInterrupt:
            self._wind_up()
            return "it was interrupted"
        except _VenueLost as lost:
            if not self.books.outcomes:
                raise lost.error from None
            self._wind_up()
            return f"its workers failed ({type(lost.error).__name__}: {lost.error})"
        finally:
            for future in self._running:
                future.cancel()
            self.venue.close()
        return None

    def _hand_out(self) -> bool:
        while len(self._running) < self.venue.slots:
            out = sum(map(len, self._running.values()))
            fixtures = self.books.take(self.venue.batch_size(len(self.books.waiting) + out))
            if not fixtures:
                break
            parcels = {player: self.parcels[player] for fixture in fixtures for player in fixture.lineup}
            batch = Batch(fixtures, parcels, self.rules, self.seed, self.venue.seconds)
            try:
                self._running[self.venue.submit(batch)] = fixtures
            except Exception as error:
                if not self.venue.retries:
                    raise
                raise _VenueLost(error) from error
        return bool(self._running)

    def _collect(self, future: Future[list[Report]]) -> None:
        fixtures = self._running.pop(future)
        try:
            reports = future.result()
            self._losses = 0
        except Exception as error:
            reports = []
            self._losses += 1
            if self._losses > self.venue.retries * self.venue.slots:
                raise _VenueLost(error) from error
        self.books.enter(fixtures, reports)

    def _wind_up(self) -> None:
        """Fetch the games of the batches under way. A second interrupt does without them."""
        self.venue.halt()
        with contextlib.suppress(KeyboardInterrupt):
            under_way = [future for future in self._running if not future.cancel()]
            for future in wait(under_way, 2 * self.venue.seconds + 5).done:
                with contextlib.suppress(_VenueLost):
                    self._collect(future)


class _VenueLost(Exception):
    def __init__(self, error: Exception) -> None:
        self.error = error
