"""Asks a table's bots for their moves, and keeps what they print and get wrong."""

from dataclasses import dataclass

from modernart_widget.bots.base import Bot
from modernart_widget.bots.seating import ask, seated
from modernart_widget.engine.errors import IllegalMove
from modernart_widget.engine.game import Game
from modernart_widget.engine.moves import Move
from modernart_widget.engine.view import View
from modernart_widget.sandbox.threads import LONGEST_PRINT, CallResult, call_guarded
from modernart_widget.table.redefining import Source
from modernart_widget.table.seats import CUSTOM, Seating


@dataclass
class Failure:
    seat: int
    bot: str
    report: str
    view: View
    timed_out: bool
    still_running: bool
    view_shown: bool = False


class BotRunner:
    def __init__(self, game: Game, seating: Seating) -> None:
        self._game, self._seating = game, seating
        self._playing: dict[int, Bot] = {}  # each seat's own copy, made at its first move
        self.failure: Failure | None = None
        self.printed = ""
        self.sources: dict[int, Source] = {}  # of users' own bots
        for seat in range(len(game.players)):
            self.forget(seat)

    def forget(self, seat: int) -> None:
        """The seat has a new occupant."""
        self._playing.pop(seat, None)
        self.sources.pop(seat, None)
        if self._seating.keys[seat] == CUSTOM and (bot := self._seating.occupants[seat]):
            self.sources[seat] = Source(bot)
        if self.failure and self.failure.seat == seat:
            self.failure = None

    def move_of(self, seat: int, timeout: float | None) -> Move | None:
        """The legal move of the bot in this seat; or None, and `failure` says why."""
        bot, view = self._seating.occupants[seat], self._game.view(seat)
        assert bot is not None

        def think() -> Move:
            if seat not in self._playing:
                self._playing[seat] = seated(bot, self._game._deck, seat)
            return ask(self._playing[seat], view)

        call = call_guarded(think, timeout) if self._seating.keys[seat] == CUSTOM else CallResult("", think())
        self._keep(self._game.players[seat], call.printed)
        report = call.report
        if call.result is not None:
            try:
                self._game.copy().play(seat, call.result)
                return call.result
            except IllegalMove as error:
                report = f"IllegalMove: {error}"
        self.failure = Failure(seat, str(bot.name), report or "", view, call.timed_out, call.still_running)
        return None

    def _keep(self, name: str, printed: str) -> None:
        lines = "".join(f"{name}: {line}\n" for line in printed.splitlines())
        self.printed = (self.printed + lines)[-LONGEST_PRINT:].encode(errors="replace").decode()
