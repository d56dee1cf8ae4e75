"""Going once, going twice, sold."""

from modernart_widget.wire.clock import Action, Clock, Timer

CALLS = 3  # a quiet moment, "going once", "going twice"


class Countdown:
    """Ends in `sold`, but only if a view has said meanwhile that it is in sight; else in `unseen`.

    A page that crashed or lost its connection cannot say that it has gone.
    """

    def __init__(self, clock: Clock | None, called: Action, sold: Action, unseen: Action) -> None:
        self._timer = Timer(clock)
        self._called, self._sold, self._unseen = called, sold, unseen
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
            self._called()
        elif self.seen:
            self._sold()
        else:
            self._unseen()
