"""A table's files: the autosave, and the menu's save and open."""

import contextlib
import hashlib
import os
import re
from pathlib import Path

from modernart_widget import _files
from modernart_widget._causes import cause_of
from modernart_widget._spelling import brief
from modernart_widget.engine import record
from modernart_widget.engine.errors import RecordError
from modernart_widget.engine.game import Game
from modernart_widget.table.seats import Start, saved_start, seat_key
from modernart_widget.wire.messages import Phrase, Refused

_MOST_LISTED = 100
_PLAIN_NAME = re.compile(r'[^.\\/:*?"<>|\x00-\x1f\ud800-\udfff][^\\/:*?"<>|\x00-\x1f\ud800-\udfff]{0,99}')


class Autosave:
    """Keeps a game in a file after every move, and finds it there again.

    `start` is what the cell asks for; `fixed_deal` says whether its deck was chosen.
    """

    def __init__(self, path: _files.StrPath, start: Start, fixed_deal: bool) -> None:
        if not isinstance(path, str | os.PathLike) or path == "":
            raise TypeError(f'autosave must be the name of a file, such as "game.json", not {brief(path)}.')
        self.path = Path(path).expanduser().absolute()  # a later os.chdir must not move it
        self.trouble: Phrase | None = None
        wanted, occupants, _ = start
        self._wanted, self._occupants, self._fixed_deal = wanted, list(occupants), fixed_deal
        self._written: bytes | None = None
        self._keep_old = False  # the file holds the game before this one
        # The same cell finds its game again even after the menu has changed seats, rules or deal.
        asked = (
            wanted.players,
            wanted.rules,
            list(map(seat_key, occupants)),
            fixed_deal and wanted._deck,
            wanted.to_dict()["moves"],
        )
        self._cell = hashlib.sha256(repr(asked).encode()).hexdigest()[:16]

    def resume(self) -> Start | None:
        """What the file holds. Raises if it is another game."""
        if (content := self._on_disk()) is None:
            return None
        game = Game._replay(record.loads(content, str(self.path)), str(self.path))
        self._written = content
        # The cell's own `Game` stays the live one unless the file knows more, so that moves on it still show.
        if (game._table or {}).get("cell") == self._cell:
            unchanged = _begins_with(game, self._wanted) and _begins_with(self._wanted, game)
            return saved_start(game, self._occupants)._replace(game=self._wanted if unchanged else game)
        if difference := self._difference(game):
            raise RecordError(
                f"{self.path} holds another game: {difference}. It was left alone. Give autosave= another "
                f"file, or open that game with ModernArt(game=Game.load({self.path.name!r}))."
            )
        return Start(self._wanted if _begins_with(self._wanted, game) else game, self._occupants)

    def _difference(self, game: Game) -> str | None:
        if game.players != self._wanted.players:
            return f"its players are {list(game.players)}, not {list(self._wanted.players)}"
        if game.rules != self._wanted.rules:
            return f"it is played with {game.rules}, not {self._wanted.rules}"
        if self._fixed_deal and game._deck != self._wanted._deck:
            return "it has another deal than this seed or game"
        if self._fixed_deal and not (_begins_with(game, self._wanted) or _begins_with(self._wanted, game)):
            return "it has the same deal as this game, but other moves"
        return None

    def _on_disk(self) -> bytes | None:
        try:
            with self.path.open("rb") as file:
                return file.read(record.MOST_BYTES + 1)
        except (FileNotFoundError, NotADirectoryError):
            return None

    def write(self, game: Game, *, new_game: bool = False) -> None:
        """Never raises: the game goes on, and `trouble` says what went wrong."""
        data = game.to_dict()
        data["table"] = {**data.get("table", {}), "cell": self._cell}
        content = record.dumps(data).encode()
        self._keep_old = new_game or self._keep_old
        try:
            self._make_room()
            _files.write_atomic(self.path, content)
        except OSError as error:
            cause = error.strerror or str(error)
            self.trouble = Phrase("autosave.failed", {"file": self.path.name, "cause": cause})
            return
        self._written = content
        if self.trouble and self.trouble.key == "autosave.failed":
            self.trouble = None

    def _make_room(self) -> None:
        """Nothing is overwritten but what we wrote of this same game."""
        found = self._on_disk()
        if found is not None and found != self._written:
            theirs, self.path = self.path, _files.free_name(self.path)
            self.trouble = Phrase("autosave.changed", {"file": theirs.name, "other": self.path.name})
        elif found is not None and self._keep_old:
            _files.write_atomic(_files.free_name(self.path), found)
        self._keep_old = False


def _begins_with(game: Game, start: Game) -> bool:
    """Whether `game` is `start`, or came from it by further moves."""
    same_deal = (game.players, game.rules, game._deck) == (
        start.players,
        start.rules,
        start._deck,
    )
    return same_deal and game._moves()[: start._move_count] == start._moves()


def _path(name: str) -> Path:
    """A browser may name only JSON files in the kernel's own folder."""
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
        raise Refused("refused.save", cause_of(error), file=path.name) from None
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
        raise Refused("refused.open", cause_of(error), file=path.name) from None
