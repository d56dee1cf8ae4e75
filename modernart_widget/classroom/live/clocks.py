"""The English and the Dutch auction, on a price clock that runs by the room's time.

Each screen runs the clock by itself, and a click names the tick that it saw. The room settles each tick only
`ALLOWANCE` later, and until then tells nobody what happened at it. So a click that is delayed still counts at
its price, and none can be dated back to before anything that its sender has learnt.
"""

import math
import random
from collections.abc import Iterable, Sequence
from typing import Any

from modernart_widget.classroom.experiment.treatment import MOST_BIDDERS, Treatment
from modernart_widget.classroom.live.auctions import GroupAuction, Surroundings
from modernart_widget.classroom.live.records import GroupRecord
from modernart_widget.wire.classroom_snapshots import GroupClock
from modernart_widget.wire.messages import Refused

ALLOWANCE = 0.5
LEAD_IN = 2.0
RETURN_TIME = 10.0  # the lead-in after a restart, for the phones to come back
OFFLINE = 3.0  # a student with no limit who is not heard from for so long is absent
_REACH = 1.5  # a clock covers so many times the range of the values at most


class ClockAuction(GroupAuction):
    """First each student says that they are in. A limit is exact, and a click is a limit at its tick."""

    _improves: int  # 1 if the price moves towards better bids, and −1 if away from them

    def __init__(self, treatment: Treatment, record: GroupRecord, around: Surroundings) -> None:
        super().__init__(treatment, record, around)
        self._way = self._improves * self.format.market._sign
        lowest, bottom, top = self._prices()
        self._start, self._end_of_dial = (bottom, top)[:: self._way]
        scale, bound = treatment.scale, self.most if self._way > 0 else lowest
        spread = scale.high - scale.low
        self._last = math.floor(min(abs(bound - self._start), _REACH * spread) / scale.tick + 1e-6)
        self._interval = treatment.seconds * scale.tick / spread
        self._from, self._starts = record.tick or 0, around.now() + RETURN_TIME
        self._offline: dict[int, float] = {}  # by seat, since when
        self.scripts: dict[int, float] = {}  # by a strategy's seat: the dropouts that it has seen
        if self.is_running:
            self.due = math.inf

    @property
    def is_running(self) -> bool:
        return self.record.tick is not None and not self.over

    @property
    def mark(self) -> object:
        return self.over, self.is_running, len(self.record.gone), self.is_running and sum(self.sale.robots)

    def shown(self, paused: bool) -> GroupClock:
        state: Any = "ready" if self.record.tick is None else "paused" if paused else "running"
        elapsed = round(self.around.now() - self._starts, 3) if self.is_running else 0
        prices = self._start, self._way * self.treatment.scale.tick, self._end_of_dial
        return GroupClock(state, *prices, self._last, self._from, self._interval, elapsed, ALLOWANCE)

    def hold(self) -> None:
        """After a pause, the price stands for a moment."""
        if self.is_running:
            self._from, self._starts = self._tick_at(self.around.now()), self.around.now() + LEAD_IN

    # Moves

    def bid(self, seat: int, bids: list[float]) -> None:
        """A limit, a pass or neither. It may be set anew, but the clock does not go back for it."""
        if self.over or self.sale.robots[seat] or seat in self.record.gone:
            raise Refused("refused.stale")
        self.sale.bids[seat] = self._within_reach(bids)
        self.proceed()

    def stop(self, seat: int, tick: int) -> None:
        if not self.is_running or self.sale.bids[seat] == [0]:
            raise Refused("refused.stale")
        price = self._price_at(min(tick, self._tick_at(self.around.now()), self._last))
        self.bid(seat, [min([price, *(self.sale.bids[seat] or [])], key=self._along)])

    def give_up(self, seats: Iterable[int]) -> None:
        for seat in seats:
            self.sale.robots[seat] = True
            if self.is_running:
                self.sale.bids[seat] = self._within_reach(self._robots_bids(seat))
        self.proceed()

    def keep_time(self) -> None:
        if not self.is_running:
            super().keep_time()
            return
        now = self.around.now()
        away = [seat for seat in self._watching() if self.around.is_silent(self._student(seat))]
        self._offline = {seat: self._offline.get(seat, now) for seat in away if now >= self._starts}
        self.give_up([seat for seat, since in self._offline.items() if now - since >= OFFLINE])

    def close(self) -> None:
        """The limits decide it."""
        self.give_up(self.waiting)
        if not self.over:
            self.give_up(self._watching())
        if not self.over:
            self._run_out()

    def proceed(self) -> None:
        super().proceed()
        if not self.is_running:
            return
        self.record.tick = self._open_tick()
        if self.record.tick > self._last:
            self._run_out()
        else:
            self._run_to(self._along(self._price_at(self.record.tick)))

    @property
    def _is_collecting(self) -> bool:
        return self.record.tick is None

    @property
    def _can_jump(self) -> bool:
        """Whether no person is watching, and no strategy is thinking."""
        gone = set(self.record.gone)
        return all(
            robot or self.scripts.get(seat, -1) >= (0 if seat in gone else len(gone))
            for seat, robot in enumerate(self.sale.robots)
        )

    def _go_on(self) -> None:
        self.record.tick, self.due = 0, math.inf
        self._starts = self.around.now() + LEAD_IN

    # The price

    def _prices(self) -> tuple[float, float, float]:
        """The lowest that a clock may show, and the ends of the values within what may be bid."""
        scale, reserve = self.treatment.scale, self.format.reserve
        lowest = (reserve or scale.tick) if self.format.market._sign > 0 else min(scale.tick, reserve)
        ends = math.floor(scale.low / scale.tick), math.ceil(scale.high / scale.tick)
        bottom, top = (min(max(scale.round(ticks * scale.tick), lowest), self.most) for ticks in ends)
        return lowest, bottom, top

    def _tick_at(self, time: float) -> int:
        return self._from + max(math.floor((time - self._starts) / self._interval), 0)

    def _open_tick(self) -> int:
        return max(self._tick_at(self.around.now() - ALLOWANCE), self.record.tick or 0)

    def _price_at(self, tick: int) -> float:
        return self.treatment.scale.round(self._start + self._way * tick * self.treatment.scale.tick)

    def _along(self, price: float) -> float:
        """It rises as the clock runs."""
        return self._way * price

    def _earliest(self, limit: float, price: float) -> list[float]:
        return [max(limit, price, key=self._along)]

    def _open_price(self) -> float:
        return self._price_at(min(self._open_tick(), self._last))

    def _watching(self) -> list[int]:
        """The seats that have no limit."""
        return [seat for seat, bids in enumerate(self.sale.bids) if bids == []]

    def _within_reach(self, bids: list[float]) -> list[float]:
        raise NotImplementedError

    def _run_to(self, reached: float) -> None:
        """Follow the limits that come before this point."""
        raise NotImplementedError

    def _run_out(self) -> None:
        self._run_to(math.inf)


