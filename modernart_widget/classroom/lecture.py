"""`LectureHost`: the class's bids on the projector, as they come in."""

import contextlib
import math
import random
import statistics
import time
from typing import Any

import numpy as np

from modernart_widget._causes import Cause, cause_of
from modernart_widget.classroom.pool import matching
from modernart_widget.classroom.pool.aside import Marked, id_of
from modernart_widget.classroom.pool.groups import Group, Round, Setting, grouped, height
from modernart_widget.classroom.pool.merging import Merged
from modernart_widget.classroom.results.record import letters
from modernart_widget.classroom.theory import signal_range
from modernart_widget.wire import lecture_intents as intents
from modernart_widget.wire import lecture_snapshots as wire
from modernart_widget.wire.classroom_snapshots import Dot
from modernart_widget.wire.clock import Clock
from modernart_widget.wire.host import Host, malformed
from modernart_widget.wire.messages import Client, Intent, Refused, worded

REFRESH = 2.0
MOST_DOTS = 3_000
_STRAYS = 10
_MOST_PROBLEMS = 100
# A slow network drive must not keep the kernel busy for more than a tenth of the time.
_REST = 10


def _key(setting: Setting) -> str:
    return letters(repr(setting), 10)


class LectureHost(Host[Client]):
    """No curve is in a snapshot before it is asked for, and no name or file name but in a manager's."""

    intents = intents.BY_TYPE

    def __init__(self, clock: Clock | None, results: Marked) -> None:
        super().__init__(clock)
        self._results, self._timer = results, self.timer()
        self.merged = Merged([], [])
        self.groups: list[Group] = []
        self._chosen = ""
        self._revealed: set[str] = set()
        self._names = self._matching = False
        self._trouble: Cause | None = None
        self._rest = REFRESH
        self._refresh()

    def close(self) -> None:
        super().close()
        self._timer.stop()

    def _sight_changed(self) -> None:
        if self.in_sight:
            self._poll()
        else:
            self._timer.stop()

    def _follow(self, client: Client, intent: Intent) -> None:
        match intent:
            case intents.Choose() if intent.group in [_key(group.setting) for group in self.groups]:
                self._chosen = intent.group
            case intents.Reveal():
                (self._revealed.add if intent.on else self._revealed.discard)(self._chosen)
            case intents.Names():
                self._names = intent.on
            case intents.Match():
                self._matching = intent.on
            case intents.SetAside():
                self._set_aside(intent.dot, intent.on)
            case intents.Refresh():
                self._refresh()
            case _:
                raise malformed()

    def _draw(self, client: Client) -> wire.LectureSnapshot:
        shown = next((group for group in self.groups if _key(group.setting) == self._chosen), None)
        problems, names = self.merged.problems, self._names and client.manages
        return wire.LectureSnapshot(
            live=self.clock is not None,
            groups=[_heading(group) for group in self.groups],
            shown=self._chart(shown, names) if shown else None,
            names=names,
            problem_count=len(problems),
            notes=list(map(worded, problems[:_MOST_PROBLEMS])) if names else [],
            cause=worded(self._trouble) if self._trouble and client.manages else None,
            awaited=self.merged.awaited if client.manages else None,
        )

    def _set_aside(self, id: str, aside: bool) -> None:
        try:
            self._results.mark([id], aside)
        except (OSError, ValueError) as error:
            raise Refused("lab.class.unmarked", cause_of(error)) from None
        self._refresh()

    def _poll(self) -> None:
        self._refresh()
        self._timer.start(self._rest, self._poll)

    def _refresh(self) -> None:
        started = time.monotonic()
        try:
            merged, self._trouble = self._results.current(), None
        except (OSError, ValueError, RuntimeError) as error:  # a network drive or a room may come back
            merged, self._trouble = self.merged, cause_of(error)
        if merged is self.merged:
            self._rest = max(REFRESH, _REST * (time.monotonic() - started))
            return
        self.merged, self.groups = merged, grouped(merged.rows)
        keys = [_key(group.setting) for group in self.groups]
        if keys and self._chosen not in keys:
            self._chosen = keys[0]

    def _chart(self, group: Group, names: bool) -> wire.ClassChart:
        revealed = self._chosen in self._revealed
        curve = group.curve() if revealed else None
        rows = group.drawn
        if len(rows) > MOST_DOTS:  # a stray bid must stay in sight, or nobody could set it aside
            rows = sorted(rows, key=lambda row: height(row) - row.signal)
            middle = random.Random(0).sample(rows[_STRAYS:-_STRAYS], MOST_DOTS - 2 * _STRAYS)
            rows = rows[:_STRAYS] + middle + rows[-_STRAYS:]
        rows = [*rows, *[row for row in group.aside if height(row) != math.inf][:MOST_DOTS]]
        market = group.setting.built_market
        profits = [row.profit for row in group.rows if row.profit is not None]
        obstacle: Any = matching.obstacle(group)
        # In the files' order, one student's bids would stand together, by the alphabet.
        rows = sorted(rows, key=lambda row: row.signal)
        return wire.ClassChart(
            key=self._chosen,
            dots=[_dot(row, names) for row in rows],
            range=list(signal_range(market, group.setting.seat or 0))
            if market and (group.setting.seat or 0) < market.bidders
            else [],
            rounds=len(group.rows),
            students=group.students,
            profit=statistics.fmean(profits) if profits else None,
            ranking=_ranking(group) if names else [],
            revealed=revealed,
            curve=None if curve is None else curve.round(6).tolist(),
            obstacle=obstacle,
            match=_match(group, revealed) if self._matching and not obstacle else None,
        )


def _dot(row: Round, named: bool) -> Dot:
    name = row.name if named else None
    return Dot(
        row.signal, height(row), row.bid is None, row.won, name=name, id=id_of(row), aside=row.set_aside
    )


def _heading(group: Group) -> wire.Heading:
    fields: dict[str, Any] = group.setting._asdict()
    del fields["terms"], fields["market_data"]
    if group.setting.in_sequence:
        fields["sale"] = fields.pop("unit")
    if group.setting.rule:
        fields |= {"format": "own", "title": group.setting.format}
    return wire.Heading(key=_key(group.setting), approximate=group.approximate, **fields)


def _ranking(group: Group) -> list[wire.Earnings]:
    profits: dict[str, list[float]] = {}
    for row in group.rows:
        if row.profit is not None:
            profits.setdefault(row.name, []).append(row.profit)
    ranked = sorted(profits.items(), key=lambda item: -sum(item[1]))
    return [wire.Earnings(name, len(own), round(sum(own), 9)) for name, own in ranked]


def _match(group: Group, revealed: bool) -> wire.Matches | None:
    matches = []
    with contextlib.suppress(ValueError):  # a rule may fail on these bids, and `pool.match()` says why
        matches = matching.match(group, np.random.default_rng(1))
    if not matches:
        return None
    ideal = statistics.fmean(match.equilibrium_revenue for match in matches)
    return wire.Matches(
        auctions=len(matches),
        revenue=statistics.fmean(match.revenue for match in matches),
        efficient=statistics.fmean(match.efficient for match in matches),
        theory=ideal if revealed and not np.isnan(ideal) else None,
    )
