"""What a student, or the projector, is shown of an experiment in a room."""

import itertools
import math
from typing import Any

from msgspec.structs import replace

from modernart_widget.classroom.experiment import shown
from modernart_widget.classroom.live.auctions import GroupAuction
from modernart_widget.classroom.live.clocks import ALLOWANCE, ClockAuction
from modernart_widget.classroom.live.experiment import LiveExperiment
from modernart_widget.wire import classroom_snapshots as wire
from modernart_widget.wire.live_snapshots import LiveState, Turnout

_PHASES = ("rules", "bid", "result", "over")
_AWARDS = 12  # on a phone, beside the student's own
_LEADERS = 10


def _token(live: LiveExperiment, phase: str, step: int) -> int:
    """It follows from the records alone, so it holds through a restart."""
    return ((live.id * 10_000 + live.records.progress.place) * 10 + _PHASES.index(phase)) * 100 + step


def is_about(live: LiveExperiment, token: int) -> bool:
    return token // 10_000_000 == live.id


def students_token(live: LiveExperiment, student: int) -> int:
    if student not in live.seats:
        return _token(live, live.phase, 0)
    auction = live.seats[student][0]
    return _token(live, "result", 0) if auction.over else _token(live, "bid", len(auction.record.sales))


def instructors_token(live: LiveExperiment) -> int:
    return _token(live, live.phase, any(auction.waiting for auction in live.auctions))


def _left(live: LiveExperiment, due: float) -> float | None:
    return round(max(due - live.now(), 0), 1) if due < math.inf else None


def for_student(live: LiveExperiment, student: int) -> wire.ExperimentSnapshot:
    findings, progress = live.findings, live.records.progress
    auction, seat = live.seats.get(student, (None, 0))
    phase: Any = {"rules": "rules", "over": "debrief"}.get(live.phase, "late")
    asked, due = phase == "rules" and student not in live.ready, live.due
    if auction and auction.over:
        phase, asked = "result", student not in live.ready
    elif auction:
        phase, asked, due = "bid", seat in auction.waiting, auction.due
    leader = findings.leaders.get(student) if progress.leaders else None
    return wire.ExperimentSnapshot(
        phase=phase,
        token=students_token(live, student),
        name=live.hall.students[student].name,
        treatments=findings.treatments,
        treatment=live.place[0],
        round=live.place[1],
        ledger=findings.ledgers.get(student, []),
        painting=shown.painting(live.plan.key, progress.place),
        sale=_sale(auction, seat) if auction else None,
        debrief=findings.debrief(student) if phase == "debrief" else None,
        file=None,
        notice=None,
        room=wire.InRoom(
            id=live.id,
            groups=live.plan.groups,
            paused=live.paused,
            asked=asked,
            left=_left(live, due),
            sale=_group_sale(auction, seat, live.paused) if auction else None,
            standing=wire.Standing(leader.place, len(findings.leaders)) if leader else None,
            allowance=ALLOWANCE,
        ),
    )


def _sale(auction: GroupAuction, seat: int) -> wire.Sale:
    signals, result = auction.record.signals[seat], auction.record.result
    bids, ending = list(result.public) if result else auction.public(), None
    if not auction.sale.robots[seat]:
        bids[seat] = None
    if result:
        awards = [award for rank, award in enumerate(result.awards) if rank < _AWARDS or award.seat == seat]
        ending = wire.Ending(auction.sale.winner, seat in result.tied, awards)
    return wire.Sale(seat, signals[0], auction.least, bids, None, ending, auction.treatment.doubtful(signals))


def _group_sale(auction: GroupAuction, seat: int, paused: bool) -> wire.GroupSale:
    sale, takes_part = auction.sale, auction.takes_part(seat)
    finished = auction.record.sales if auction.over else auction.record.sales[:-1]
    bought = (n for n, each in enumerate(finished, 1) if each.winner == seat and not each.robots[seat])
    return wire.GroupSale(
        signals=auction.record.signals[seat],
        most=auction.most,
        own=sale.bids[seat] if takes_part and not sale.robots[seat] else None,
        turn=next(iter(auction.asked), None) if auction.format.bids_in_turn else None,
        prices=[each.price for each in finished],
        bought_in=next(bought, None),
        robots=list(itertools.compress(auction.seats, sale.robots)),
        clock=auction.shown(paused) if isinstance(auction, ClockAuction) and not auction.over else None,
    )


def for_instructor(live: LiveExperiment) -> LiveState:
    findings, progress, names = live.findings, live.records.progress, live.hall.students
    phase: Any = "result" if live.phase == "over" else live.phase
    leaders = [
        replace(leader, name=names[student].name) if student in names else leader
        for student, leader in itertools.islice(
            findings.leaders.items() if progress.leaders else (), _LEADERS
        )
    ]
    return LiveState(
        id=live.id,
        stage=live.records.stage,
        phase=phase,
        token=instructors_token(live),
        paused=live.paused,
        groups=live.plan.groups,
        bid_time=live.bid_time,
        treatments=findings.treatments,
        treatment=live.place[0],
        round=live.place[1],
        turnout=_turnout(live),
        summaries=[findings.summary(number) for number in range(1, len(live.treatments) + 1)],
        scatter=findings.scatter(live.shown or _latest(live)),
        leaders=leaders if progress.leaders else None,
        fault=live.fault,
    )


def _latest(live: LiveExperiment) -> int:
    """Between treatments, the class is still looking at the last one's bids."""
    number = live.place[0]
    while number > 1 and live.phase != "bid" and not live.findings.summary(number).rounds:
        number -= 1
    return number


def _turnout(live: LiveExperiment) -> Turnout:
    auctions, due = live.auctions, live.due
    if live.phase == "bid":
        students = len(live.seats)
        answered = sum(
            auction.sale.bids[seat] is not None and not auction.sale.robots[seat]
            for auction, seat in live.seats.values()
        )
        due = max((auction.due for auction in auctions if auction.waiting), default=math.inf)
    else:
        readers = set(live.readers())
        students, answered = len(readers), len(readers & live.ready)
    finished, left = sum(auction.over for auction in auctions), _left(live, due)
    is_running = live.records.stage == "running"
    return Turnout(
        students, answered, len(auctions), finished, len(live.clocks), left if is_running else None
    )
