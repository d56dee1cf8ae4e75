"""The table."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace

import traitlets

from modernart_widget._files import StrPath
from modernart_widget._spelling import brief, checks_keywords
from modernart_widget.bots.seating import BotLike, as_bot
from modernart_widget.engine.errors import IllegalMove
from modernart_widget.engine.game import Game
from modernart_widget.engine.moves import Move
from modernart_widget.engine.players import seat_names
from modernart_widget.engine.rules import FEWEST_SEATS, MOST_SEATS, Rules
from modernart_widget.sandbox.threads import is_a_bots_thread
from modernart_widget.widget.session import options as defaults
from modernart_widget.widget.session.autosave import Autosave
from modernart_widget.widget.session.live import Session, sessions_of
from modernart_widget.widget.session.options import Options
from modernart_widget.widget.session.seats import (
    GALLERIES,
    YOU,
    Occupant,
    find_seat,
    read_players,
    saved_occupants,
    usual_company,
)
from modernart_widget.widget.stage import Stage

Players = Iterable[str | BotLike]

_SAVING_TROUBLE = {
    "autosave.failed": "The game could not be saved in {file}: {cause}.",
    "autosave.changed": "Somebody else changed {file}, so the game is now saved in {other}.",
}


class ModernArt(Stage, Options):
    """A table to play at. With no arguments it seats you and four bots.

    players: three to five. A string is a person; a `Bot`, a `Bot` class or a function is a bot.
    rules: "blitz" (the default), "classic" or a `Rules`.
    seed: the same seed gives the same deal.
    game: a game to carry on, in place of rules and seed.
    pace: seconds for a bot's move; 0 is at once.
    countdown: seconds until a silent person passes in an open auction; None is never.
    open_hands: show all cards and money, for a projector.
    hints: whether there is a hint button.
    guide: explain each part of the game as it first appears.
    autosave: a file that is written after every move. The same cell carries on from it.
    language: "en" or "de"; None follows the browser.
    move_timeout: seconds until a bot of your own is given up; None is never.
    """

    move_count = traitlets.Int(0, read_only=True, help="How many moves have been made.")
    fault = traitlets.Unicode(None, allow_none=True, read_only=True, help="The report on a bot that failed.")

    _warned_of: Sequence[object] = ()

    @checks_keywords
    def __init__(
        self,
        players: Players | None = None,
        *,
        rules: Rules | str | None = None,
        seed: int | None = None,
        game: Game | None = None,
        pace: float = defaults.PACE,
        countdown: float | None = defaults.COUNTDOWN,
        open_hands: bool = False,
        hints: bool = True,
        guide: bool = False,
        autosave: StrPath | None = None,
        language: str | None = None,
        move_timeout: float | None = defaults.MOVE_TIMEOUT,
    ) -> None:
        chosen = {"pace": pace, "countdown": countdown, "move_timeout": move_timeout}
        chosen |= {"open_hands": open_hands, "hints": hints, "guide": guide}
        Options(**chosen)  # refuses a bad one before anything is opened or closed
        fresh = game is None
        if game is None:
            game, occupants, replaced = _deal(players, rules, seed)
        else:
            occupants, replaced = _seat(players, game, rules, seed)
        resumed = None
        if autosave is not None:
            self._autosave = Autosave(autosave, game, occupants, fixed_deal=seed is not None or not fresh)
            if resumed := self._autosave.resume():
                game, occupants, replaced = resumed
        super().__init__(language)
        for name, value in chosen.items():
            setattr(self, name, value)
        self._options = self
        self._note_stand_ins(game, replaced)
        self._begin(game, occupants, fresh=fresh, resumed=bool(resumed))
        self._warn_of_trouble(stacklevel=4)

    @property
    def _live(self) -> Session:
        assert self._session
        return self._session

    @property
    def game(self) -> Game:
        """The live game. A move made on it shows at once."""
        return self._live.game

    def play(self, move: Move, seat: int | str | None = None) -> None:
        """Move for the seat on screen, or for another. Returns when a person is next to move."""
        self._check_usable()
        if isinstance(seat, Move):  # the order of game.play
            raise TypeError(f"At a table the move comes first: table.play(ma.{seat!r}, seat={brief(move)}).")
        self._live.play_and_wait(self._seat_on_screen() if seat is None else find_seat(self.game, seat), move)
        self._warn_of_trouble()

    def undo(self) -> None:
        """Go back to a person's last decision. The bots pause until the next move, and orders are cleared."""
        self._check_usable()
        self._live.undo()

    def seat_bot(self, seat: int | str, bot: BotLike) -> None:
        """Let a bot play a seat from now on. The seat, given by number or name, keeps its name."""
        self._check_usable()
        self._live.put(find_seat(self.game, seat), as_bot(bot))
        self._warn_of_trouble()

    def take_seat(self, seat: int | str) -> None:
        """Let a person play a seat from now on."""
        self._check_usable()
        self._live.put(find_seat(self.game, seat), None)

    def _check_usable(self) -> None:
        if is_a_bots_thread():  # it would wait for the table, which is waiting for it
            raise RuntimeError(
                "A bot does not call the table. It returns its answer, and the table plays it."
            )
        if not self._ready:
            raise RuntimeError(
                "This table is closed, by close() or because its cell made a new one. "
                "To carry on with its game: table = ma.ModernArt(game=table.game)"
            )

    def _warn_of_trouble(self, stacklevel: int = 3) -> None:
        """A script has no table to look at, so what the table would say becomes a warning."""
        if self._clock:
            return
        saving = self._autosave and self._autosave.trouble
        said = [
            self.fault and f"The table has stopped, because of {self.fault}",
            self._error and f"An observer of the table failed:\n{self._error}",
            saving and _SAVING_TROUBLE[saving["key"]].format(**saving["facts"]),
        ]
        for message in said:
            if isinstance(message, str) and message not in self._warned_of:
                warnings.warn(message, stacklevel=stacklevel)
        self._warned_of = said

    def _seat_on_screen(self) -> int:
        """On a shared screen that shows nobody's hand, it is the person whose move it is."""
        curtain, people = self._live.curtain, self._live.cast.people
        asked = [seat for seat in self.game.to_act if seat in people]
        for seat in (curtain.seat, curtain.drawn_for, *asked, *people):
            if seat is not None:
                return seat
        raise IllegalMove("Only bots sit at this table, so say whose move this is: table.play(move, seat=0).")

    def _tell_cells(self) -> None:
        fault = self._live.cast.fault
        with self.hold_trait_notifications():
            self.set_trait("view", self._live.view)
            self.set_trait("move_count", self.game._move_count)
            self.set_trait("fault", fault and f"{fault.bot}:\n{fault.report}")

    def __repr__(self) -> str:
        return f"<ModernArt: {repr(self.game)[1:-1]}>" if self._session else "<ModernArt>"


