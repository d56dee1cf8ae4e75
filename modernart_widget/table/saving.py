"""The menu's files: saved games in the kernel's folder."""

import contextlib
import functools
import re
from collections.abc import Iterator
from pathlib import Path

from modernart_widget._causes import cause_of
from modernart_widget.engine import record
from modernart_widget.engine.errors import RecordError
from modernart_widget.engine.game import Game
from modernart_widget.wire.messages import Refused, worded
from modernart_widget.wire.table_snapshots import SavedGame

_MOST_LISTED = 100
_SNIFFED = 16_384  # bytes, at each end of a file
_PLAIN_NAME = re.compile(r'[^.\\/:*?"<>|\x00-\x1f\ud800-\udfff][^\\/:*?"<>|\x00-\x1f\ud800-\udfff]{0,99}')
# Its format's name, or a card in a deck: either may be what is damaged.
_SIGN_OF_A_GAME = re.compile(rb"format\W{1,20}modernart-game|deck\W{1,40}[a-z-]{1,30}-\d\W")


def path_of(name: str) -> Path:
    """A browser may name only JSON files in the kernel's own folder."""
    name = name.strip()
    if not _PLAIN_NAME.fullmatch(name):
        raise Refused("refused.file-name")
    return Path(name if name.lower().endswith(".json") else f"{name}.json")


def saved_games() -> list[SavedGame]:
    """Newest first. A damaged game is among them, with its cause."""
    files = []
    with contextlib.suppress(OSError):  # the folder has gone
        for path in Path.cwd().iterdir():
            with contextlib.suppress(OSError):  # it went while we looked
                if path.suffix.lower() == ".json" and _PLAIN_NAME.fullmatch(path.name) and path.is_file():
                    stat = path.stat()
                    files.append((stat.st_mtime, stat.st_ctime_ns, stat.st_size, path))
    games = filter(None, (_describe(*file) for file in sorted(files, reverse=True)))
    return [game for _, game in zip(range(_MOST_LISTED), games, strict=False)]


@functools.lru_cache(maxsize=10 * _MOST_LISTED)
def _describe(modified: float, changed: int, size: int, path: Path) -> SavedGame | None:
    """None if it is some other file. All four arguments are the cache's key."""
    try:
        if not _looks_like_a_game(path, size):
            return None
        game = Game.load(path)
    except (OSError, RecordError) as error:
        return SavedGame(path.name, modified, damage=worded(cause_of(error)))
    return SavedGame(
        path.name, modified, list(game.players), game.round, game.rules.rounds, game._move_count, game.over
    )


def _looks_like_a_game(path: Path, size: int) -> bool:
    """Without reading all of a large file. UTF-16 and UTF-32 are ASCII with zero bytes between."""
    with path.open("rb") as file:
        start = file.read(_SNIFFED)
        file.seek(max(size - _SNIFFED, len(start)))
        return bool(_SIGN_OF_A_GAME.search((start + file.read(_SNIFFED)).replace(b"\0", b"")))


def check_free(path: Path, replace: bool) -> None:
    """Only a saved game is ever replaced, and only when asked."""
    if path.exists():
        if not _holds_a_game(path):
            raise Refused("refused.file-foreign", file=path.name)
        if not replace:
            raise Refused("refused.file-exists", file=path.name)


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    """Trouble with this file becomes a refusal."""
    try:
        yield
    except (OSError, RecordError) as error:
        raise Refused("refused.save", cause_of(error), file=path.name) from None


def _holds_a_game(path: Path) -> bool:
    try:
        record.decode(record.read(path), path.name)
    except RecordError:
        return False
    return True


def load(path: Path) -> Game:
    try:
        return Game.load(path)
    except (OSError, RecordError) as error:
        raise Refused("refused.open", cause_of(error), file=path.name) from None
