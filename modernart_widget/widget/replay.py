"""The replay."""

import os
from typing import Any

import traitlets

from modernart_widget._files import StrPath
from modernart_widget._spelling import brief, checks_keywords
from modernart_widget.engine.game import Game
from modernart_widget.widget.session.options import Options
from modernart_widget.widget.session.seats import find_seat
from modernart_widget.widget.session.viewer import Viewer
from modernart_widget.widget.stage import Stage


class Replay(Stage):
    """A game, move by move.

    game: a `Game`, or the path of a saved one. It is never changed.
    move_count: the move to start at.
    seat: through whose eyes, by number or name; None is a spectator's.
    open_hands: show all cards and money.
    language: "en" or "de"; None follows the browser.
    """

    move_count = traitlets.CInt(0, help="How many moves have been made in the position shown.")
    seat = traitlets.Any(None, allow_none=True, help="Through whose eyes; None is a spectator's.")
    open_hands = traitlets.Bool(False, help="Whether all cards and money show.")

    _viewer: Viewer
    _keeps_replay = True

    @checks_keywords
    def __init__(
        self,
        game: Game | StrPath,
        *,
        move_count: int = 0,
        seat: int | str | None = None,
        open_hands: bool = False,
        language: str | None = None,
    ) -> None:
        if isinstance(game, str | os.PathLike):
            game = Game.load(game)
        if not isinstance(game, Game):
            raise TypeError(
                f"Replay needs a Game, such as table.game, or a saved game's path, not {brief(game)}."
            )
        _check_move_count(move_count, game._move_count)
        seat = None if seat is None else find_seat(game, seat)
        super().__init__(language)
        self._options = Options()
        self._viewer, self._in_replay = Viewer(game, self._clock, self._changed), True
        with self.hold_trait_notifications():
            self.move_count, self.seat, self.open_hands = move_count, seat, open_hands
        self._changed()

    @property
    def game(self) -> Game:
        """A copy of the position shown; after "play on from here", the live game."""
        return self._session.game if self._session and not self._in_replay else self._viewer.position.copy()

    @traitlets.validate("move_count")
    def _valid_move_count(self, proposal: Any) -> int:
        return _check_move_count(proposal["value"], self._viewer.length)

    @traitlets.validate("seat")
    def _valid_seat(self, proposal: Any) -> int | None:
        seat = proposal["value"]
        return None if seat is None else find_seat(self._viewer.position, seat)

    @traitlets.observe("move_count", "seat", "open_hands")
    def _set_from_a_cell(self, change: object) -> None:
        viewer = self._viewer
        if (viewer.at, viewer.seat, viewer.open_hands) != (self.move_count, self.seat, self.open_hands):
            with self._lock:
                viewer.seat, viewer.open_hands = self.seat, self.open_hands
                viewer.go(self.move_count)
                self._changed()

    def _tell_cells(self) -> None:
        viewer = self._viewer
        live = self._session if not self._in_replay else None
        with self.hold_trait_notifications():
            self.move_count, self.seat, self.open_hands = viewer.at, viewer.seat, viewer.open_hands
            self.set_trait("view", live.view if live else viewer.position.view(viewer.seat))

    def __repr__(self) -> str:
        return f"<Replay at move {self.move_count}>"


def _check_move_count(move_count: int, length: int) -> int:
    if move_count not in range(length + 1):
        raise ValueError(f"move_count must be from 0 to this game's {length} moves, not {brief(move_count)}.")
    return move_count
