"""Pickling a bot so that paths into its folder still hold where it plays."""

import io
import os
from pathlib import Path

from modernart_widget.sandbox.pickling import BotPickler


class RelocatingPickler(BotPickler):
    """Makes such paths relative, as after `HERE = Path(__file__).parent`."""

    def __init__(self, file: io.BytesIO, folder: Path) -> None:
        super().__init__(file)
        self._folder = str(folder)

    def persistent_id(self, value: object) -> str | Path | None:
        """The one hook that is asked about strings. What it returns is loaded in the value's place."""
        if (type(value) is str or isinstance(value, Path)) and str(value).startswith(self._folder):
            return type(value)(relocated(str(value), self._folder))
        return None


def relocated(path: str, folder: Path | str) -> str:
    rest = path.removeprefix(str(folder))
    return "." + rest if rest != path and rest[:1] in ("", "/", os.sep) else path
