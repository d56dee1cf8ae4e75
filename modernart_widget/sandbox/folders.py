"""A submission's files on disk: one original, and working copies that are reset and used again."""

import functools
import hashlib
import os
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

Files = tuple[tuple[str, bytes], ...]  # a name that ends in "/" is a folder

_LONG_AGO = 10**9  # every copy gets this date, so that a write shows even on a coarse clock
_spare: defaultdict[str, list["Folder"]] = defaultdict(list)


def digest(files: Files) -> str:
    total = hashlib.blake2b(digest_size=8)
    for name, content in files:
        total.update(ascii((name, len(content))).encode())
        total.update(content)
    return total.hexdigest()


def store(files: Files, original: Path) -> str:
    """Write the files to a folder, unless it is there already."""
    if not original.exists():
        draft = Path(tempfile.mkdtemp(dir=original.parent)).resolve()
        for name, content in files:
            if (path := (draft / name).resolve()).is_relative_to(draft):
                (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
                if not path.is_dir():
                    path.write_bytes(content)
        draft.rename(original)
    return str(original)


def root() -> Path:
    """This process's own place for folders."""
    return Path(_root().name).resolve()


@functools.cache
def _root() -> "tempfile.TemporaryDirectory[str]":
    return tempfile.TemporaryDirectory(prefix="modernart-files-", ignore_cleanup_errors=True)


class Folder:
    """A working copy of the folder `original`, or an empty folder if that is ""."""

    def __init__(self, original: str) -> None:
        self.original = original
        self.path = tempfile.mkdtemp(dir=root())
        self._wanted = dict(_listing(original)) if original else {}
        self._stamps: dict[str, object] = {}

    @staticmethod
    def borrow(original: str) -> "Folder":
        folder = _spare[original].pop() if _spare[original] else Folder(original)
        folder.reset()
        return folder

    def importable(self, subfolders: Iterable[str]) -> set[str]:
        """The names that an import would find with these on its path."""
        places = set(map(os.path.normpath, subfolders))
        parts = map(os.path.split, self._wanted)
        return {name.removesuffix(".py") for place, name in parts if (place or ".") in places}

    def give_back(self) -> None:
        _spare[self.original].append(self)

    def reset(self) -> bool:
        """Copy only what differs from the original. Says whether anything did."""
        try:
            return self._copy_differences()
        except OSError:  # the bot has removed it, or keeps a file open on Windows
            self.path, self._stamps = tempfile.mkdtemp(dir=root()), {}
            self._copy_differences()
            return True

    def _copy_differences(self) -> bool:
        found = dict(_listing(self.path))
        if found == self._stamps and len(found) == len(self._wanted):
            return False
        stale = [name for name in found if name not in self._stamps or found[name] != self._stamps[name]]
        for name in reversed(stale):
            path = Path(self.path, name)
            path.unlink() if found[name] else shutil.rmtree(path)
        for name, is_file in self._wanted.items():
            if not (path := Path(self.path, name)).exists():
                if is_file:
                    shutil.copyfile(Path(self.original, name), path)
                    os.utime(path, (_LONG_AGO, _LONG_AGO))
                else:
                    path.mkdir()
        for compiled in Path(self.path).rglob("__pycache__"):
            shutil.rmtree(compiled)
        self._stamps = dict(_listing(self.path))
        return True


def _listing(folder: str, prefix: str = "") -> Iterator[tuple[str, object]]:
    """Each file with what a write would change, and each folder with None, before what it holds."""
    for entry in list(os.scandir(folder)):
        if not entry.is_dir(follow_symlinks=False):
            stat = entry.stat(follow_symlinks=False)
            yield prefix + entry.name, (stat.st_size, stat.st_mtime_ns, stat.st_mode)
        elif entry.name != "__pycache__":  # it stays, so that a module is not compiled for every game
            yield prefix + entry.name, None
            yield from _listing(entry.path, prefix + entry.name + os.sep)
