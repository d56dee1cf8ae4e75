"""How long a bot waits before it moves, and the countdown of an open auction."""

import random

from modernart_widget.bots.valuation import estimate
from modernart_widget.engine.cards import Auction
from modernart_widget.engine.events import FistsOpened, Moved, Settled, Sold
from modernart_widget.engine.moves import Pass
from modernart_widget.engine.view import View
from modernart_widget.wire.clock import Action, Timer

CALLS = 3  # a quiet moment, "going once", "going twice"
TIME_TO_BID = 1.8  # seconds for which the bots hold still after a person has reached for the controls

_AFTER_SALE = 2.5
_AFTER_FISTS = 3.5
_AFTER_CARD = 1.25
_AFTER_BID = 0.75
_AFTER_PASS = 0.6
_QUIET = 0.25  # fists closing, and open-auction passes before the call
_CALL = 0.9
_CALLED_PASSES = 2  # the last two passes are "going once" and "going twice"

# A bot seems to think longest when the price is near this share of the lot's worth, and within this of it.
_CLOSE_SHARE, _CLOSE_WITHIN = 0.75, 0.3
_DEAR = 60_000  # a lot worth this much gets the longest thought
_AT_A_GLANCE, _MOST_THOUGHT = 0.55, 0.8  # of the usual wait: for an obvious answer, and on top of that
_WHIM = 0.25  # give or take


def beats(view: View) -> float:
    """The wait before the next move, in multiples of the pace, so that a person can follow.

    `view` is a spectator's, and the bot has not been asked yet, so the wait can give nothing away.
    """
    phase, recent = view._phase, view._recent
    if not recent:
        return _AFTER_CARD
    if phase.lot is None:
        kinds = set(map(type, recent))
        if Sold not in kinds or Settled in kinds:
            return _AFTER_CARD
        return _AFTER_FISTS if FistsOpened in kinds else _AFTER_SALE
    if view.auction is Auction.SEALED:
        return _QUIET * _thought(view)
    last = recent[-1]
    if not (isinstance(last, Moved) and isinstance(last.move, Pass)):
        return _AFTER_BID * _thought(view)
    if view.auction is not Auction.OPEN:
        return _AFTER_PASS * _thought(view)
    return _CALL if phase.high_bid and len(phase.to_act) <= _CALLED_PASSES else _QUIET * _thought(view)


def _thought(view: View) -> float:
    """About 1: more over a close or dear decision, less where the price is plainly low or too high."""
    worth, price = estimate(view), view.price or view.high_bid
    distance = abs(price / max(worth, 1) - _CLOSE_SHARE) / _CLOSE_WITHIN
    closeness = max(1 - distance, 0) if price else 0.5  # with no price yet, any amount is possible
    dearness = min(worth / _DEAR, 1)
    whim = random.Random(len(view._board.history) + len(view._recent)).uniform(1 - _WHIM, 1 + _WHIM)
    return (_AT_A_GLANCE + _MOST_THOUGHT * closeness * (1 + dearness) / 2) * whim


class Countdown:
    """Ends in `sold`, but only if a view has said meanwhile that it is in sight; else in `unseen`.

    A page that crashed or lost its connection cannot say that it has gone.
    """

    def __init__(self, timer: Timer, sold: Action, unseen: Action) -> None:
        self._timer, self._sold, self._unseen = timer, sold, unseen
        self._subject: object = None
        self.seconds = 0.0
        self.call = 0
        self.run = 0  # changes whenever it starts again
        self.seen = False

    @property
    def running(self) -> bool:
        return self._timer.running

    def keep_running(self, subject: object, seconds: float) -> None:
        """Start, unless it is already counting for this `subject`."""
        if not self.running or (subject, seconds) != (self._subject, self.seconds):
            self._subject, self.seconds = subject, seconds
            self._start()

    def restart(self) -> None:
        if self.running:
            self._start()

    def stop(self) -> None:
        self._timer.stop()

    def _start(self) -> None:
        self.call = 0
        self.run += 1
        self._timer.start(self.seconds / CALLS, self._next_call)

    def _next_call(self) -> None:
        self.call += 1
        if self.call == 1:
            self.seen = False
        if self.call < CALLS:
            self._timer.start(self.seconds / CALLS, self._next_call)
        elif self.seen:
            self._sold()
        else:
            self._unseen()
