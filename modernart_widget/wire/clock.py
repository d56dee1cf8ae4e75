"""The clock and its timers. A host takes any `Clock`, so that tests need not wait."""

import asyncio
import contextlib
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol

Action = Callable[[], None]

LATE = 0.25


class Clock(Protocol):
    def now(self) -> float: ...

    def call_later(self, delay: float, action: Action) -> Action:
        """Schedule `action`, and return what cancels it."""
        ...


class LoopClock:
    """The kernel's event loop. Any thread may schedule on it; every action goes through `run`."""

    def __init__(self, loop: asyncio.AbstractEventLoop, run: Callable[[Action], None]) -> None:
        self._loop = loop
        self._run = run

    def now(self) -> float:
        return self._loop.time()

    def call_soon(self, action: Action) -> None:
        """At once on the loop's own thread, and from any other as soon as the loop is free."""
        if running_loop() is self._loop:
            self._run(action)
            return
        with contextlib.suppress(RuntimeError):  # the loop has closed: the kernel is shutting down
            self._loop.call_soon_threadsafe(self._run, action)

    def call_later(self, delay: float, action: Action) -> Action:
        cancelled = False
        handle: asyncio.TimerHandle | None = None

        def fire() -> None:
            if not cancelled:
                action()

        def start() -> None:
            nonlocal handle
            if not cancelled:
                handle = self._loop.call_later(delay, self._run, fire)

        def cancel() -> None:
            nonlocal cancelled
            cancelled = True
            if handle and running_loop() is self._loop:
                handle.cancel()

        self.call_soon(start)
        return cancel


def running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


class Timer:
    """One wait at a time.

    Clicks queue behind a busy cell, so a wait that ends late starts again: it must not beat a click
    that was made in time. A `strict` one does not. The action runs inside `context()`.
    """

    def __init__(
        self, clock: Clock | None, context: Callable[[], AbstractContextManager[None]], strict: bool = False
    ) -> None:
        self.clock, self._context, self._strict = clock, context, strict
        self._cancel: Action | None = None

    @property
    def running(self) -> bool:
        return self._cancel is not None

    def start(self, delay: float, action: Action) -> None:
        self.stop()
        clock = self.clock
        if clock is None:
            return
        due = clock.now() + delay

        def ring() -> None:
            self._cancel = None
            if clock.now() - due > LATE and not self._strict:
                self.start(delay, action)
                return
            with self._context():
                action()

        self._cancel = clock.call_later(delay, ring)

    def stop(self) -> None:
        if self._cancel:
            self._cancel()
            self._cancel = None
