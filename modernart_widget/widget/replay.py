"""`Replay`."""

import os
from typing import Any

import traitlets

from modernart_widget._files import StrPath
from modernart_widget._numbers import count
from modernart_widget._spelling import brief, checks_keywords
from modernart_widget.engine.game import Game
from modernart_widget.table.autosave import Autosave
from modernart_widget.table.host import TableHost
from modernart_widget.table.options import MOVE_TIMEOUT, Options, Seconds
from modernart_widget.table.replay import Playback
from modernart_widget.table.seats import Occupant, find_seat, saved_seats
from modernart_widget.widget.base import check_language
from modernart_widget.widget.table import TableWidget


class Replay(TableWidget):
    """A game, move by move.

    game: a `Game`, or the path of a saved one. It is never changed.
    move_count: the move to start at.
    seat: the seat whose view shows, by number or name; None is a spectator's.
    open_hands: show all cards and money.
    language: "en" or "de"; None follows the browser.
    autosave: a file for the game that is played on from here, as for `ModernArt`.

    Before "play on from here", `seat_bot` and `take_seat` choose who will play.
    """

    move_count = traitlets.CInt(0, help="How many moves have been made in the position shown.")
    seat = traitlets.Any(None, allow_none=True, help="The seat whose view shows; None is a spectator's.")
    open_hands = traitlets.Bool(False, help="Whether all cards and money show.")
    move_timeout = Seconds(MOVE_TIMEOUT, allow_none=True, help="Seconds until a user's bot is given up.")

    @checks_keywords
    def __init__(
        self,
        game: Game | StrPath,
        *,
        move_count: int = 0,
        seat: int | str | None = None,
        open_hands: bool = False,
        language: str | None = None,
        autosave: StrPath | None = None,
    ) -> None:
        if isinstance(game, str | os.PathLike):
            game = Game.load(game)
        if not isinstance(game, Game):
            raise TypeError(
                f"Replay needs a Game, such as table.game, or a saved game's path, not {brief(game)}."
            )
        move_count = count("move_count", move_count, 0, game._move_count)
        seat = None if seat is None else find_seat(game, seat)
        arguments = {"language": check_language(language)}
        saver = None if autosave is None else Autosave(autosave, saved_seats(game.copy()), True, arguments)
        resumed = saver.resume() if saver else None
        super().__init__(language)
        host = TableHost(self._clock, Options(), saver)
        traitlets.dlink((self, "move_timeout"), (host.options, "move_timeout"))
        with host.changing():
            self._sit_at(host)
            host.look_back(game, move_count, seat)
            self._tell_cells()
            self.open_hands = open_hands
            if resumed:
                host.begin(resumed, branch=True)
        self._warn_of_trouble(stacklevel=4)

    @property
    def _playback(self) -> Playback:
        assert self._host.playback
        return self._host.playback

    @property
    def game(self) -> Game:
        """A copy of the position shown; after "play on from here", the live game."""
        return self._playback.game.copy() if self._host.in_replay else self._host.shown.game

    def _reseat(self, seat: int | str, occupant: Occupant) -> None:
        if self._host.in_replay:
            self._playback.chosen[find_seat(self._playback.game, seat)] = occupant
        else:
            super()._reseat(seat, occupant)

    @traitlets.validate("move_count")
    def _valid_move_count(self, proposal: Any) -> int:
        return count("move_count", proposal["value"], 0, self._playback.length)

    @traitlets.validate("seat")
    def _valid_seat(self, proposal: Any) -> int | None:
        seat = proposal["value"]
        return None if seat is None else find_seat(self._playback.game, seat)

    @traitlets.observe("move_count", "seat", "open_hands")
    def _set_from_a_cell(self, change: object) -> None:
        playback = self._playback
        if (playback.at, playback.seat, playback.open_hands) != (self.move_count, self.seat, self.open_hands):
            with self._host.changing():
                playback.seat, playback.open_hands = self.seat, self.open_hands
                playback.go(self.move_count)

    def _tell_cells(self) -> None:
        playback, shown = self._playback, self._host.shown
        super()._tell_cells()
        with self.hold_trait_notifications():
            self.move_count, self.seat, self.open_hands = playback.at, playback.seat, playback.open_hands
            view = shown.game.view(shown.seat) if isinstance(shown, Playback) else shown.view(self._client)
            self.set_trait("view", view)
            self._report_fault()

    def __repr__(self) -> str:
        return f"<Replay at move {self.move_count}>"
