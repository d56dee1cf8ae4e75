"""Sending batches of games to a backend, and collecting them, until all are played."""

import contextlib
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field

from modernart_widget.arena.tournaments.executors import Backend
from modernart_widget.arena.tournaments.referee import Batch, Report
from modernart_widget.arena.tournaments.schedule import Fixture
from modernart_widget.arena.tournaments.scoreboard import GameQueue
from modernart_widget.engine.rules import Rules
from modernart_widget.sandbox.pickling import PickledBot
from modernart_widget.sandbox.supervisor import WAKE_SECONDS

INTERRUPTED = "it was interrupted"


@dataclass
class Dispatcher:
    queue: GameQueue
    backend: Backend
    pickles: Sequence[PickledBot]
    rules: Rules
    seed: int
    _running: dict[Future[list[Report]], list[Fixture]] = field(default_factory=dict)
    _losses: int = 0

    def run(self, show_progress: Callable[[int], None]) -> str | None:
        """Play. If it ends early, says why."""
        try:
            while self._hand_out():
                done, _ = wait(self._running, WAKE_SECONDS, FIRST_COMPLETED)
                for future in done:
                    self._collect(future)
                show_progress(len(self.queue.games) + len(self.queue.dropped))
        except KeyboardInterrupt:
            self._wind_up()
            return INTERRUPTED
        except _BackendLost as lost:
            if not self.queue.games:
                raise lost.error from None
            self._wind_up()
            return f"its workers failed ({type(lost.error).__name__}: {lost.error})"
        finally:
            for future in self._running:
                future.cancel()
            self.backend.close()
        return None

    def _hand_out(self) -> bool:
        while len(self._running) < self.backend.slots:
            out = sum(map(len, self._running.values()))
            fixtures = self.queue.take(self.backend.batch_size(len(self.queue.waiting) + out))
            if not fixtures:
                break
            pickles = {player: self.pickles[player] for fixture in fixtures for player in fixture.lineup}
            batch = Batch(fixtures, pickles, self.rules, self.seed, self.backend.seconds)
            try:
                self._running[self.backend.submit(batch)] = fixtures
            except Exception as error:
                if not self.backend.retries:
                    raise
                raise _BackendLost(error) from error
        return bool(self._running)

    def _collect(self, future: Future[list[Report]]) -> None:
        fixtures = self._running.pop(future)
        try:
            reports = future.result()
            self._losses = 0
        except Exception as error:
            reports = []
            self._losses += 1
            if self._losses > self.backend.retries * self.backend.slots:
                raise _BackendLost(error) from error
        self.queue.enter(fixtures, reports)

    def _wind_up(self) -> None:
        """Fetch the games of the batches under way. A second interrupt does without them."""
        self.backend.halt()
        with contextlib.suppress(KeyboardInterrupt):
            under_way = [future for future in self._running if not future.cancel()]
            for future in wait(under_way, 2 * self.backend.seconds + 5).done:
                with contextlib.suppress(_BackendLost):
                    self._collect(future)


class _BackendLost(Exception):
    def __init__(self, error: Exception) -> None:
        self.error = error
