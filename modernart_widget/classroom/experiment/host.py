"""`ExperimentHost`: one student's way through an experiment."""

import unicodedata
import warnings
from functools import cached_property
from pathlib import Path

from modernart_widget.classroom.experiment import shown, snapshot
from modernart_widget.classroom.experiment.debrief import debrief
from modernart_widget.classroom.experiment.plan import Plan
from modernart_widget.classroom.experiment.rules import RuleFailed
from modernart_widget.classroom.experiment.sale import Ending, Sale
from modernart_widget.classroom.experiment.store import Store, file_name
from modernart_widget.classroom.experiment.ticker import Ticker
from modernart_widget.classroom.results.record import Row, name_key, new_run, tidy, to_csv
from modernart_widget.wire import classroom_intents as intents
from modernart_widget.wire import classroom_snapshots as wire
from modernart_widget.wire.clock import Action, Clock
from modernart_widget.wire.host import Host, malformed
from modernart_widget.wire.messages import Client, Intent, Phrase, Refused

LONGEST_NAME = 80


def usable_name(name: str) -> str | None:
    name = tidy(name)
    kinds = {unicodedata.category(letter) for letter in name}
    return name if len(name) <= LONGEST_NAME and kinds - {"Cf", "Zs"} and not kinds & {"Cc", "Cs"} else None


class ExperimentHost(Host[Client]):
    """The phases are "name", "resume", "rules", then "bid" and "result" in turn, and "debrief"."""

    intents = intents.BY_TYPE

    def __init__(self, clock: Clock | None, plan: Plan, name: str | None, folder: Path | None) -> None:
        super().__init__(clock)
        self.plan, self._folder = plan, folder
        self.phase: wire.Phase = "name"
        self.token = 0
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

    def connect(self, client: Client, changed: Action) -> None:
        if not client.seats:
            raise ValueError("An experiment shows its one student's secrets, so it has no spectators.")
        super().connect(client, changed)

    def close(self) -> None:
        super().close()
        self._pause()

    def _pause(self) -> None:
        if self.ticker:
            self.ticker.pause()

    def _sight_changed(self) -> None:
        if self.ticker:
            self.ticker.watch(self.in_sight)

    def _draw(self, client: Client) -> wire.ExperimentSnapshot:
        plan, sale, store = self.plan, self.sale, self.store
        place = (sale.part, sale.round) if sale else plan.places[-1 if self.over else len(self.rows)]
        return wire.ExperimentSnapshot(
            phase=self.phase,
            token=self.token,
            name=self.name,
            treatments=list(map(shown.treatment, plan.treatments)),
            treatment=place[0],
            round=place[1],
            ledger=list(map(shown.entry, self.rows)),
            painting=shown.painting(plan.id, plan.places.index(place)),
            sale=snapshot.sale(sale, self.ending, self.ticker) if sale else None,
            debrief=self._debrief if self.phase == "debrief" else None,
            file=store.path.name if store.path and self.rows else None,
            notice=store.notice,
        )

    @cached_property
    def _debrief(self) -> list[wire.Findings]:
        return debrief(self.plan, self.rows)

    def _follow(self, client: Client, intent: Intent) -> wire.Download | None:
        match self.phase, intent:
            case _, intents.Download():
                return wire.Download(file_name(self.plan, self.name), to_csv(self.rows))
            case _, intents.DismissNotice():
                self.store.notice = None
            case _, intents.FromStudent(token=token) if token != self.token:
                pass
            case "name", intents.Name(name=name):
                self._take_name(name)
            case "resume", intents.Next():
                self._carry_on()
            case "resume", intents.Back():
                self.name, self.rows, self.store = "", [], Store(None, self.plan, "")
                self._enter("name")
            case "result", intents.Next() if self.over or self.plan.places[len(self.rows)][1] == 1:
                self._carry_on()
            case "rules" | "result", intents.Next():
                self._deal()
            case "bid", _ if self.ticker:
                self._work_clock(self.ticker, intent)
            case "bid", intents.Pass():
                self._finish(0.0)
            case "bid", intents.Bid(amount=amount):
                price = self._current.treatment.auction.price
                self._finish(self._amount(amount) if price is None else price)
            case _:
                raise malformed()
        return None

    @property
    def _current(self) -> Sale:
        assert self.sale is not None
        return self.sale

    def _enter(self, phase: wire.Phase) -> None:
        self._pause()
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
            self.ticker = Ticker(self.sale, self.timer(), self._finish)
        return None

    def _amount(self, typed: float | None) -> float:
        sale, scale = self._current, self._current.treatment.scale
        if typed is None:
            raise malformed()
        if (amount := scale.round(typed)) > scale.most:
            raise Refused("lab.refused.high", amount=scale.most)
        if typed and amount < sale.least:
            raise Refused("lab.refused.low", amount=sale.least)
        return amount

    def _work_clock(self, ticker: Ticker, intent: Intent) -> None:
        match intent:
            case intents.Run():
                ticker.run(None if intent.amount is None else self._amount(intent.amount))
            case intents.Pause():
                ticker.pause()
            case intents.Seen():
                ticker.seen(intent.tick, stopped=intent.stopped)
            case intents.Stop() if ticker.state != "ready" and intent.tick <= ticker.tick:
                self._finish(ticker.bid_at(intent.tick))
            case intents.Pass() if ticker.state == "ready":
                self._finish(0.0)
            case _:
                raise malformed()

    def _finish(self, bid: float | None) -> None:
        if self._catch_up():
            self.store.notice = Phrase("lab.notice.elsewhere")
            return self._carry_on()
        try:
            ending = self._current.end(bid)
        except RuleFailed as error:
            # The cause names the robots' bids, so it goes to the kernel's log and not to the page.
            warnings.warn(str(error), stacklevel=1)
            raise Refused("lab.refused.rule") from None
        rows = [*self.rows, self._current.row(bid, ending, self._run)]
        if len(rows) == len(self.plan.places):
            rows = [
                Sale(self.plan, self.name, row.treatment, row.round).with_equilibrium(row) for row in rows
            ]
        self.rows, self.ending = rows, ending
        self.store.save(rows)
        return self._enter("result")
