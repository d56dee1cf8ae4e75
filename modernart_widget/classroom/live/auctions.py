"""One group's auction as it runs: whom it waits for, and what it does when they have answered."""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, Protocol

import numpy as np

from modernart_widget.classroom.experiment.rules import RuleFailed
from modernart_widget.classroom.experiment.treatment import Treatment
from modernart_widget.classroom.live import settling
from modernart_widget.classroom.live.patience import in_time
from modernart_widget.classroom.live.records import Bidding, GroupRecord
from modernart_widget.lab.strategies import Bidder, StrategyError
from modernart_widget.wire.host import malformed
from modernart_widget.wire.messages import Refused


class Surroundings(Protocol):
    """What an auction needs of its experiment."""

    bid_time: float

    def now(self) -> float:
        """It stands still in a pause."""

    def is_silent(self, student: int) -> bool: ...

    def has_left(self, student: int) -> bool: ...

    def report(self, fault: Exception) -> None:
        """The instructor's rule or robot has failed."""


class GroupAuction:
    """All bid at once. A robot bids in a spare seat, and for a student who is given up as absent."""

    def __init__(self, treatment: Treatment, record: GroupRecord, around: Surroundings) -> None:
        self.treatment, self.format, self.record, self.around = treatment, treatment.auction, record, around
        self.seats = range(len(record.students))
        self.due = math.inf  # when it stops waiting
        self._robots: dict[int, Bidder] = {}
        self._ask_anew()

    @property
    def sale(self) -> Bidding:
        return self.record.sales[-1]

    @property
    def over(self) -> bool:
        return self.record.result is not None

    @property
    def asked(self) -> list[int]:
        """The seats that are to bid now."""
        return [] if self.over else [seat for seat, bids in enumerate(self.sale.bids) if bids is None]

    @property
    def waiting(self) -> list[int]:
        """Those of them that students have."""
        return [seat for seat in self.asked if not self.sale.robots[seat]]

    @property
    def has_bids(self) -> bool:
        """Whether a student has been told that a bid is in."""
        first = self.record.sales[0]
        return any(
            bids is not None and not robot for bids, robot in zip(first.bids, first.robots, strict=True)
        )

    @property
    def mark(self) -> object:
        """Changes when the whole group has something new to see."""
        return self.over, len(self.record.sales), self.public()

    @property
    def least(self) -> float:
        """The lowest bid or offer that is not a pass."""
        unit = self.treatment.scale.unit
        return unit if self.format.market._sign < 0 else max(self.format.reserve, unit)

    @property
    def most(self) -> float:
        return self.format.reserve if self.format.market._sign < 0 else self.treatment.scale.most

    def public(self) -> list[float | None]:
        """By seat, the bids that all have seen while the auction is open."""
        return [None] * len(self.seats)

    def context(self, seat: int, sale: int = -1) -> dict[str, Any]:
        """What this seat knows when it bids, as a strategy's keywords."""
        return {}

    def takes_part(self, seat: int, sale: int = -1) -> bool:
        return True

    def final_bids(self, sale: int) -> list[list[float]]:
        """As the format is to settle them."""
        return [bids or [0.0] for bids in self.record.sales[sale].bids]

    # Moves

    def typed(self, amounts: Sequence[float]) -> list[float]:
        """A person's bids, the best first. Raises `Refused`."""
        if len(amounts) != self.format.market._demand:
            raise malformed()
        if self.format.price is not None:
            return [self.format.price if amounts[0] else 0.0]
        bids = list(map(self.treatment.scale.round, amounts))
        if max(bids) > self.most:
            raise Refused("lab.refused.high", amount=self.most)
        if any(amount and bid < self.least for amount, bid in zip(amounts, bids, strict=True)):
            raise Refused("lab.refused.low", amount=self.least)
        return sorted(bids, reverse=True)

    def allowed(self, seat: int, amounts: Sequence[float], sale: int = -1) -> list[float]:
        """A strategy's bids, as ones that a person could have made."""
        if len(amounts) != self.format.market._demand:
            raise malformed()
        standing = self.context(seat, sale).get("standing", 0.0)
        return sorted((self.treatment.allowed(amount, standing) for amount in amounts), reverse=True)

    def bids_of(self, bidder: Bidder, seat: int, sale: int = -1) -> list[float]:
        signals = np.array(self.record.signals[seat])
        bids = bidder.bids(signals[:, None] if len(signals) > 1 else signals, **self.context(seat, sale))
        return self.allowed(seat, bids.ravel().tolist(), sale)

    def bid(self, seat: int, bids: list[float]) -> None:
        """A second press changes nothing, and neither may a second thought."""
        if seat in self.waiting:
            self.sale.bids[seat] = bids
            self.proceed()
        elif self.sale.robots[seat] or self.sale.bids[seat] != bids:
            raise Refused("refused.stale")

    def give_up(self, seats: Iterable[int]) -> None:
        for seat in seats:
            self.sale.robots[seat] = True
        self.proceed()

    def keep_time(self) -> None:
        if self.around.now() >= self.due:
            self.give_up(self.waiting)

    def close(self) -> None:
        """End it now."""
        while not self.over:
            self.give_up(self.waiting)

    def proceed(self) -> None:
        """Go on until a student who is still in the room is to answer."""
        while self._is_collecting:
            waiting = self.waiting
            if any(not self.around.has_left(self._student(seat)) for seat in waiting):
                return
            for seat in waiting:
                self.sale.robots[seat] = True
            for seat in self.asked:
                self.sale.bids[seat] = self._robots_bids(seat)
            self._go_on()

    @property
    def _is_collecting(self) -> bool:
        return not self.over

    def _student(self, seat: int) -> int:
        student = self.record.students[seat]
        assert student is not None
        return student

    def _robot(self, seat: int) -> Bidder:
        if seat not in self._robots:
            self._robots[seat] = self.treatment.robot(seat + 1, seat)
        return self._robots[seat]

    def _robots_bids(self, seat: int) -> list[float]:
        robot = self._robot(seat)
        work = partial(self.bids_of, robot, seat)
        try:
            is_built_in = all(isinstance(each, str) for each in self.treatment.robots)
            return work() if is_built_in else in_time(work, robot.name, StrategyError)
        except StrategyError as error:
            self.around.report(error)
            return [0.0] * self.format.market._demand

    def _ask_anew(self) -> None:
        self.due = self.around.now() + self.around.bid_time

    def _go_on(self) -> None:
        """All who were asked have answered."""
        self._end()

    def _end(self) -> None:
        self.due = math.inf
        try:
            self.record.result = settling.result(self)
        except RuleFailed as error:
            self.around.report(error)
            self.record.result = settling.void(self)


