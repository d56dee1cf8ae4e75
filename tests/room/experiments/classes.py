"""A class in a room on a hand-turned clock. Its students know only what their snapshots say."""

import inspect
import math

import numpy as np

import modernart_widget as ma
from modernart_widget.classroom.results.record import to_frame
from modernart_widget.room.experiments import pickled_plan
from tests.room.hall import Screen

DEFAULTS = {
    name: parameter.default
    for name, parameter in inspect.signature(ma.Room.experiment).parameters.items()
    if parameter.default is not parameter.empty
}


class Student(Screen):
    @property
    def sees(self):
        return self.snapshot["experiment"]

    @property
    def phase(self):
        return self.sees["phase"]

    @property
    def is_asked(self):
        return self.sees["room"]["asked"]

    @property
    def sale(self):
        return self.sees["sale"] | self.sees["room"]["sale"]

    @property
    def price(self):
        """And its tick, on the clock as this phone would run it."""
        self.is_stale = True
        clock = self.sale["clock"]
        tick = min(clock["tick"] + max(math.floor(clock["elapsed"] / clock["interval"]), 0), clock["last"])
        return clock["start"] + tick * clock["step"], tick

    def act(self, type, **fields):
        return self.send(type, token=self.sees["token"], **fields)

    def bid(self, *amounts):
        assert self.act("place-bid", amounts=amounts) is None, self.reply

    def enter(self, limit=None):
        assert self.act("enter", limit=limit) is None, self.reply

    def follow(self, strategy):
        """Asks it as the lab would."""
        terms, sale = self.sees["treatments"][self.sees["treatment"] - 1], self.sale
        shown = [bid for bid in sale["bids"] if bid is not None]
        known = {
            "standing": max([terms["reserve"], *shown]),
            "to_come": terms["bidders"] - 1 - sale["seat"],
            "dropouts": tuple(sorted(shown)),
            "sale": len(sale["prices"]) + 1,
            "prices": tuple(sale["prices"]),
        }
        wanted = {name: known[name] for name in inspect.signature(strategy).parameters if name in known}
        bids = strategy(sale["signals"] if terms["demand"] > 1 else sale["signal"], **wanted)
        seen = len(shown) if "dropouts" in wanted else None
        return self.act("answer", amounts=np.clip(bids, 0, 1e12).ravel().tolist(), dropouts=seen)


class Class:
    sent = None

    def __init__(self, hall, students, format, market=None, start=True, secret="for a test", **options):
        self.hall, self.call = hall, (format, DEFAULTS | {"market": market, "rounds": 2} | options)
        for _ in range(students):
            self.join()
        self.run_cell()
        if secret:
            self.hosted.records.change(secret=secret)
        if start:
            with hall.room.changing():
                hall.room.start(self.hosted)

    def join(self):
        student = Student(self.hall, f"{len(self.students):032x}")
        student.do("join", name=f"S{len(self.students)}")
        self.students.append(student)
        return student

    def run_cell(self):
        format, terms = self.call[0], dict(self.call[1])
        seed, groups, bid_time = (terms.pop(name) for name in ("seed", "groups", "bid_time"))
        call, plan = self.sent = self.sent or pickled_plan(
            format, seed, terms, groups, bid_time, self.hall.folder
        )
        with self.hall.room.changing():
            self.hosted = self.hall.room.experiment_of(call)
            self.hosted.take(plan)

    @property
    def students(self):
        return self.hall.phones

    @property
    def results(self):
        return to_frame(self.hosted.rows(), live=True)

    @property
    def projector(self):
        self.hall.host.is_stale = True
        return self.hall.host.snapshot["live"]

    def steer(self, action):
        self.hall.host.do("steer", action=action, token=self.projector["token"])
        return self

    def begin(self):
        """Past the rules or the result. Returns the students who are dealt in, by seat."""
        assert self.projector["phase"] != "bid"
        self.steer("close")
        return sorted((each for each in self.students if each.phase == "bid"), key=lambda it: it.sale["seat"])

    def wait(self, seconds):
        self.hall.clock.advance(seconds)

    def run_clock_to(self, student, price):
        while student.price[0] != price:
            self.wait(0.047)  # never just at a tick
        return student.price[1]

    def play(self, strategy=lambda value: 0.5 * value, rounds=None, students=None):
        """To the end, or until so many more rounds have closed. `strategy` may be a list, by seat."""
        records, heard = self.hosted.records, {}
        last = records.progress.place + (records.progress.phase == "result") + (rounds or math.inf) - 1
        while records.stage == "running" and (records.progress.place, records.progress.phase) != (
            last,
            "result",
        ):
            idle = True
            for student in self.students if students is None else students:
                if (records.progress.place, records.progress.phase) == (last, "result"):
                    break
                if student.phase == "bid":
                    news = student.sees["token"], student.sale["clock"] and student.sale["bids"]
                    if student.is_asked or (student.sale["clock"] and heard.get(student) != news):
                        heard[student], idle = news, False
                        student.follow(strategy if callable(strategy) else strategy[student.sale["seat"]])
                elif student.is_asked:
                    idle = student.act("ready")
            if idle:
                self.wait(0.05 if self.hosted.live.clocks else 1)
        return self
