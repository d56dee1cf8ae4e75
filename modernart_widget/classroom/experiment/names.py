"""A student's name, and the memory of one that was typed into the widget."""

import contextlib
import os
import unicodedata
from pathlib import Path

from modernart_widget.classroom.accounts import own_file, write_own
from modernart_widget.classroom.results.record import tidy

LONGEST_NAME = 80

_in_kernel: dict[Path, str] = {}


def usable_name(name: str) -> str | None:
    name = tidy(name)
    kinds = {unicodedata.category(letter) for letter in name}
    return name if len(name) <= LONGEST_NAME and kinds - {"Cf", "Zs"} and not kinds & {"Cc", "Cs"} else None


class TypedName:
    """One for each account and notebook folder. It is not among the results, which others can read."""

    def __init__(self, *, on_disk: bool) -> None:
        self.path, self._on_disk = own_file("name", os.path.realpath(os.curdir)), on_disk

    def recall(self) -> str | None:
        with contextlib.suppress(OSError, UnicodeError):
            return usable_name(_in_kernel.get(self.path) or self.path.read_text("utf-8"))
        return None

    def keep(self, name: str) -> None:
        _in_kernel[self.path] = name
        with contextlib.suppress(OSError):  # then it is asked for again after a restart
            if self._on_disk:
                write_own(self.path, name.encode())

    def forget(self) -> None:
        _in_kernel.pop(self.path, None)
        with contextlib.suppress(OSError):
            self.path.unlink()
