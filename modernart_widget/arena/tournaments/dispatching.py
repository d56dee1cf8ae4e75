"""Sending batches of games to a backend, and collecting them, until all are played."""

import contextlib
import math
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import NamedTuple

from modernart_widget.arena.tournaments.executors import Backend
from modernart_widget.arena.tournaments.referee import Batch, Report
from modernart_widget.arena.tournaments.scoreboard import GameQueue, Scoreboard
from modernart_widget.engine.rules import Rules
from modernart_widget.sandbox.pickling import PickledBot
from modernart_widget.sandbox.supervisor import WAKE_SECONDS

INTERRUPTED = "it was interrupted"


_WORTH_A_START = 1.0  # seconds of games


class _Task(NamedTuple):
    slot: int
    batch: Batch
    sent: float


class _Turn(NamedTuple):
    """A worker's stay in a lane."""

    lane: int
    until: float


class Dispatcher:
    def __init__(
        self, scoreboard: Scoreboard, backend: Backend, pickles: Sequence[PickledBot], rules: Rules, seed: int
    ) -> None:
        self.games, self.backend = scoreboard.games, backend
        self.pickles, self.rules, self.seed = pickles, rules, seed
        self._queues = [GameQueue(scoreboard, lane) for lane in range(scoreboard.schedule.lanes)]
        self._twice = scoreboard.schedule.sample()
        self._turns: dict[int, _Turn] = {}  # by slot
        self._running: dict[Future[list[Report]], _Task] = {}
        self._pace: dict[int, float] = {}  # by lane, the seconds that a game took lately
        self._losses = 0

    def run(self, show_progress: Callable[[int], None]) -> str | None:
        """Play. If it ends early, says why."""
        try:
            while self._hand_out():
                done, _ = wait(self._running, WAKE_SECONDS, FIRST_COMPLETED)
                for future in done:
                    self._collect(future)
                show_progress(len(self.games) + sum(len(queue.dropped) for queue in self._queues))
        except KeyboardInterrupt:
            self._wind_up()
            return INTERRUPTED
        except _BackendLost as lost:
            if not self.games:
                raise lost.error from None
            self._wind_up()
            return f"its workers failed ({type(lost.error).__name__}: {lost.error})"
        finally:
            for future in self._running:
                future.cancel()
            self.backend.close()
        return None

    def _hand_out(self) -> bool:
        free = set(range(self.backend.slots)) - {task.slot for task in self._running.values()}
        for slot in sorted(free, key=lambda slot: not self._stays(slot)):
            if not (queue := self._stays(slot) or self._moves(slot)):
                continue
            out = sum(len(task.batch.fixtures) for task in self._running.values())
            fixtures = queue.take(self.backend.batch_size(out + sum(len(q.waiting) for q in self._queues)))
            pickles = {player: self.pickles[player] for fixture in fixtures for player in fixture.lineup}
            twice = frozenset(fixture.number for fixture in fixtures if fixture.number in self._twice)
            batch = Batch(fixtures, pickles, self.rules, self.seed, self.backend.seconds, twice, queue.lane)
            try:
                self._running[self.backend.submit(batch, slot)] = _Task(slot, batch, time.monotonic())
            except Exception as error:
                if not self.backend.retries:
                    raise
                raise _BackendLost(error) from error
        return bool(self._running)

    def _stays(self, slot: int) -> GameQueue | None:
        turn = self._turns.get(slot)
        if turn and self._queues[turn.lane].waiting and time.monotonic() < turn.until:
            return self._queues[turn.lane]
        return None

    def _moves(self, slot: int) -> GameQueue | None:
        """To where most is left for it. A new process is no help with a lane's last games, though."""
        workers = Counter(task.batch.lane for task in self._running.values())
        queue = max(self._queues, key=lambda queue: len(queue.waiting) / (1 + workers[queue.lane]))
        joins = workers[queue.lane] and slot in self._turns and self._turns[slot].lane != queue.lane
        if not queue.waiting or (
            joins and len(queue.waiting) * self._pace.get(queue.lane, math.inf) < _WORTH_A_START
        ):
            return None
        self._turns[slot] = _Turn(queue.lane, time.monotonic() + self.backend.turn_seconds)
        return queue

    def _collect(self, future: Future[list[Report]]) -> None:
        _, batch, sent = self._running.pop(future)
        try:
            reports = future.result()
            self._losses = 0
        except Exception as error:
            reports = []
            self._losses += 1
            if self._losses > self.backend.retries * self.backend.slots:
                raise _BackendLost(error) from error
        self._pace[batch.lane] = (time.monotonic() - sent) / max(len(reports), 1)
        self._queues[batch.lane].enter(batch.fixtures, reports)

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
