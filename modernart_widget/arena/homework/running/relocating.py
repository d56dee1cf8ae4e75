"""Pickling a bot so that paths into its folder still hold where it plays."""

import io
import os
from pathlib import Path
from types import CodeType
from typing import Any

from modernart_widget.sandbox.pickling import BotPickler


class RelocatingPickler(BotPickler):
    """Keeps of such a path only what is below the folder, as after `HERE = Path(__file__).parent`."""

    def __init__(self, file: io.BytesIO, folder: Path) -> None:
        super().__init__(file)
        self._folder = str(folder)

    def persistent_id(self, value: object) -> tuple[type, str] | None:
        """The one hook that is asked about strings."""
        rest = _rest(str(value), self._folder) if type(value) is str or isinstance(value, Path) else None
        return None if rest is None else (type(value), rest)

    def reducer_override(self, value: Any) -> Any:
        if not isinstance(value, CodeType):
            return super().reducer_override(value)
        make, (filename, *arguments) = super().reducer_override(value)
        return make, (relocated(filename, self._folder), *arguments)


def relocated(filename: str, folder: Path | str) -> str:
    """What code from this file is known by in every copy of the folder."""
    return filename if (rest := _rest(filename, str(folder))) is None else f".{rest}"


def _rest(path: str, folder: str) -> str | None:
    rest = path.removeprefix(folder)
    return rest if rest != path and rest[:1] in ("", "/", os.sep) else None
