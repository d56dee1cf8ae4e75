"""The people and bots of one game, and what the bots have printed and got wrong."""

from collections.abc import Sequence
from dataclasses import dataclass

from modernart_widget.bots.base import Bot
from modernart_widget.bots.seating import ask, seated
from modernart_widget.engine.errors import IllegalMove
from modernart_widget.engine.game import Game
from modernart_widget.engine.moves import Move
from modernart_widget.engine.view import View
from modernart_widget.sandbox.threads import LONGEST_PRINT, CallResult, call_guarded
from modernart_widget.widget.session.seats import CUSTOM, Occupant, seat_key, table_record


@dataclass
class Fault:
    seat: int
    bot: str
    report: str
    view: View
    timed_out: bool
    still_running: bool
    view_shown: bool = False


class Cast:
    def __init__(self, game: Game, occupants: Sequence[Occupant]) -> None:
        self._game = game
        self.occupants = list(occupants)
        self._playing: dict[int, Bot] = {}  # each seat's own copy, made at its first move
        self.fault: Fault | None = None
        self.printed = ""
        self._note_seats()

    def _note_seats(self) -> None:
        self.keys = [seat_key(occupant) for occupant in self.occupants]
        self.people = tuple(seat for seat, key in enumerate(self.keys) if key is None)
        self._game._table = table_record(self.occupants)

    def put(self, seat: int, occupant: Occupant) -> None:
        self.occupants[seat] = occupant
        self._playing.pop(seat, None)
        self._note_seats()
        if self.fault and self.fault.seat == seat:
            self.fault = None

    def move_of(self, seat: int, timeout: float | None) -> Move | None:
        """The legal move of the bot in this seat; or None, and `fault` says why."""
        bot, view = self.occupants[seat], self._game.view(seat)
        assert bot is not None

        def think() -> Move:
            if seat not in self._playing:
                self._playing[seat] = seated(bot, self._game._deck, seat)
            return ask(self._playing[seat], view)

        outcome = call_guarded(think, timeout) if self.keys[seat] == CUSTOM else CallResult("", think())
        self._keep(self._game.players[seat], outcome.printed)
        report = outcome.report
        if outcome.result is not None:
            try:
                self._game.copy().play(seat, outcome.result)
                return outcome.result
            except IllegalMove as error:
                report = f"IllegalMove: {error}"
        self.fault = Fault(seat, str(bot.name), report or "", view, outcome.timed_out, outcome.still_running)
        return None

    def _keep(self, name: str, printed: str) -> None:
        lines = "".join(f"{name}: {line}\n" for line in printed.splitlines())
        self.printed = (self.printed + lines)[-LONGEST_PRINT:].encode(errors="replace").decode()
