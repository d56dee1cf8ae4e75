"""The class's bids on the projector, as they come in."""

import html
import random
import statistics
import time

import numpy as np

from modernart_widget.classroom.experiment.debrief import dot
from modernart_widget.classroom.pool import matching
from modernart_widget.classroom.pool.groups import Group, Setting, grouped
from modernart_widget.classroom.pool.merging import Merged
from modernart_widget.classroom.pool.pooling import Pool
from modernart_widget.classroom.results.record import letters
from modernart_widget.classroom.theory import market_from
from modernart_widget.widget.surface import Surface, bundle
from modernart_widget.wire.clock import Action, Clock, Timer
from modernart_widget.wire.intent import Intent, Json, malformed

REFRESH = 2.0
MOST_DOTS = 3_000
_MOST_PROBLEMS = 100
# A slow network drive must not keep the kernel busy for more than a tenth of the time.
_REST = 10
_FALLBACK = {
    "en": ("The class", "Students: {students}. Rounds: {rounds}. Run this cell in Jupyter for the chart."),
    "de": ("Der Kurs", "Teilnehmende: {students}. Runden: {rounds}. Führe diese Zelle in Jupyter aus."),
}


def _key(setting: Setting) -> str:
    return letters(repr(setting), 10)


class Projector:
    """What the lecture view shows. No name, file name or curve is in a snapshot before it is asked for."""

    def __init__(self, pool: Pool, clock: Clock | None, changed: Action) -> None:
        self._pool, self._changed = pool, changed
        self._timer = Timer(clock)
        self._live = clock is not None
        self._merged = Merged([], [])
        self.groups: list[Group] = []
        self._chosen = ""
        self._revealed: set[str] = set()
        self._names = self._matching = False
        self._trouble: str | None = None
        self._rest = REFRESH
        self._refresh()

    def watch(self, watched: bool) -> None:
        if watched:
            self._poll()
        else:
            self._timer.stop()

    def follow(self, kind: str, intent: Intent) -> None:
        match kind:
            case "choose":
                self._chosen = intent.choice("group", [_key(group.setting) for group in self.groups])
            case "reveal":
                (self._revealed.add if intent.flag("on") else self._revealed.discard)(self._chosen)
            case "names":
                self._names = intent.flag("on")
            case "match":
                self._matching = intent.flag("on")
            case "refresh":
                self._refresh()
            case _:
                raise malformed()

    def snapshot(self) -> Json:
        shown = next((group for group in self.groups if _key(group.setting) == self._chosen), None)
        problems = self._merged.problems
        return {
            "kind": "lecture",
            "live": self._live,
            "groups": [_heading(group) for group in self.groups],
            "shown": self._chart(shown) if shown else None,
            "names": self._names,
            "problemCount": len(problems),
            "problems": problems[:_MOST_PROBLEMS] if self._names else [],
            "trouble": self._trouble,
        }

    def _poll(self) -> None:
        self._refresh()
        self._timer.start(self._rest, self._poll)
        self._changed()

    def _refresh(self) -> None:
        started = time.monotonic()
        try:
            merged, self._trouble = self._pool._current(), None
        except (OSError, ValueError) as error:  # a network drive may come back
            merged, self._trouble = self._merged, str(error)
        if merged is self._merged:
            self._rest = max(REFRESH, _REST * (time.monotonic() - started))
            return
        self._merged, self.groups = merged, grouped(merged.rows)
        keys = [_key(group.setting) for group in self.groups]
        if keys and self._chosen not in keys:
            self._chosen = keys[0]

    def _chart(self, group: Group) -> Json:
        revealed = self._chosen in self._revealed
        curve = group.curve() if revealed else None
        rows = group.rows if len(group.rows) <= MOST_DOTS else random.Random(0).sample(group.rows, MOST_DOTS)
        market = market_from(group.setting.market)
        obstacle = matching.obstacle(group)
        return {
            "key": self._chosen,
            # In the files' order, one student's bids would stand together, by the alphabet.
            "dots": [
                dot(row) | ({"name": row.name} if self._names else {})
                for row in sorted(rows, key=lambda row: row.signal)
            ],
            "range": list(market._signal_range()) if market else [],
            "rounds": len(group.rows),
            "students": group.students,
            "profit": statistics.fmean(row.profit for row in group.rows),
            "ranking": _ranking(group) if self._names else [],
            "revealed": revealed,
            "curve": None if curve is None else curve.round(6).tolist(),
            "obstacle": obstacle,
            "match": _match(group, revealed) if self._matching and not obstacle else None,
        }


def _heading(group: Group) -> Json:
    return group.setting._asdict() | {"key": _key(group.setting), "kind": group.setting.kind}


def _ranking(group: Group) -> list[Json]:
    profits: dict[str, list[float]] = {}
    for row in group.rows:
        profits.setdefault(row.name, []).append(row.profit)
    ranked = sorted(profits.items(), key=lambda item: -sum(item[1]))
    return [{"name": name, "rounds": len(own), "profit": round(sum(own), 9)} for name, own in ranked]


def _match(group: Group, revealed: bool) -> Json | None:
    if not (matches := matching.match(group, np.random.default_rng(1))):
        return None
    ideal = statistics.fmean(match.equilibrium_revenue for match in matches)
    return {
        "auctions": len(matches),
        "revenue": statistics.fmean(match.revenue for match in matches),
        "efficient": statistics.fmean(match.efficient for match in matches),
        "theory": ideal if revealed and not np.isnan(ideal) else None,
    }


class Lecture(Surface):
    """Made by `lab.pool(folder).live()`."""

    _esm = bundle("experiment")

    def __init__(self, pool: Pool, language: str | None) -> None:
        super().__init__(language)
        self._pool = pool
        self._projector = Projector(pool, self._clock, self._publish)
        self._publish()

    def __repr__(self) -> str:
        return repr(self._pool)

    def _draw(self) -> Json:
        return self._projector.snapshot()

    def _follow(self, kind: str, intent: Intent) -> None:
        self._projector.follow(kind, intent)

    def _fallback(self) -> str:
        title, text = _FALLBACK.get(self.language or "en", _FALLBACK["en"])
        rows = [row for group in self._projector.groups for row in group.rows]
        state = text.format(students=len({row.name for row in rows}), rounds=len(rows))
        terms = "".join(f"<li>{html.escape(str(group.setting))}</li>" for group in self._projector.groups)
        return f"<p><b>{title}</b></p><p>{state}</p><ul>{terms}</ul>"

    def _sight_changed(self) -> None:
        self._projector.watch(self._watched)

    def _stop(self) -> None:
        self._projector.watch(False)
