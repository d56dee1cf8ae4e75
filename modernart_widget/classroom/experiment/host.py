"""`ExperimentHost`: one student's way through an experiment."""

import warnings
import weakref
from pathlib import Path

from modernart_widget.classroom.experiment import legacy, shown, snapshot
from modernart_widget.classroom.experiment.debrief import debrief
from modernart_widget.classroom.experiment.names import LONGEST_NAME, TypedName, usable_name
from modernart_widget.classroom.experiment.plan import Plan
from modernart_widget.classroom.experiment.rules import RuleFailed
from modernart_widget.classroom.experiment.sale import Ending, Sale
from modernart_widget.classroom.experiment.store import Store, file_name
from modernart_widget.classroom.experiment.ticker import Ticker
from modernart_widget.classroom.results.record import Row, name_key, new_run, to_csv
from modernart_widget.wire import classroom_intents as intents
from modernart_widget.wire import classroom_snapshots as wire
from modernart_widget.wire.clock import Action, Clock
from modernart_widget.wire.host import Host, malformed
from modernart_widget.wire.messages import Client, Intent, Phrase, Refused

# Those that were given no name, and so share the one that is typed into any of them.
_unnamed: "weakref.WeakSet[ExperimentHost]" = weakref.WeakSet()


class ExperimentHost(Host[Client]):
    """The phases are "name", "resume", "rules", then "bid" and "result" in turn, and "debrief"."""

    intents = intents.BY_TYPE

    def __init__(self, clock: Clock | None, plan: Plan, name: str | None, folder: Path | None) -> None:
        super().__init__(clock)
        self.plan = self._asked = plan
        self._folder = folder
        self._typed = TypedName(on_disk=folder is not None)
        self.phase: wire.Phase = "name"
        self.token = 0
        self.name = self._run = ""
        self.rows: list[Row] = []
        self.store = Store(None, plan, "")
        self.sale: Sale | None = None
        self.ticker: Ticker | None = None
        self.ending: Ending | None = None
        self._debrief: list[wire.Findings] | None = None
        if name is not None:
            self._sign_in(name)
            self._carry_on()
        else:
            _unnamed.add(self)
            self._suggest(self._typed.recall())

    @property
    def to_play(self) -> list[tuple[int, int]]:
        """The treatment and the round of each auction that is left."""
        played = {(row.treatment, row.round) for row in self.rows}
        return [place for place in self.plan.places if place not in played]

    @property
    def over(self) -> bool:
        return not self.to_play

    def connect(self, client: Client, changed: Action) -> None:
        if not client.seats:
            raise ValueError("An experiment shows its one student's secrets, so it has no spectators.")
        super().connect(client, changed)

    def close(self) -> None:
        super().close()
        _unnamed.discard(self)
        self._pause()

    def _pause(self) -> None:
        if self.ticker:
            self.ticker.pause()

    def _sight_changed(self) -> None:
        if self.ticker:
            self.ticker.watch(self.in_sight)

    def _draw(self, client: Client) -> wire.ExperimentSnapshot:
        plan, sale, store = self.plan, self.sale, self.store
        place = (sale.part, sale.round) if sale else next(iter(self.to_play), plan.places[-1])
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
            debrief=self._debrief,
            file=store.path.name if store.path and self.rows else None,
            notice=store.notice,
        )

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
                self._typed.forget()
                self._suggest(None)
                self._tell_others(None)
            case "result", intents.Next() if self.over or self.to_play[0][0] != self._current.part:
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
        self._debrief = debrief(self.plan, self.rows) if phase == "debrief" else None
        self.token += 1

    def _take_name(self, typed: str) -> None:
        if (name := usable_name(typed)) is None:
            raise Refused("lab.refused.name", most=LONGEST_NAME)
        self._sign_in(name)
        if self.rows:
            self._enter("resume")  # they may be a namesake's
        else:
            self._carry_on()
        self._typed.keep(name)
        self._tell_others(name)

    def _tell_others(self, name: str | None) -> None:
        """The notebook's other experiments follow, unless that would lose a round."""
        for other in list(_unnamed):
            is_busy = other.phase == "bid" or other.store.is_behind(other.rows)
            if other is not self and other._typed.path == self._typed.path and not is_busy:
                with other.changing():
                    other._suggest(name)

    def _suggest(self, name: str | None) -> None:
        """Take up a name that was typed earlier, and ask whether it is theirs. With None, ask for one."""
        self.name, self.rows, self.sale, self.ending = "", [], None, None
        self.plan, self.store = self._asked, Store(None, self._asked, "")
        if name:
            self._sign_in(name)
        self._enter("resume" if name else "name")

    def _sign_in(self, name: str) -> None:
        self.name, self._run = name, new_run(name)
        self.plan = legacy.as_begun(self._asked, name, self._folder)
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
        if self.over and saved != list(map(self._with_equilibrium, saved)):  # the call has fewer rounds now
            self._keep(saved)
        return True

    def _carry_on(self) -> None:
        self.sale = self.ending = None
        self._enter("debrief" if self.over else "rules")

    def _deal(self) -> None:
        if self._catch_up():
            return self._carry_on()
        self.sale, self.ending = Sale(self.plan, self.name, *self.to_play[0]), None
        self._enter("bid")
        if self.sale.treatment.auction.clock:
            self.ticker = Ticker(self.sale, self.timer(), self._finish)
        return None

    def _amount(self, typed: float | None) -> float:
        sale, scale = self._current, self._current.treatment.scale
        if typed is None:
            raise malformed()
        if (amount := scale.round(typed)) > sale.most:
            raise Refused("lab.refused.high", amount=sale.most)
        if (typed or self.ticker) and amount < sale.least:  # a clock cannot stop at 0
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
        self._keep([*self.rows, self._current.row(bid, ending, self._run)])
        self.ending = ending
        return self._enter("result")

    def _keep(self, rows: list[Row]) -> None:
        """Save these rounds, with the equilibrium's columns once none is left to play."""
        self.rows = sorted(rows, key=lambda row: (row.treatment, row.round))
        if self.over:
            self.rows = list(map(self._with_equilibrium, self.rows))
        self.store.save(self.rows)

    def _with_equilibrium(self, row: Row) -> Row:
        if row.equilibrium_bid is not None or not self.plan.treatments[row.treatment - 1].theory:
            return row
        return Sale(self.plan, self.name, row.treatment, row.round).with_equilibrium(row)
