"""Thinking that must not hold up the room: users' bots, Expert and hints, each in a sandbox."""

import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import nullcontext
from typing import Any, NamedTuple

from modernart_widget.bots.base import Bot
from modernart_widget.bots.levels import BUILT_IN
from modernart_widget.bots.seating import ask, give_chance, seat_seed
from modernart_widget.engine.deck import Deck
from modernart_widget.engine.view import View
from modernart_widget.sandbox.isolation import Compartment, compartment_for
from modernart_widget.sandbox.limits import DEFAULT_MEGABYTES, checked_limits
from modernart_widget.sandbox.pickling import PickledBot
from modernart_widget.sandbox.process import Stopped
from modernart_widget.sandbox.supervisor import Child, ChildPool
from modernart_widget.sandbox.tracebacks import user_traceback
from modernart_widget.sandbox.worker import SETTING_UP, Watch
from modernart_widget.table.options import MOVE_TIMEOUT
from modernart_widget.table.snapshots import coaching
from modernart_widget.wire.clock import Action

_USERS_LANES = 4  # processes that the users' bots share. Expert and the hints have one each.


class Thought(NamedTuple):
    """A move or a hint; or else a `report` of what went wrong, and whether that cost the process."""

    result: Any = None
    report: str = ""
    stopped: bool = False


class Question(NamedTuple):
    """`bot` is a built-in one's key, or a user's. `place` tells its copies apart."""

    bot: str | PickledBot
    place: tuple[int, ...]
    deck: Deck
    view: View


class Thinkers:
    """`call_soon` takes each answer from its thread to the room's."""

    def __init__(self, call_soon: Callable[[Action], None]) -> None:
        self._call_soon = call_soon
        self._lanes: dict[object, ChildPool] = {}
        self._retired: list[PickledBot] = []

    def move(self, question: Question, lane: int, answer: Callable[[Thought], None]) -> None:
        own = "expert" if isinstance(question.bot, str) else lane % _USERS_LANES
        self._submit(own, self._move, question, answer)

    def hint(self, view: View, answer: Callable[[Thought], None]) -> None:
        self._submit("hints", lambda child, view: _run(child, _hint, view), view, answer)

    def pardon(self) -> None:
        """A cell has sent its bots again."""
        self._retired.clear()

    def close(self) -> None:
        for lane in self._lanes.values():
            lane.close()
        self._lanes.clear()

    def _submit(
        self,
        lane: object,
        task: Callable[[Child, Any], Thought],
        work: Any,
        answer: Callable[[Thought], None],
    ) -> None:
        if lane not in self._lanes:
            limits = checked_limits(MOVE_TIMEOUT, DEFAULT_MEGABYTES)
            self._lanes[lane] = ChildPool(1, limits, in_scratch=False, among=_USERS_LANES)

        def done(future: Future[Thought]) -> None:
            if not future.cancelled():
                error = future.exception()
                thought = Thought(report=str(error), stopped=True) if error else future.result()
                self._call_soon(lambda: answer(thought))

        self._lanes[lane].submit(task, work).add_done_callback(done)

    def _move(self, child: Child, question: Question) -> Thought:
        """A bot that hangs is waited for once, and not again at each table that has asked it."""
        bot = question.bot
        if isinstance(bot, PickledBot) and bot in self._retired:
            return Thought(stopped=True)
        try:
            return _run(child, _move, question)
        except Stopped as stop:
            if isinstance(bot, str):
                raise
            self._retired.append(bot)
            return Thought(report=stop.explain(bot.sources), stopped=True)


def _run(child: Child, job: Callable[[Watch, Any], Iterator[Thought]], work: object) -> Thought:
    try:
        thoughts: list[Thought] = list(
            child.run(job, work)
        )  # a job that is not run to its end costs the child
    except Stopped as stop:
        if not stop.killed:
            raise
        thoughts = list(child.run(job, work))  # perhaps from outside, which is no bot's fault
    return thoughts[0]


# In the sandbox

_copies: dict[tuple[int, ...], Bot] = {}
_compartments: dict[tuple[int, ...], Compartment] = {}


def _move(watch: Watch, question: Question) -> Iterator[Thought]:
    source, place, deck, view = question
    if any(other[0] != place[0] for other in (*_copies, *_compartments)):  # another match
        _copies.clear()
        _compartments.clear()
    if isinstance(source, PickledBot) and place not in _compartments:
        _compartments[place] = compartment_for(source)
    seat, start = view.seat or 0, time.perf_counter()
    try:
        with _compartments.get(place) or nullcontext():
            if place not in _copies:
                watch.before(seat, SETTING_UP)
                bot = BUILT_IN[source]() if isinstance(source, str) else source.load()
                give_chance(bot, random.Random(seat_seed(bot, deck, seat)))
                _copies[place] = bot
            watch.before(seat, 0)
            thought = Thought(ask(_copies[place], view))
    except BaseException as error:
        thought = Thought(report=user_traceback(error, None if isinstance(source, str) else source.sources))
    watch.after(seat, time.perf_counter() - start)
    yield thought


def _hint(watch: Watch, view: View) -> Iterator[Thought]:
    yield Thought(coaching.hint(view))
