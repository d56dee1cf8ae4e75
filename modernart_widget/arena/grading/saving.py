"""Writing the grades to a folder, in place of those that were saved there before."""

import hashlib
import itertools
import re
import unicodedata
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path

from modernart_widget._files import free_name, write_atomic
from modernart_widget.arena.grading.marking import folded
from modernart_widget.arena.reports import listed

_MANIFEST = ".modernart-grades"  # the checksum and name of each file that we wrote
_EDITED = "edited-before-regrading"
_LONGEST_STEM = 100  # bytes
_FORBIDDEN = '<>:"/\\|?*'
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d|conin\$|conout\$) *(\.|$)")  # on Windows


class Folder:
    """Tells our files from the user's. Only ours, as we wrote them, are ever replaced or removed."""

    def __init__(self, path: Path) -> None:
        if path.exists() and not path.is_dir():
            raise NotADirectoryError(f"{str(path)!r} is a file. Give a folder to save the grades in.")
        path.mkdir(parents=True, exist_ok=True)
        self.path, manifest = path, path / _MANIFEST
        self.written = manifest.read_text("utf-8", "replace").splitlines() if manifest.exists() else []
        names = {line.partition(" ")[2] for line in self.written}
        self.earlier = [file for file in path.iterdir() if _composed(file.name) in names and file.is_file()]
        self.taken = {folded(file.name) for file in path.iterdir() if file not in self.earlier}

    def claim(self, name: str, suffix: str) -> str:
        """A file name that any system takes, unlike all others in more than case or accents."""
        stem = _safe(name)
        names = itertools.chain(
            [stem + suffix], (f"{stem}-{number}{suffix}" for number in itertools.count(2))
        )
        free = next(each for each in names if folded(each) not in self.taken)
        self.taken.add(folded(free))
        return free

    def replace(self, files: Mapping[str, bytes]) -> None:
        """The earlier files go first, so that a failure cannot leave old pages among new ones."""
        edited = [file for file in self.earlier if _line(file.name, file.read_bytes()) not in self.written]
        # The table before the pages: Excel may hold it open, and then nothing has changed yet.
        for file in sorted(self.earlier, key=lambda file: file.suffix):
            if file in edited:
                (self.path / _EDITED).mkdir(exist_ok=True)
                kept = self.path / _EDITED / f"{file.name}.old"
                file.rename(free_name(kept) if kept.exists() else kept)
            else:
                file.unlink()
        write_atomic(self.path / _MANIFEST, _manifest(files.items()))
        for name, content in files.items():
            write_atomic(self.path / name, content)
        if edited:
            names = listed(sorted(file.name for file in edited))
            warnings.warn(f"You had edited {names}. Your versions are now in {_EDITED}/.", stacklevel=3)


def _manifest(files: Iterable[tuple[str, bytes]]) -> str:
    return "".join(f"{_line(name, content)}\n" for name, content in files)


def _line(name: str, content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()} {_composed(name)}"


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)  # some disks hand names back decomposed


def _safe(name: str) -> str:
    signs = ("_" if sign in _FORBIDDEN or not sign.isprintable() else sign for sign in _composed(name))
    stem = "".join(signs).encode()[:_LONGEST_STEM].decode(errors="ignore").strip(" .-~=+@") or "student"
    return f"_{stem}" if _DEVICES.match(folded(stem)) else stem
