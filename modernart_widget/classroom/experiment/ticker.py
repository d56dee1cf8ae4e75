"""The price clock of the English and the Dutch auction.

The kernel sets the pace, but moves on only when a view has said that it shows the present tick. A click
names the tick that was on screen. Before the robots end a sale, one last tick shows the clock stopped:
a click made earlier travels ahead of the answer to that tick. So no delay can cost the student anything.
"""

from collections.abc import Callable

from modernart_widget.classroom.experiment.sale import Sale
from modernart_widget.wire.classroom_snapshots import ClockState
from modernart_widget.wire.clock import Timer

LEAD_IN = 1.0
# After a silence this long (a busy cell, a lost connection) the student is no longer poised to click.
STALL = 3.0
HAND_OVER = 1.0
# A second browser tab may be a little behind the one that answers first.
_MOST_BEHIND = 5


class Ticker:
    def __init__(self, sale: Sale, timer: Timer, ended: Callable[[float | None], None]) -> None:
        """`ended` gets the student's bid, or None if the robots ended the sale."""
        self._sale, self._timer, self._clock, self._ended = sale, timer, timer.clock, ended
        self._scale, self._reserve = sale.treatment.scale, sale.treatment.auction.reserve
        self._rises = sale.treatment.auction.clock == "rising"
        self._floor = sale.least  # a bid of 0 is a pass
        bottom = max(self._floor, self._scale.on_clock(self._scale.low, self._reserve))
        self.start, self.far_end = (bottom, sale.top) if self._rises else (sale.top, bottom)
        self.interval = sale.treatment.seconds * self._scale.tick / (self._scale.high - self._scale.low)
        self.tick = 0
        self.state: ClockState = "ready"  # then "running" and "paused" in turn, and "stopped"
        self.limit: float | None = None  # where the student has asked us to act for them
        self._shown = False
        self._due = 0.0

    @property
    def price(self) -> float:
        return self._price_at(self.tick)

    @property
    def wait(self) -> float:
        """How long a view must show a tick before it says so. With no clock here, that sets the pace."""
        return 0 if self._clock or self.state == "stopped" else self.interval

    def gone(self) -> dict[int, float]:
        """The robots that a rising clock has passed, with the last price at which each was in."""
        if not self._rises or self.state == "ready":
            return {}
        return {seat: limit for seat, limit in self._robots().items() if limit < self.price}

    def run(self, limit: float | None) -> None:
        if self.state in ("ready", "paused"):
            self.limit = None if limit is None else self._within_reach(limit)
            self.state = "running"
            self._show(LEAD_IN)

    def pause(self) -> None:
        self._timer.stop()
        if self.state == "running":
            self.state = "paused"

    def watch(self, watched: bool) -> None:
        """When a view goes out of sight the clock holds, and pauses unless another view speaks up."""
        if self.state != "running":
            return
        if watched:
            self._wait(LEAD_IN)
        elif self._clock:
            self._timer.start(HAND_OVER, self.pause)
        else:
            self.pause()

    def seen(self, tick: int, *, stopped: bool) -> None:
        if self.state == "stopped" and stopped:
            self._ended(self.limit)
        elif self.state == "running" and tick == self.tick:
            self._shown = True
            self._advance_if_due()

    def bid_at(self, tick: int) -> float:
        """What a click means that was made while this tick was on screen."""
        if self._rises and tick == 0 and self.tick <= _MOST_BEHIND:
            return 0.0  # leaving at once must not be taken for a bid of the reserve
        return self._price_at(max(tick, self.tick - _MOST_BEHIND))

    def _within_reach(self, limit: float) -> float:
        """The clock does not go back for a limit that it has passed."""
        limit = self._scale.on_clock(limit, self._reserve)
        if not self._rises:
            return min(limit, self.price)
        return limit if self.state == "ready" else max(limit, self.price)

    def _price_at(self, tick: int) -> float:
        start = self._scale.ticks(self.start, self._reserve)
        return self._scale.price(start + (tick if self._rises else -tick), self._reserve)

    def _robots(self) -> dict[int, float]:
        return {seat: bid for seat, bid in enumerate(self._sale.undisturbed) if seat != self._sale.seat}

    def _show(self, seconds: float) -> None:
        self._shown = False
        self._wait(seconds)

    def _wait(self, seconds: float) -> None:
        self._due = seconds + (self._clock.now() if self._clock else 0)
        self._timer.start(seconds, self._advance_if_due)

    def _advance_if_due(self) -> None:
        if self._timer.running or not self._shown:
            return
        if self._clock and self._clock.now() - self._due > STALL:
            self.pause()
        elif self._is_last_tick():
            self.state = "stopped"
        else:
            self.tick += 1
            self._show(self.interval)

    def _is_last_tick(self) -> bool:
        best = max(self._robots().values())
        if self._rises:
            return self.price >= (best if self.limit is None else min(best, self.limit))
        return self.price <= max(best, self.limit or 0, self._floor)
