"""Keeps a table's game in a file after every change, and finds it there again."""

import contextlib
import hashlib
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from modernart_widget import _files
from modernart_widget._causes import cause_of
from modernart_widget._spelling import brief
from modernart_widget.engine import record
from modernart_widget.engine.errors import RecordError
from modernart_widget.engine.game import Game
from modernart_widget.table import numbered, state
from modernart_widget.table.numbered import Stored, begins_with, is_same
from modernart_widget.table.seats import Start, saved_start, seat_key
from modernart_widget.wire.messages import Phrase, phrase

ANY_CALL = "*"  # in a file's name, it stands for the call, so that each call has a file of its own
_CALL_LETTERS = 6


class Autosave:
    """`start` is what the cell asks for, and `arguments` its options. `fixed_deal` says it chose the deck.

    The game is written to `path`. That is `home`, the file that the cell names, until somebody changes that
    from outside; then it is a numbered file, which says that it continues `home`.
    """

    def __init__(
        self,
        path: _files.StrPath,
        start: Start,
        fixed_deal: bool,
        arguments: Mapping[str, object] | None = None,
    ) -> None:
        if not isinstance(path, str | os.PathLike) or path == "":
            raise TypeError(f'autosave must be the name of a file, such as "game.json", not {brief(path)}.')
        wanted, occupants = start.game, list(start.occupants)
        self._wanted, self._occupants, self._fixed_deal = wanted, occupants, fixed_deal
        self._arguments = dict(arguments or {})
        # The same cell finds its game again even after the menu has changed seats, rules or deal.
        asked = (
            wanted.players,
            wanted.rules,
            list(map(seat_key, occupants)),
            fixed_deal and wanted._deck,
            wanted.to_dict()["moves"],
        )
        self._cell = hashlib.sha256(repr(asked).encode()).hexdigest()[:16]
        given = Path(path).expanduser().absolute()  # a later os.chdir must not move it
        self._named_by_us = ANY_CALL in given.name
        self.home = self.path = given.parent / given.name.replace(ANY_CALL, self._cell[:_CALL_LETTERS])
        self.trouble: Phrase | None = None
        self.failure = ""  # why the last write failed, in the system's own words
        self.offers: list[Stored] = []  # the files in which play went on, until the manager has answered
        self.found: Stored | None = None  # what it resumed from
        self._answered: list[object] = []
        self._written: bytes | None = None

    # Resuming

    def resume(self) -> Start | None:
        """What the file holds. Raises if that is not this cell's game, and play went on nowhere else."""
        content, main = numbered.content_of(self.home), None
        try:
            main = None if content is None else numbered.parse(self.home, content)
            start = main and self._take_up(main)
        except RecordError as error:
            return self._resume_elsewhere(error, main)
        self.offers = numbered.continuations(self.home, main, self._cell)
        return start

    def _resume_elsewhere(self, error: RecordError, main: Stored | None) -> Start | None:
        later = numbered.continuations(self.home, main, self._cell)
        if own := [stored for stored in later if stored.table.get("cell") == self._cell]:
            self.path, self.offers = own[0].path, []
            self.trouble = phrase("autosave.elsewhere", file=self.home.name, other=self.path.name)
            return self._take_up(own[0])
        if not self._named_by_us:
            raise error
        # The cell cannot be given another name for this file, so it must not be stuck with it.
        aside = self.home.rename(_files.free_name(self.home))
        self.trouble = phrase("autosave.damaged", cause_of(error), file=self.home.name, other=aside.name)
        return None

    def _take_up(self, stored: Stored) -> Start:
        game, wanted = stored.game, self._wanted
        # The cell's own `Game` stays the live one unless the file knows more, so that moves on it still show.
        if self._named_by_us or stored.table.get("cell") == self._cell:
            start = self.start_from(stored)._replace(game=wanted if is_same(game, wanted) else game)
        elif difference := self._difference(game):
            raise RecordError(
                f"{stored.path} holds another game: {difference}. It was left alone. Give autosave= another "
                f"file, or open that game with ModernArt(game=Game.load({stored.path.name!r})). With a * in "
                f'its name, as in "{stored.path.stem}-*.json", each call gets a file of its own.'
            )
        elif begins_with(wanted, game) and not is_same(wanted, game):
            start = Start(wanted, self._occupants)
        else:
            saved = self.start_from(stored).state
            start = Start(wanted if is_same(wanted, game) else game, self._occupants, state=saved)
        self.found, self._written, self._answered = stored, stored.content, stored.digests("answered")
        return start

    def start_from(self, stored: Stored) -> Start:
        saved = state.under(state.saved_state(stored.game), self._arguments, stored.table.get("arguments"))
        return saved_start(stored.game, self._occupants)._replace(state=saved)

    def _difference(self, game: Game) -> str | None:
        if game.players != self._wanted.players:
            return f"its players are {list(game.players)}, not {list(self._wanted.players)}"
        if game.rules != self._wanted.rules:
            return f"it is played with {game.rules}, not {self._wanted.rules}"
        if self._fixed_deal and game._deck != self._wanted._deck:
            return "it has another deal than this seed or game"
        if self._fixed_deal and not (begins_with(game, self._wanted) or begins_with(self._wanted, game)):
            return "it has the same deal as this game, but other moves"
        return None

    def answer(self, offer: Stored) -> None:
        """The file is not offered again, unless play goes on in it."""
        self.offers.remove(offer)
        self._answered.append(offer.digest)

    # Writing

    def owns(self, path: Path) -> bool:
        return path.resolve() in (self.home.resolve(), self.path.resolve())

    def is_as_written(self, path: Path) -> bool:
        """Whether this is the autosave, and holds nothing but what we wrote."""
        return path.resolve() == self.path.resolve() and numbered.content_of(path) == self._written

    def was_handed(self, game: Game) -> bool:
        """Whether this game came from a file that no table had written, which is worth keeping unplayed."""
        return bool(self.found and "cell" not in self.found.table and game._deck == self.found.game._deck)

    def replace(self, path: Path, data: dict[str, Any]) -> None:
        """The manager has chosen to save over one of our own files. The game is saved there from now on."""
        before = self.path, self._written, list(self._answered)
        if path.resolve() != self.path.resolve():
            self._answered.append(numbered.digest(self._written or b""))
            self.path = self.home
        try:
            self._written = numbered.content_of(self.path)
            self._write(data)
        except OSError:
            self.path, self._written, self._answered = before
            raise
        self.trouble = None

    def write(self, data: dict[str, Any]) -> None:
        """Never raises: the game goes on, and `trouble` says what went wrong."""
        try:
            self._write(data)
        except OSError as error:
            self.failure = cause = cause_of(error)
            self.trouble = phrase("autosave.failed", cause, file=self.path.name)

    def _write(self, data: dict[str, Any]) -> None:
        found = numbered.content_of(self.path)
        if found is not None and found != self._written and not self._is_ours(found, data):
            theirs, self.path = self.path, _files.free_name(self.home)
            self.trouble, found = phrase("autosave.changed", file=theirs.name, other=self.path.name), None
        table = data["table"] | {"cell": self._cell, "arguments": self._arguments}
        if self.offers:  # what marks them out now may not outlast this write
            table["offered"] = [offer.digest for offer in self.offers]
        if self._answered:
            table["answered"] = self._answered
        if self.path != self.home:
            table["continues"] = self.home.name
        content = record.dumps(data | {"table": table}).encode()
        if content != found:
            _files.write_atomic(self.path, content)
        self._written = content
        if self.trouble and self.trouble.key == "autosave.failed":
            self.trouble = None

    def _is_ours(self, found: bytes, data: dict[str, Any]) -> bool:
        """Whether it is the position that we wrote last or write now, as after `table.game.save(…)`."""
        with contextlib.suppress(RecordError):
            game = numbered.parse(self.path, found).game
            last = self._written and numbered.parse(self.path, self._written).game
            return is_same(game, Game.from_dict(data)) or bool(last and is_same(game, last))
        return False