def _deal(
    players: Players | None, rules: Rules | str | None, seed: int | None
) -> tuple[Game, list[Occupant], list[int]]:
    rules = "blitz" if rules is None else rules
    if players is None:
        seats = FEWEST_SEATS if isinstance(rules, Rules) and rules.mystery_hand else MOST_SEATS
        names, occupants = [YOU, *GALLERIES][:seats], usual_company(seats)
    else:
        names, occupants = read_players(players)
    return Game(names, rules=rules, seed=seed), occupants, []


def _seat(
    players: Players | None, game: Game, rules: object, seed: object
) -> tuple[list[Occupant], list[int]]:
    """The occupants of a game that is carried on. It keeps its names, unless it was given none."""
    if not isinstance(game, Game):
        raise TypeError(f"game must be a Game, such as ma.Game.load('game.json'), not {brief(game)}.")
    if rules is not None or seed is not None:
        raise ValueError("game= already has its rules and its deal, so it cannot go with rules= or seed=.")
    if players is None:
        others = sessions_of(game)
        return (list(others[-1].cast.occupants), []) if others else saved_occupants(game)
    names, occupants = read_players(players)
    if len(names) != len(game.players):
        raise ValueError(f"This game has {len(game.players)} seats, but there are {len(names)} players.")
    if game.players == seat_names(len(names), game.rules):
        game._state.board = replace(game._state.board, players=seat_names(names, game.rules))
    return occupants, []