class Dutch(ClockAuction):
    """The first to stop the clock wins at that price."""

    _improves = -1

    def _within_reach(self, bids: list[float]) -> list[float]:
        """In a long tail of values, a limit above the clock's start buys before it runs."""
        scale, price = self.treatment.scale, self._open_price()
        if self._way < 0 and scale.high < scale.far and not self.is_running:
            price = self.most
        return self._earliest(bids[0], price) if any(bids) else bids

    def _robots_bids(self, seat: int) -> list[float]:
        return self._within_reach(super()._robots_bids(seat))

    def _run_to(self, reached: float) -> None:
        limits = [self._along(bids[0]) for bids in self.sale.bids if bids and bids[0]]
        is_stopped = reached == math.inf or min(limits, default=math.inf) < reached
        if is_stopped or self._can_jump or not (limits or self._watching()):
            self._end()


class English(ClockAuction):
    """Bidders drop out for good, and the last one in wins at the price of the last dropout."""

    _improves = 1

    def public(self) -> list[float | None]:
        gone = set(self.record.gone)
        return [bids[0] if bids and seat in gone else None for seat, bids in enumerate(self.sale.bids)]

    def context(self, seat: int, sale: int = -1) -> dict[str, Any]:
        gone = self.record.gone[: len(self.seats) - 2]  # at the next, the sale is over
        before = gone[: gone.index(seat)] if seat in gone else gone
        return {"dropouts": tuple(self._limit(other) or self.format.reserve for other in before)}

    def final_bids(self, sale: int) -> list[list[float]]:
        """Whoever is left is not to lose a tie with the last to go."""
        gone, best = set(self.record.gone), 2 * self.most if self._way > 0 else math.ulp(0)
        return [[self._limit(seat) if seat in gone else best] for seat in self.seats]

    def _limit(self, seat: int) -> float:
        return (self.sale.bids[seat] or [0.0])[0]

    def _within_reach(self, bids: list[float]) -> list[float]:
        if not (self.is_running and bids):
            return bids
        passed = [self._open_price(), *filter(None, map(self._limit, self.record.gone[-1:]))]
        return [max([*filter(None, bids), *passed], key=self._along)]

    def _run_out(self) -> None:
        """Those who have not stirred by the clock's end leave there, unless they are alone."""
        self._run_to(self._along(self._price_at(self._last)))
        if not self.over:
            for seat in self._watching():
                self.sale.bids[seat] = [self._price_at(self._last)]
            super()._run_out()

    def _run_to(self, reached: float) -> None:
        gone, bids = self.record.gone, self.sale.bids
        still_in = sorted(set(self.seats) - set(gone))
        random.Random(self.record.luck).shuffle(still_in)

        def leaves_at(seat: int) -> float:
            own = bids[seat]
            return math.inf if not own else self._along(own[0]) if own[0] else -math.inf

        while still_in:
            seat = min(still_in, key=leaves_at)
            is_due = len(still_in) > 1 and (leaves_at(seat) < reached or self._can_jump)
            if not (is_due or bids[seat] == [0]):
                break
            still_in.remove(seat)
            gone.append(seat)
            self._think_again(still_in, self._limit(seat))
        if len(still_in) < 2:
            self._end()

    def _think_again(self, seats: Sequence[int], price: float) -> None:
        """In a large group robots do so only at first and in the end, as it would take too long."""
        if not (1 < len(seats) <= MOST_BIDDERS or (len(self.record.gone) == 1 and len(seats) > 1)):
            return
        for seat in seats:
            if self.sale.robots[seat] and self._robot(seat).keywords and self._limit(seat):
                limit = self._robots_bids(seat)[0] or self._limit(seat)
                self.sale.bids[seat] = self._earliest(limit, price) if price else [limit]
