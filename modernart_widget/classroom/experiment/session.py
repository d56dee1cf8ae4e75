"""A student's way through an experiment. It knows nothing of anywidget."""

import unicodedata
from pathlib import Path

from modernart_widget.classroom.experiment import results
from modernart_widget.classroom.experiment.plan import Plan
from modernart_widget.classroom.experiment.sale import Ending, Sale
from modernart_widget.classroom.experiment.store import Store
from modernart_widget.classroom.experiment.ticker import Ticker
from modernart_widget.classroom.results.record import Row, name_key, new_run, tidy
from modernart_widget.wire.clock import Action, Clock
from modernart_widget.wire.intent import Intent, Refused, malformed

LONGEST_NAME = 80


def usable_name(name: str) -> str | None:
    name = tidy(name)
    kinds = {unicodedata.category(letter) for letter in name}
    return name if len(name) <= LONGEST_NAME and kinds - {"Cf", "Zs"} and not kinds & {"Cc", "Cs"} else None


class Session:
    """The phases are "name", "resume", "rules", then "bid" and "result" in turn, and "debrief"."""

    def __init__(
        self, plan: Plan, name: str | None, folder: Path | None, clock: Clock | None, changed: Action
    ) -> None:
        self.plan, self._folder, self._clock, self._changed = plan, folder, clock, changed
        self.phase = "name"
        self.token = 0  # changes with the phase, so that a second click or a second view answers nothing
        self.name = self._run = ""
        self.rows: list[Row] = []
        self.store = Store(None, plan, "")
        self.sale: Sale | None = None
        self.ticker: Ticker | None = None
        self.ending: Ending | None = None
        if name is not None:
            self._sign_in(name)
            self._carry_on()

    @property
    def over(self) -> bool:
        return len(self.rows) == len(self.plan.places)

    @property
    def place(self) -> tuple[int, int]:
        """The treatment and the round on screen."""
        if self.sale:
            return self.sale.part, self.sale.round
        return self.plan.places[-1 if self.over else len(self.rows)]

    def pause(self) -> None:
        if self.ticker:
            self.ticker.pause()

    def follow(self, kind: str, intent: Intent) -> None:
        if intent.whole("token") != self.token:
            return
        match self.phase, kind:
            case "name", "name":
                self._take_name(intent.text("name"))
            case "resume", "next":
                self._carry_on()
            case "resume", "back":
                self.name, self.rows, self.store = "", [], Store(None, self.plan, "")
                self._enter("name")
            case "rules", "next":
                self._deal()
            case "result", "next" if self.over or self.plan.places[len(self.rows)][1] == 1:
                self._carry_on()
            case "result", "next":
                self._deal()
            case "bid", _ if self.ticker:
                self._work_clock(self.ticker, kind, intent)
            case "bid", "pass":
                self._finish(0.0)
            case "bid", "bid":
                price = self._current.treatment.auction.price
                self._finish(self._amount(intent) if price is None else price)
            case _:
                raise malformed()

    @property
    def _current(self) -> Sale:
        assert self.sale is not None
        return self.sale

    def _enter(self, phase: str) -> None:
        self.pause()
        self.phase, self.ticker = phase, None
        self.token += 1

    def _take_name(self, typed: str) -> None:
        if (name := usable_name(typed)) is None:
            raise Refused("lab.refused.name", most=LONGEST_NAME)
        self._sign_in(name)
        if self.rows:
            self._enter("resume")  # they may be a namesake's
        else:
            self._carry_on()

    def _sign_in(self, name: str) -> None:
        self.name, self._run = name, new_run(name)
        self.store = Store(self._folder, self.plan, name)
        self._catch_up()

    def _catch_up(self) -> bool:
        """Take over the rounds of an earlier kernel, or of a second notebook that has got ahead."""
        saved = self.store.news()
        if len(saved) <= len(self.rows):
            return False
        self.rows, self._run = saved, saved[0].run
        if name_key(saved[0].name) == name_key(self.name):
            self.name = saved[0].name  # one spelling for the whole file
        return True

    def _carry_on(self) -> None:
        self.sale = self.ending = None
        self._enter("debrief" if self.over else "rules")

    def _deal(self) -> None:
        if self._catch_up():
            return self._carry_on()
        self.sale, self.ending = Sale(self.plan, self.name, *self.plan.places[len(self.rows)]), None
        self._enter("bid")
        if self.sale.treatment.auction.clock:
            self.ticker = Ticker(self.sale, self._clock, self._changed, self._finish)
        return None

    def _amount(self, intent: Intent) -> float:
        sale, scale = self._current, self._current.treatment.scale
        typed = intent.number("amount")
        if (amount := scale.round(typed)) > scale.most:
            raise Refused("lab.refused.high", amount=scale.most)
        if typed and amount < sale.least:
            raise Refused("lab.refused.low", amount=sale.least)
        return amount

    def _work_clock(self, ticker: Ticker, kind: str, intent: Intent) -> None:
        match kind:
            case "run":
                ticker.run(self._amount(intent) if intent.has("amount") else None)
            case "pause":
                ticker.pause()
            case "seen":
                ticker.seen(intent.whole("tick"), stopped=intent.flag("stopped"))
            case "stop" if ticker.state != "ready":
                self._finish(ticker.bid_at(intent.whole("tick", below=ticker.tick + 1)))
            case "pass" if ticker.state == "ready":
                self._finish(0.0)
            case _:
                raise malformed()

    def _finish(self, bid: float | None) -> None:
        if self._catch_up():
            self.store.notice = {"key": "lab.notice.elsewhere"}
            return self._carry_on()
        ending = self._current.end(bid)
        rows = [*self.rows, results.row(self.plan, self._current, bid, ending, self.name, self._run)]
        if len(rows) == len(self.plan.places):
            rows = [results.with_equilibrium(self.plan, self.name, row) for row in rows]
        self.rows, self.ending = rows, ending
        self.store.save(rows)
        return self._enter("result")
