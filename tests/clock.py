"""A clock that tests turn by hand."""

import heapq
import itertools
import math


class HandClock:
    def __init__(self, run=lambda action: action()):
        self.time = 0.0
        self.run = run
        self._due = []
        self._order = itertools.count()

    def now(self):
        return self.time

    def call_soon(self, action):
        self.run(action)

    def call_later(self, delay, action):
        entry = (self.time + delay, next(self._order), action)
        heapq.heappush(self._due, entry)

        def cancel():
            if entry in self._due:
                self._due.remove(entry)
                heapq.heapify(self._due)

        return cancel

    @property
    def timers(self):
        return len(self._due)

    @property
    def until_next(self):
        return self._due[0][0] - self.time if self._due else math.inf

    def step(self):
        """Run the next timer."""
        due, _, action = heapq.heappop(self._due)
        self.time = max(self.time, due)
        self.run(action)

    def advance(self, seconds):
        end = self.time + seconds
        while self._due and self._due[0][0] <= end:
            self.step()
        self.time = end

    def block(self, seconds):
        """A busy cell: time passes, and no timer runs."""
        self.time += seconds
