"""Sees to it that a table loses no game: it writes the autosave, and asks before a game is left."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from modernart_widget import _files
from modernart_widget.engine import record
from modernart_widget.engine.game import Game
from modernart_widget.table import saving, state
from modernart_widget.table.autosave import Autosave
from modernart_widget.table.client import TableClient
from modernart_widget.table.live import LiveGame
from modernart_widget.table.numbered import begins_with, is_same
from modernart_widget.wire import table_snapshots as wire
from modernart_widget.wire.messages import Phrase, Refused, phrase

_USUAL_NAME = Path("modern-art.json")


class _Departure(NamedTuple):
    """A wish to leave the game, which waits for the manager's answer."""

    begin: Callable[[], LiveGame]
    question: wire.Leaving


class Keeper:
    def __init__(self, autosave: Autosave | None, clients: Iterable[TableClient]) -> None:
        """`clients` is the host's own collection, which changes."""
        self.autosave, self._clients = autosave, clients
        self._departure: _Departure | None = None
        self._autosaved: object = None

    @property
    def question(self) -> wire.Leaving | None:
        return self._departure and self._departure.question

    def notices(self) -> list[Phrase]:
        if not (autosave := self.autosave):
            return []
        offers = [
            phrase(
                "autosave.later", file=offer.path.name, move=offer.game._move_count, round=offer.game.round
            )
            for offer in autosave.offers[:1]
        ]
        return [*filter(None, [autosave.trouble]), *offers]

    # Writing

    def _capture(self, live: LiveGame) -> state.State:
        manager = next((client for client in self._clients if client.manages), None)
        return state.capture(live, manager or TableClient())

    def _record(self, live: LiveGame) -> dict[str, Any]:
        return live.game.to_dict() | {"table": {"seats": live.seating.keys, "state": self._capture(live)}}

    def _version(self, live: LiveGame) -> object:
        """It changes whenever the autosave would, and is much cheaper."""
        return live.epoch, live.seating.keys, self._capture(live), self.autosave and len(self.autosave.offers)

    def began(self, live: LiveGame) -> None:
        """A file that no table of this release has written is left as it is until something happens."""
        self._departure, found = None, self.autosave and self.autosave.found
        if (
            self._autosaved is None
            and found
            and "state" not in found.table
            and is_same(found.game, live.game)
        ):
            self._autosaved = self._version(live)

    def write(self, live: LiveGame) -> bool:
        """Bring the autosave up to date. Returns whether there is now something else to say about it."""
        if not self.autosave or (version := self._version(live)) == self._autosaved:
            return False
        self._autosaved, said = version, self.autosave.trouble
        self.autosave.write(self._record(live))
        return self.autosave.trouble != said

    def save_as(self, live: LiveGame, name: str, replace: bool) -> str:
        """The menu's Save. Onto the autosave, it is one more write of the autosave."""
        path, autosave = saving.path_of(name), self.autosave
        with saving.writing(path):
            if not (autosave and autosave.is_as_written(path)):
                saving.check_free(path, replace)
            if autosave and autosave.owns(path):
                autosave.replace(path, self._record(live))
            else:
                record.write(path, self._record(live))
                live.mark_stored()
        return path.name

    # Leaving a game for another

    def leave(
        self, live: LiveGame, following: Game, begin: Callable[[], LiveGame], *, even_if_over: bool = False
    ) -> None:
        """Call `begin`, but ask first if decisions would be lost. An autosave keeps all others unasked."""
        if begins_with(following, live.game):
            begin()
        elif live.has_unstored_decisions() and (even_if_over or not live.game.over):
            self._ask(live, begin)
        elif self.autosave and (live.has_unstored_moves() or self.autosave.was_handed(live.game)):
            self._keep_and(live, begin)
        else:
            begin()

    def answer(self, live: LiveGame, choice: str) -> None:
        departure, self._departure = self._departure, None
        if departure is None:
            raise Refused("refused.stale")
        if choice == "keep":
            self._keep_and(live, departure.begin)
        elif choice == "discard":
            departure.begin()

    def _free_name(self) -> Path:
        if self.autosave:
            return _files.free_name(self.autosave.home)
        return _files.free_name(_USUAL_NAME) if _USUAL_NAME.exists() else _USUAL_NAME

    def _ask(self, live: LiveGame, begin: Callable[[], LiveGame], trouble: Phrase | None = None) -> None:
        game = live.game
        question = wire.Leaving(game.round, game._move_count, game.over, self._free_name().name, trouble)
        self._departure = _Departure(begin, question)

    def _keep_and(self, live: LiveGame, begin: Callable[[], LiveGame]) -> None:
        path = self._free_name()
        try:
            with saving.writing(path):
                record.write(path, self._record(live))
        except Refused as refusal:
            self._ask(live, begin, refusal.phrase)
        else:
            begin().notices.append(phrase("notice.kept", file=path.name))
