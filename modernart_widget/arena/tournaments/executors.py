"""Where batches of games are played: in this process, in its children, or on a user's executor."""

import contextlib
import math
import uuid
from collections.abc import Iterator
from concurrent.futures import Executor, Future
from typing import Any

from modernart_widget._numbers import count
from modernart_widget._spelling import brief
from modernart_widget.arena.tournaments.batches import play_games
from modernart_widget.arena.tournaments.referee import Batch, Fault, Report
from modernart_widget.sandbox.limits import Limits, local_workers, usable_cores
from modernart_widget.sandbox.process import Deaths, Stopped
from modernart_widget.sandbox.seeding import globals_restored
from modernart_widget.sandbox.supervisor import Child, ChildPool
from modernart_widget.sandbox.tracebacks import CRASH
from modernart_widget.sandbox.worker import NOBODY, SETTING_UP, Watch

_MOST_MISHAPS = 10


class Backend:
    """Plays `slots` batches at a time, each for about `seconds`."""

    slots = 1
    seconds = 0.5
    retries = 0  # of a batch that was lost
    turn_seconds = 0.0  # that a slot stays in one lane

    def batch_size(self, waiting: int) -> int:
        """Smaller towards the end, so that all workers finish together."""
        return min(200, math.ceil(waiting / (2 * self.slots)))

    def submit(self, batch: Batch, slot: int) -> Future[list[Report]]:
        raise NotImplementedError

    def halt(self) -> None:
        """Make the batches under way return what they have."""

    def close(self) -> None:
        """End every process that was started."""


class InlineBackend(Backend):
    """No guard at all: exceptions, `print` and the debugger reach the user."""

    def __init__(self) -> None:
        self._watch = Watch()
        self._interrupted = False

    def batch_size(self, waiting: int) -> int:
        return min(200, waiting)

    def submit(self, batch: Batch, slot: int) -> Future[list[Report]]:
        if self._interrupted:
            raise KeyboardInterrupt
        reports: list[Report] = []
        try:
            with globals_restored():
                for some in play_games(self._watch, batch, {}):
                    reports += some
        except KeyboardInterrupt:  # hand in the finished games first
            self._interrupted = True
        future: Future[list[Report]] = Future()
        future.set_result(reports)
        return future


class ProcessBackend(Backend):
    """A child for each core, which is replaced when it goes to another lane."""

    turn_seconds = 30.0  # long against a child's start, yet a run that is interrupted has games of several

    def __init__(self, workers: int, limits: Limits, in_scratch: bool) -> None:
        self.slots = workers
        self._pools = [ChildPool(1, limits, in_scratch=in_scratch, among=workers) for _ in range(workers)]
        self._lanes: dict[int, int] = {}  # by slot

    def submit(self, batch: Batch, slot: int) -> Future[list[Report]]:
        if self._lanes.get(slot, batch.lane) != batch.lane:
            self._pools[slot].submit(lambda child, _: child.close(), None)
        self._lanes[slot] = batch.lane
        return self._pools[slot].submit(play_guarded, batch)

    def halt(self) -> None:
        for pool in self._pools:
            pool.halt.set()

    def close(self) -> None:
        self.halt()
        with contextlib.ExitStack() as stack:
            for pool in self._pools:
                stack.callback(pool.close)


class ExecutorBackend(Backend):
    """Each task watches a child of its own, so that no bot can take the executor's worker down."""

    seconds = 5.0  # long against a child's start, short against an impatient user
    retries = 3

    def __init__(self, executor: Executor, workers: int | None, limits: Limits, in_scratch: bool) -> None:
        self.slots = workers or _size_of(executor)
        self._executor, self._limits, self._in_scratch = executor, limits, in_scratch

    def batch_size(self, waiting: int) -> int:
        return min(2_000, max(20, math.ceil(waiting / self.slots)))

    def submit(self, batch: Batch, slot: int) -> Future[list[Report]]:
        return self._executor.submit(_Task(batch, self._limits, self._in_scratch))


def choose_backend(workers: int | None, executor: Any, limits: Limits, in_scratch: bool) -> Backend:
    if workers is not None:
        workers = count("workers", workers)
    if executor is None:
        return InlineBackend() if workers == 0 else ProcessBackend(local_workers(workers), limits, in_scratch)
    if workers == 0:
        raise ValueError("workers=0 plays in this process, so it cannot go with executor=.")
    if hasattr(executor, "get_executor"):  # a Dask client
        executor = executor.get_executor()
    if isinstance(executor, type) or not hasattr(executor, "submit"):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {brief(executor)}.")
    return ExecutorBackend(executor, workers, limits, in_scratch)


class _Task:
    """One opaque callable, since Dask looks inside arguments, and would merge tasks that look alike."""

    def __init__(self, batch: Batch, limits: Limits, in_scratch: bool) -> None:
        self.batch, self.limits, self.in_scratch = batch, limits, in_scratch
        self.token = uuid.uuid4().hex
        self.__name__ = "modernart-games"

    def __call__(self) -> list[Report]:
        with contextlib.closing(Child(self.limits, in_scratch=self.in_scratch)) as child:
            return play_guarded(child, self.batch)


def _size_of(executor: Any) -> int:
    """How many tasks an executor runs at once. The interface does not say, so ask the kinds that we know."""
    with contextlib.suppress(AttributeError):
        return int(executor._max_workers)
    with contextlib.suppress(AttributeError):
        return sum(executor._client.nthreads().values()) or usable_cores()
    return usable_cores()


def play_guarded(child: Child, batch: Batch) -> list[Report]:
    """The games that were finished. It ends after a game that cost a process, for that to be judged."""
    reports: list[Report] = []
    try:
        for some in child.run(play_games, batch, {}):
            reports += some
    except Stopped as stopped:
        if stopped.piece >= len(reports):
            reports += _play_again(child, batch._replace(fixtures=[batch.fixtures[stopped.piece]]), stopped)
    return reports


def _play_again(child: Child, batch: Batch, stopped: Stopped) -> Iterator[Report]:
    """The game from its start, with harmless moves for a bot from where it was stopped.

    A crash that may have come from outside blames nobody, unless it comes again and again.
    """
    pickles = [batch.pickles[player] for player in batch.fixtures[0].lineup]
    faults: dict[int, Fault] = {}
    benched: dict[int, int] = {}
    deaths, mishaps = Deaths(), 0
    while True:
        seat, in_doubt = stopped.who, False
        if seat != NOBODY and stopped.kind == CRASH and (stopped.killed or pickles[seat].built_in):
            in_doubt = deaths.excuse(stopped)
            users = [other for other, pickled in enumerate(pickles) if not pickled.built_in]
            if len(users) == 1:  # whoever was running, its thread or its alarm has done it
                seat = users[0]
        if in_doubt:
            pass
        elif seat == NOBODY or benched.get(seat) == SETTING_UP:
            mishaps += 1
            if mishaps == _MOST_MISHAPS:
                raise RuntimeError(f"The worker process keeps failing, through no bot's fault: {stopped}")
        elif seat in faults:  # it does not play alike each time
            benched[seat] = SETTING_UP
        else:
            traceback = stopped.explain(pickles[seat].sources)
            faults[seat] = Fault(seat, stopped.step, stopped.kind, str(stopped), traceback)
            benched[seat] = stopped.step
        try:
            reports = [report for some in child.run(play_games, batch, benched) for report in some]
        except Stopped as again:
            stopped = again
            continue
        for report in reports:
            played = report.played._replace(faults=(*report.played.faults, *faults.values()))
            yield report._replace(played=played)
        return
