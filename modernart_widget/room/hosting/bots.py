"""Asks a match's bots for their moves. No bot can stall a table: one that fails makes a harmless move."""

import itertools
from collections.abc import Callable, Mapping

from modernart_widget.bots.base import Bot
from modernart_widget.bots.seating import ask, harmless_move, seated
from modernart_widget.engine.errors import IllegalMove
from modernart_widget.engine.game import Game
from modernart_widget.engine.moves import Move
from modernart_widget.room.hosting.thinkers import Question, Thinkers, Thought
from modernart_widget.sandbox.pickling import PickledBot
from modernart_widget.table.seats import CUSTOM, seat_key, stand_in
from modernart_widget.wire.clock import Action
from modernart_widget.wire.room_snapshots import BotFault

_NOT_SENT = "The room has been started again, and keeps no code. Run the cell with room.game(…) again."
_THINKING_LEVELS = ("hard/", "expert/")  # these take too long for the room's own thread
_casts = itertools.count()


class MatchBots:
    def __init__(self, thinkers: Thinkers, faulted: Action) -> None:
        self._thinkers, self._faulted = thinkers, faulted
        self._cast = next(_casts)
        self._quick: dict[tuple[int, int, str | None], Bot] = {}
        self.pickles: dict[str, PickledBot] = {}  # the users' bots, by name. They are never stored.
        self.faults: dict[str, BotFault] = {}

    def take(self, pickles: Mapping[str, PickledBot]) -> None:
        """From a cell, whose code may have been mended."""
        self.pickles, self.faults, self._cast = dict(pickles), {}, next(_casts)
        self._thinkers.pardon()

    def ask(self, table: int, game: Game, seat: int, bot: Bot | None, answer: Callable[[Move], None]) -> None:
        """`answer` gets a move that is legal in the game as it is now, at once or later. None stands in."""
        key, name = seat_key(bot), str(bot and bot.name)
        if key == CUSTOM and name not in self.pickles and name not in self.faults:
            self.faults[name] = BotFault(name, _NOT_SENT, 1, True)
            self._faulted()
        if bot is None or key is None or (name in self.faults and self.faults[name].retired):
            bot = stand_in(seat)
            key = seat_key(bot)
        elif key == CUSTOM or key == "Expert" or key.startswith(_THINKING_LEVELS):
            source, lane = (self.pickles[name], list(self.pickles).index(name)) if key == CUSTOM else (key, 0)
            question = Question(source, (self._cast, table, seat), game._deck, game.view(seat))
            asked = game.copy()
            self._thinkers.move(question, lane, lambda it: answer(self._judged(name, asked, seat, it)))
            return
        if (table, seat, key) not in self._quick:
            self._quick[table, seat, key] = seated(bot, game._deck, seat)
        answer(ask(self._quick[table, seat, key], game.view(seat)))

    def _judged(self, name: str, game: Game, seat: int, thought: Thought) -> Move:
        move: Move | None = thought.result
        report = thought.report
        if move is not None:
            try:
                game.copy().play(seat, move)
                return move
            except IllegalMove as error:
                report = f"IllegalMove: {error}"
        fault = self.faults.setdefault(name, BotFault(name, report, 0, False))
        fault.count += 1
        if thought.stopped and not fault.retired:
            fault.report, fault.retired = report or fault.report, True
        self._faulted()
        return harmless_move(game.view(seat))
