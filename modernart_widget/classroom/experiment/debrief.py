"""The end of an experiment: the student's bids against the equilibrium."""

from collections.abc import Sequence

import numpy as np

from modernart_widget.classroom.experiment import robots, rules
from modernart_widget.classroom.experiment.plan import Plan
from modernart_widget.classroom.experiment.shown import as_sent
from modernart_widget.classroom.experiment.treatment import Treatment
from modernart_widget.classroom.pool.groups import height
from modernart_widget.classroom.results.record import Row
from modernart_widget.classroom.theory import curve
from modernart_widget.wire import classroom_snapshots as wire

_DRAWS = 4_000
# A student's own function may be slow, and the rounds many.
_MOST_BIDS = 400_000


def debrief(plan: Plan, rows: Sequence[Row]) -> list[wire.Findings]:
    return [
        _part(treatment, [row for row in rows if row.treatment == number])
        for number, treatment in enumerate(plan.treatments, 1)
    ]


def dot(row: Row, *, theory: float | None = None) -> wire.Dot:
    return wire.Dot(row.signal, as_sent(height(row)) or 0.0, row.bid is None, row.won, theory)


def findings(
    treatment: Treatment, rows: list[Row], dots: list[wire.Dot], curves: list[list[tuple[float, float]]]
) -> wire.Findings:
    compared = [row.equilibrium_profit for row in rows if row.equilibrium_profit is not None]
    return wire.Findings(
        robots=robots.title(treatment.robots),
        dots=dots,
        curves=curves,
        profit=treatment.round_profit(sum(row.profit for row in rows)),
        theory_profit=treatment.round_profit(sum(compared)) if rows and len(compared) == len(rows) else None,
        expected=None,
        approximate=treatment.approximate,
    )


def _part(treatment: Treatment, rows: list[Row]) -> wire.Findings:
    dots = [dot(row, theory=row.equilibrium_bid) for row in rows]
    part = findings(treatment, rows, dots, _curves(treatment, rows))
    if part.theory_profit is not None and treatment.auction.sealed:
        part.expected = _expected(treatment, rows)
    return part


def _curves(treatment: Treatment, rows: list[Row]) -> list[list[tuple[float, float]]]:
    if treatment.theory is None:
        return []
    points = curve(treatment.auction, treatment.theory[0], (row.signal for row in rows))
    return [list(map(tuple, points.round(treatment.scale.decimals + 2).tolist()))]


def _expected(treatment: Treatment, rows: list[Row]) -> wire.Expected | None:
    """What the student's bids, and the equilibrium's, earn on average over the rivals' draws."""
    auction, rng = treatment.auction, np.random.default_rng(0)
    size = min(_DRAWS, _MOST_BIDS // (len(rows) * treatment.bidders))
    rivals = treatment.rivals_of(0)
    totals = {"own": 0.0, "theory": 0.0}
    for row in rows:
        draw = auction.market._given(0, row.signal, rng.random((treatment.bidders, size)))
        others = [robot.bids(draw.signals[seat]) for seat, robot in rivals.items()]
        for whose, bid in (("own", row.bid), ("theory", row.equilibrium_bid)):
            try:
                outcome = rules.settle(auction, np.array([np.full(size, bid), *others]), rng)
            except rules.RuleFailed:  # on bids that nobody made
                return None
            totals[whose] += float(outcome.profit(0, draw.values).mean())
    return wire.Expected(*map(treatment.round_profit, totals.values()))