class OnceAround(GroupAuction):
    """Each seat in turn tops the standing bid or passes."""

    @property
    def asked(self) -> list[int]:
        return super().asked[:1]

    @property
    def least(self) -> float:
        scale = self.treatment.scale
        return max(self.format.reserve, scale.round(self._high_bid(len(self.seats)) + scale.unit))

    def public(self) -> list[float | None]:
        return [bids[0] if bids else None for bids in self.sale.bids]

    def context(self, seat: int, sale: int = -1) -> dict[str, Any]:
        return self.format.opening(seat) | {"standing": max(self._high_bid(seat), self.format.reserve)}

    def allowed(self, seat: int, amounts: Sequence[float], sale: int = -1) -> list[float]:
        return [bid if bid > self._high_bid(seat) else 0.0 for bid in super().allowed(seat, amounts)]

    def _high_bid(self, seat: int) -> float:
        return max((bids[0] for bids in self.sale.bids[:seat] if bids), default=0.0)

    def _go_on(self) -> None:
        if self.asked:
            self._ask_anew()
        else:
            self._end()


class Sequential(GroupAuction):
    """The units are sold one by one. Each price is announced, and each winner leaves."""

    def context(self, seat: int, sale: int = -1) -> dict[str, Any]:
        earlier = self.record.sales[:sale]
        return {"sale": len(earlier) + 1, "prices": tuple(each.price or 0.0 for each in earlier)}

    def takes_part(self, seat: int, sale: int = -1) -> bool:
        return all(each.winner != seat for each in self.record.sales[:sale])

    def _go_on(self) -> None:
        sales = self.record.sales
        if len(sales) == self.format.units:
            self._end()
            return
        settling.sell(self, len(sales) - 1)
        winners = {sale.winner for sale in sales}
        sales.append(
            Bidding([[0.0] if seat in winners else None for seat in self.seats], [*self.sale.robots])
        )
        self._ask_anew()
