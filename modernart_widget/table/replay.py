"""Stepping through the moves of a game."""

from modernart_widget.analysis.lots import sold_lots
from modernart_widget.engine.game import Game
from modernart_widget.table.options import PACE
from modernart_widget.table.seats import Occupant
from modernart_widget.table.timing import beats
from modernart_widget.wire.clock import Timer
from modernart_widget.wire.table_snapshots import Misstep


class Playback:
    """A copy of a game's past: later moves on that game do not show."""

    def __init__(self, game: Game, timer: Timer, at: int, seat: int | None) -> None:
        position = game._after(0)
        self._positions = [position.copy()]
        for mover, move in game._moves():
            position.play(mover, move)
            self._positions.append(position.copy())
        self.length = len(self._positions) - 1
        self.sales = sold_lots(game.events)
        self.at, self.seat = at, seat
        self.open_hands = False
        self.running = False
        self.chosen: dict[int, Occupant] = {}  # by a cell, for playing on
        self.misstep: Misstep | None = None  # the one that it was opened at, from the review
        self._watched = False
        self._timer = timer

    @property
    def game(self) -> Game:
        """The position shown."""
        return self._positions[self.at]

    @property
    def end(self) -> Game:
        return self._positions[-1]

    def go(self, move_count: int) -> None:
        self.at, self.running = move_count, False
        self._set_timer()

    def run(self, running: bool) -> None:
        if running and self.at == self.length:
            self.at = 0
        self.running = running and self.at < self.length
        self._set_timer()

    def watch(self, in_sight: bool) -> None:
        if in_sight != self._watched:
            self._watched = in_sight
            self._set_timer()

    def _set_timer(self) -> None:
        if self.running and self._watched:
            self._timer.start(PACE * beats(self.game.view(None)), self._step)
        else:
            self._timer.stop()

    def _step(self) -> None:
        self.at += 1
        self.running = self.at < self.length
        self._set_timer()
