"""What an experiment has found so far, for the projector and for each student."""

import itertools
import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from statistics import fmean

from scipy import stats

from modernart_widget.classroom.experiment import debrief, shown
from modernart_widget.classroom.experiment.treatment import Treatment
from modernart_widget.classroom.live import theory
from modernart_widget.classroom.live.records import GroupRecord, Records
from modernart_widget.classroom.live.results import Played, played
from modernart_widget.classroom.results.record import Row
from modernart_widget.wire import classroom_snapshots
from modernart_widget.wire import live_snapshots as wire
from modernart_widget.wire.classroom_snapshots import Dot

MOST_DOTS = 1_500
_LEVEL = 0.95


class _OfTreatment:
    """All that follows from its terms alone."""

    def __init__(self, treatment: Treatment) -> None:
        self.treatment, self.shown = treatment, shown.treatment(treatment)

    @cached_property
    def curves(self) -> theory.Curves:
        return theory.curves(self.treatment)

    @cached_property
    def means(self) -> wire.Theory | None:
        return theory.means(self.treatment)


class Findings:
    def __init__(
        self,
        records: Records,
        treatments: list[Treatment],
        without: Callable[[GroupRecord, set[int]], GroupRecord],
    ) -> None:
        """`treatments` may be replaced in place. `without` settles a sealed auction anew, less some seats."""
        self._records, self._treatments, self._without = records, treatments, without
        self._terms: dict[int, _OfTreatment] = {}
        self._played: dict[tuple[int, int], list[Played]] = {}  # by place and group
        self.rows: dict[int, list[Row]] = defaultdict(list)  # by student, with auctions of an open round too
        self.ledgers: dict[int, list[classroom_snapshots.Entry]] = defaultdict(list)
        self._summaries: dict[int, wire.Summary] = {}
        self._scatters: dict[int, wire.Scatter] = {}
        for group in records.groups:
            self.add(group)

    def add(self, group: GroupRecord) -> None:
        """An auction has ended."""
        lines = self._played[group.place, group.number] = list(played(self._records, group))
        for student, _, row in lines:
            self.rows[student].append(row)
            self.ledgers[student].append(shown.entry(row))

    def forget(self) -> None:
        """A round has closed, or the instructor has changed what is shown."""
        self._summaries, self._scatters = {}, {}
        vars(self).pop("leaders", None)

    def has_line(self, id: str) -> bool:
        return any(id in group.line_ids() for group in self._records.closed)

    def terms(self, number: int) -> _OfTreatment:
        treatment = self._treatments[number - 1]
        if number not in self._terms or self._terms[number].treatment is not treatment:
            self._terms[number] = _OfTreatment(treatment)
        return self._terms[number]

    @property
    def treatments(self) -> list[classroom_snapshots.Treatment]:
        return [self.terms(number).shown for number in range(1, len(self._treatments) + 1)]

    def summary(self, number: int) -> wire.Summary:
        if number not in self._summaries:
            self._summaries[number] = self._summary(number)
        return self._summaries[number]

    def scatter(self, number: int) -> wire.Scatter:
        if number not in self._scatters:
            self._scatters[number] = self._scatter(number)
        return self._scatters[number]

    @cached_property
    def leaders(self) -> dict[int, wire.Leader]:
        """By student, the best first. Equal profits share a place."""
        own: dict[int, list[Row]] = defaultdict(list)
        for student, id, row in self._lines(self._records.closed):
            if not (row.absent or id in self._records.progress.aside):
                own[student].append(row)
        profits = {student: round(sum(row.profit for row in rows), 9) for student, rows in own.items()}
        leaders: dict[int, wire.Leader] = {}
        for _, level in itertools.groupby(sorted(profits, key=lambda it: -profits[it]), profits.get):
            place = len(leaders) + 1
            for student in level:
                rounds = len({(row.treatment, row.round) for row in own[student]})
                leaders[student] = wire.Leader(own[student][-1].name, place, rounds, profits[student])
        return leaders

    def debrief(self, student: int) -> list[classroom_snapshots.Findings]:
        parts = []
        for number, treatment in enumerate(self._treatments, 1):
            rows = [row for row in self.rows.get(student, ()) if row.treatment == number and not row.absent]
            dots = [self._dot(row) for row in rows]
            for dot, row in zip(dots, rows, strict=True):
                dot.theory = shown.as_sent(row.equilibrium_bid)
            parts.append(debrief.findings(treatment, rows, dots, self.terms(number).curves))
        return parts

    def _groups(self, number: int) -> list[GroupRecord]:
        return [group for group in self._records.closed if group.treatment == number]

    def _lines(self, groups: Sequence[GroupRecord]) -> list[Played]:
        """Those of an auction in which the rule failed count nowhere."""
        valid = (group for group in groups if group.result and not group.result.void)
        return [line for group in valid for line in self._played[group.place, group.number]]

    def _dot(self, row: Row) -> Dot:
        dot = debrief.dot(row)
        dot.series = theory.series_of(self._treatments[row.treatment - 1], row.seat, row.unit)
        return dot

    def _scatter(self, number: int) -> wire.Scatter:
        progress, terms = self._records.progress, self.terms(number)
        treatment, market = terms.treatment, terms.treatment.auction.market
        lines = [line for line in self._lines(self._groups(number)) if not line.row.absent]

        def is_plain(line: Played) -> bool:
            far = market._sign * ((line.row.bid or 0) - treatment.doubtful([line.row.signal])) > 0
            return not (far or line.id in progress.aside)

        chosen = lines
        if len(lines) > MOST_DOTS:
            chosen = sorted(random.Random(0).sample(lines, len(lines)), key=is_plain)[:MOST_DOTS]
        dots = []
        for _, id, row in sorted(chosen, key=lambda line: line.row.signal):
            dots.append(dot := self._dot(row))
            dot.id, dot.aside = id, id in progress.aside
        curves, reach = theory.framed(treatment, terms.curves, [dot.x for dot in dots]) if dots else ([], [])
        return wire.Scatter(number, dots, len(lines), curves if number in progress.revealed else [], reach)

    def _counted(self, group: GroupRecord) -> list[Row]:
        """A robot takes the place of a sealed bid that is set aside. An open one has swayed the others."""
        lines = self._lines([group])
        if seats := {line.row.seat for line in lines if line.id in self._records.progress.aside}:
            if not self._treatments[group.treatment - 1].auction.sealed:
                return []
            group = self._without(group, seats)
            lines = list(played(self._records, group))
        is_real = group.result and not (group.result.void or all(group.sales[0].robots))
        return [line.row for line in lines] if is_real else []

    def _summary(self, number: int) -> wire.Summary:
        progress, terms, groups = self._records.progress, self.terms(number), self._groups(number)
        auctions = list(filter(None, map(self._counted, groups)))
        firsts = [rows[0] for rows in auctions]
        efficient = [row.efficient for row in firsts if row.efficient is not None]
        revealed, treatment = number in progress.revealed, terms.treatment
        return wire.Summary(
            rounds=len({group.round for group in groups}),
            auctions=len(auctions),
            seats=sum(row.bidders for row in firsts),
            robot_seats=sum((row.robot_rivals or 0) + row.absent for row in firsts),
            absences=sum(row.absent and row.unit == 1 for rows in auctions for row in rows),
            revenue=_mean([row.revenue or 0.0 for row in firsts]) if firsts else None,
            efficiency=_share(sum(efficient), len(efficient)) if efficient else None,
            curse=None if treatment.auction.market._private else _curse(auctions),
            revealed=revealed,
            approximate=treatment.approximate,
            theory=terms.means if revealed else None,
        )


def _mean(amounts: Sequence[float]) -> wire.Interval:
    mean = fmean(amounts)
    if len(amounts) < 2:
        return wire.Interval(mean, None, None)
    half = float(stats.t.ppf((1 + _LEVEL) / 2, len(amounts) - 1) * stats.sem(amounts))
    return wire.Interval(mean, mean - half, mean + half)


def _share(hits: int, trials: int) -> wire.Interval:
    low, high = stats.binomtest(hits, trials).proportion_ci(_LEVEL, "wilson")
    return wire.Interval(hits / trials, float(low), float(high))


def _curse(auctions: list[list[Row]]) -> wire.Curse | None:
    won = [rows for rows in auctions if any(row.won for row in rows)]
    if not (wins := [row for rows in won for row in rows if row.won]):
        return None
    return wire.Curse(
        wins=len(wins),
        losses=sum(row.profit < 0 for row in wins),
        value=fmean(row.value for row in wins),
        signal=fmean(fmean(row.signal for row in rows if not row.absent) for rows in won),
        winning_signal=fmean(row.signal for row in wins),
        price=fmean(row.payment or 0.0 for row in wins),
        profit=_mean([row.profit for row in wins]),
    )
