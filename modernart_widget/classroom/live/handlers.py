"""The intents of an experiment in a room. The room has checked their form, and who sent them."""

import math

from modernart_widget.classroom.live import snapshots
from modernart_widget.classroom.live.auctions import GroupAuction
from modernart_widget.classroom.live.clocks import ClockAuction
from modernart_widget.classroom.live.experiment import LiveExperiment
from modernart_widget.wire import live_intents as intents
from modernart_widget.wire.host import malformed
from modernart_widget.wire.messages import Intent, Refused


def from_student(live: LiveExperiment, student: int, intent: intents.FromBidder) -> None:
    is_current = intent.token == snapshots.students_token(live, student)
    auction, seat = live.seats.get(student, (None, 0))
    if isinstance(intent, intents.Ready):
        if is_current and (live.phase == "rules" or (auction and auction.over)):
            live.ready.add(student)
    elif is_current and auction and not auction.over:
        with live.changing(auction):
            _bid(auction, seat, intent)
    else:
        raise Refused("refused.stale")
    live.hall.tell_instructor(False)
    live.go_on()


def _bid(auction: GroupAuction, seat: int, intent: Intent) -> None:
    match intent, auction:
        case intents.PlaceBid(amounts=amounts), _:
            auction.bid(seat, auction.typed(amounts))
        case intents.Enter(limit=limit), ClockAuction():
            auction.scripts.pop(seat, None)
            auction.bid(seat, [] if limit is None else auction.typed([limit]))
        case intents.StopClock(tick=tick), ClockAuction():
            auction.stop(seat, tick)
        case intents.Answer(amounts=None), _:
            auction.give_up({seat} & set(auction.waiting))
        case intents.Answer(amounts=list(amounts), dropouts=dropouts), _:
            if isinstance(auction, ClockAuction):
                auction.scripts[seat] = math.inf if dropouts is None else dropouts
            auction.bid(seat, auction.allowed(seat, amounts))
        case _:
            raise malformed()


def from_instructor(live: LiveExperiment, intent: Intent) -> None:
    progress, numbers = live.records.progress, range(1, len(live.treatments) + 1)
    match intent:
        case intents.Steer():
            _steer(live, intent)
        case intents.ShowTreatment(number) if number is None or number in numbers:
            live.shown = number
        case intents.ShowTheory(number, on) if number in numbers:
            live.records.change(revealed=progress.revealed | {number} if on else progress.revealed - {number})
            live.findings.forget()
        case intents.ShowLeaders(on):
            live.records.change(leaders=on)
            live.hall.tell(live.hall.students)
        case intents.SetAside(id, on) if live.findings.has_line(id):
            live.records.change(aside=progress.aside | {id} if on else progress.aside - {id})
            live.findings.forget()
            live.hall.tell(live.hall.students if progress.leaders else ())
        case _:
            raise Refused("refused.stale")
    live.go_on()


def _steer(live: LiveExperiment, intent: intents.Steer) -> None:
    """A press that the experiment has overtaken is dropped without a word: what it asked for has happened."""
    if live.records.stage != "running" or not snapshots.is_about(live, intent.token):
        return
    is_current = intent.token == snapshots.instructors_token(live)
    match intent.action:
        case "close" if is_current:
            live.close()
        case "skip" if is_current:
            live.skip()
        case "more-time":
            live.add_time()
        case "pause" | "resume":
            live.pause(intent.action == "pause")
        case "stop":
            live.stop()
