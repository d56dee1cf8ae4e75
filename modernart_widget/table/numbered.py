"""The numbered files beside an autosave: which hold earlier games, and in which play went on."""

import contextlib
import hashlib
import re
from pathlib import Path
from typing import Any, NamedTuple

from modernart_widget.engine import record
from modernart_widget.engine.errors import RecordError
from modernart_widget.engine.game import Game

_COPYING = 2.0  # seconds by which files' times may differ just because their folder was copied


class Stored(NamedTuple):
    """A game as it was read from a file."""

    path: Path
    content: bytes
    modified: float
    game: Game
    table: dict[str, Any]

    @property
    def digest(self) -> str:
        return digest(self.content)

    def digests(self, field: str) -> list[object]:
        """Of the numbered files that have been "offered" and not yet answered, or that were "answered"."""
        listed = self.table.get(field)
        return list(listed) if isinstance(listed, list) else []


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def content_of(path: Path) -> bytes | None:
    try:
        with path.open("rb") as file:
            return file.read(record.MOST_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return None


def parse(path: Path, content: bytes) -> Stored:
    game = Game._replay(record.loads(content, str(path)), str(path))
    return Stored(path, content, path.stat().st_mtime, game, game._table or {})


def begins_with(game: Game, start: Game) -> bool:
    """Whether `game` is `start`, or came from it by further moves."""
    same_deal = (game.players, game.rules, game._deck) == (start.players, start.rules, start._deck)
    return same_deal and game._moves()[: start._move_count] == start._moves()


def is_same(game: Game, other: Game) -> bool:
    return game._move_count == other._move_count and begins_with(game, other)


def continuations(path: Path, main: Stored | None, cell: str) -> list[Stored]:
    """The files in which play went on when `path` had been changed from outside, newest first.

    `main` is the game in `path`, if it holds one. Left out are the files that add nothing to it, and those
    that it says were answered, unless they have changed since.
    """
    numbered = re.compile(rf"{re.escape(path.stem)}(-\d+)+{re.escape(path.suffix)}")
    answered, offered = (main.digests(field) if main else [] for field in ("answered", "offered"))
    found = []
    for other in _beside(path):
        with contextlib.suppress(OSError, RecordError):
            if not (numbered.fullmatch(other.name) and other.is_file() and (content := content_of(other))):
                continue
            stored = parse(other, content)
            if stored.digest in answered or (main and begins_with(main.game, stored.game)):
                continue
            is_marked = "continues" in stored.table or stored.digest in offered
            if is_marked or _is_unmarked_continuation(stored, path, main, cell):
                found.append(stored)
    return sorted(found, key=lambda stored: stored.modified, reverse=True)


def _beside(path: Path) -> list[Path]:
    try:
        return list(path.parent.iterdir())
    except OSError:
        return []


def _is_unmarked_continuation(stored: Stored, path: Path, main: Stored | None, cell: str) -> bool:
    """Release 0.1 marked neither kind of numbered file, so their moves and times have to tell.

    It wrote an earlier game just before the autosave, and a continuation after it. An earlier game that goes
    further with the same moves is one that was finished, and then played again.
    """
    if "state" in stored.table or stored.table.get("cell") != cell:
        return False
    lead = stored.modified - path.stat().st_mtime
    goes_further = main is not None and begins_with(stored.game, main.game)
    if main is None or main.table.get("cell") != cell:  # the cell has not written there since
        return goes_further or lead >= 0
    return lead > _COPYING or (goes_further and not stored.game.over)
