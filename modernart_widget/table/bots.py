"""Asks a table's bots for their moves, and keeps what they print and get wrong."""

import contextlib
import copy
import sys
from dataclasses import dataclass
from typing import Any

from modernart_widget.bots.base import Bot
from modernart_widget.bots.seating import FunctionBot, as_bot, ask, seated
from modernart_widget.engine.errors import IllegalMove
from modernart_widget.engine.game import Game
from modernart_widget.engine.moves import Move
from modernart_widget.engine.view import View
from modernart_widget.sandbox.threads import LONGEST_PRINT, CallResult, call_guarded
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

    def forget(self, seat: int) -> None:
        """The seat has a new occupant."""
        self._playing.pop(seat, None)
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


def newest(bot: Bot) -> Bot:
    """The bot as its cell now defines it, if the cell has been run again."""
    old: Any = bot.function if isinstance(bot, FunctionBot) else type(bot)
    new = getattr(sys.modules.get(getattr(old, "__module__", "")), getattr(old, "__name__", ""), old)
    if new is old:
        return bot
    with contextlib.suppress(TypeError):
        mended = as_bot(new)
        if mended is not new and not isinstance(bot, FunctionBot):
            vars(mended).update(_settings(bot))
        return mended
    # It wants arguments, so keep what the old one was given.
    if isinstance(new, type) and issubclass(new, Bot):
        bot = copy.copy(bot)
        bot.__class__ = new
    return bot


def _settings(bot: Bot) -> dict[str, Any]:
    """Where a bot differs from one that its class makes with no arguments, as in `Mine(share=0.5)`."""
    try:
        plain = vars(type(bot)())
    except TypeError:
        plain = {}
    return {
        name: value
        for name, value in vars(bot).items()
        if name != "rng" and (name not in plain or repr(value) != repr(plain[name]))
    }
