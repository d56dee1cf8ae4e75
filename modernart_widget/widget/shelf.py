"""The table's save and open buttons. A browser may name only JSON files in the kernel's own folder."""

import contextlib
import re
from pathlib import Path

from modernart_widget.engine import record
from modernart_widget.engine.errors import RecordError
from modernart_widget.engine.game import Game
from modernart_widget.wire.intent import Refused

_MOST_LISTED = 100
_PLAIN_NAME = re.compile(r'[^.\\/:*?"<>|\x00-\x1f\ud800-\udfff][^\\/:*?"<>|\x00-\x1f\ud800-\udfff]{0,99}')


def _path(name: str) -> Path:
    name = name.strip()
    if not _PLAIN_NAME.fullmatch(name):
        raise Refused("refused.file-name")
    return Path(name if name.lower().endswith(".json") else f"{name}.json")


def json_files() -> list[str]:
    """Newest first."""
    found = []
    for path in Path().iterdir():
        with contextlib.suppress(OSError):  # it went while we looked
            if path.suffix.lower() == ".json" and _PLAIN_NAME.fullmatch(path.name) and path.is_file():
                found.append((path.stat().st_mtime, path.name))
    return [name for _, name in sorted(found, reverse=True)[:_MOST_LISTED]]


def save(game: Game, name: str, replace: bool) -> str:
    path = _path(name)
    try:
        if path.exists():
            if not _holds_a_game(path):
                raise Refused("refused.file-foreign", file=path.name)
            if not replace:
                raise Refused("refused.file-exists", file=path.name)
        game.save(path)
    except OSError as error:
        raise Refused("refused.save", file=path.name, cause=error.strerror or str(error)) from None
    return path.name


def _holds_a_game(path: Path) -> bool:
    try:
        record.decode(record.read(path), path.name)
    except RecordError:
        return False
    return True


def load(name: str) -> Game:
    path = _path(name)
    try:
        return Game.load(path)
    except (OSError, RecordError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise Refused("refused.open", file=path.name, cause=cause) from None
