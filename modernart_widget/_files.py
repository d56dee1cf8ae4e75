"""Atomic writes, text decoding, escaping of CSV cells, and finding files in folders and zips."""

import contextlib
import errno
import itertools
import math
import os
import secrets
import shutil
import stat
import tempfile
import time
import unicodedata
import zipfile
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from modernart_widget._causes import Cause, because, cause_of

StrPath = str | os.PathLike[str]

MOST_FILES = 10_000
MOST_ZIP_BYTES = 500_000_000
_MOST_ZIP_DEPTH = 3
_LARGEST_ZIP = 1_000_000_000  # of those within a folder or another zip
_ZIP_IN_MEMORY = 1_000_000
_LIBRARIES = ("site-packages", "dist-packages", "node_modules")
_ZIP_UTF8_FLAG = 0x800
# Plain "utf_16" and "utf_32" need a byte order mark. Without one, almost any bytes are valid UTF-16.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_WIDE_ENCODINGS = ["utf_16", "utf_32", "utf_16_le", "utf_16_be"]  # for files in which zero bytes abound
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠")
_REPLACE_WAITS = (0.01, 0.05, 0.2)  # seconds


def shipped_notebooks() -> Path:
    package = Path(__file__).parent
    in_wheel = package / "notebooks"
    return in_wheel if in_wheel.is_dir() else package.parent / "notebooks"


def write_atomic(path: StrPath, data: str | bytes) -> None:
    """Replace a file, so that a crash leaves the old one or the new one, whole."""
    target = Path(path).expanduser().resolve()
    _check_replaceable(target, os.fspath(path))
    draft = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data.encode() if isinstance(data, str) else data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(target, draft)
        _replace(draft, target)
    except OSError as error:
        raise type(error)(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _check_replaceable(target: Path, shown: str) -> None:
    """A rename asks only the folder's permission, and would put a file in the place of anything."""
    if target.is_dir():
        raise IsADirectoryError(errno.EISDIR, "That is a folder; give a file name", shown)
    if target.exists() and not target.is_file():
        raise OSError(errno.EINVAL, "That is not an ordinary file", shown)
    if target.exists() and not target.stat().st_mode & stat.S_IWUSR:
        raise PermissionError(errno.EACCES, "The file is read-only", shown)


def _replace(draft: Path, target: Path) -> None:
    """On Windows a virus scanner or a sync client holds a fresh file open for a moment."""
    for wait in _REPLACE_WAITS:
        with contextlib.suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(wait)
    draft.replace(target)


def free_name(path: Path) -> Path:
    """The first of `name-1.ext`, `name-2.ext`… that does not exist."""
    names = (path.with_name(f"{path.stem}-{number}{path.suffix}") for number in itertools.count(1))
    return next(name for name in names if not name.exists())


def decode(data: bytes) -> str:
    """The text in a file: UTF-8, -16 or -32, else Windows-1252. Raises UnicodeError."""
    from charset_normalizer import from_bytes  # late: playing a game reads no file

    # The library's own ranking looks for prose, which names and code are not: it misreads even UTF-8.
    # So it rules out no reading for its looks, and we take the one with the fewest letters beyond ASCII.
    encodings = _WIDE_ENCODINGS if data[:400].count(0) * 4 > len(data[:400]) else _ENCODINGS
    matches = from_bytes(data, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False)
    if not matches:
        raise UnicodeError("It is not text in UTF-8, UTF-16, UTF-32 or Windows-1252.")
    text = min(map(str, matches), key=lambda text: len(text) - len(text.encode("ascii", "ignore")))
    return text.lstrip("\ufeff")


def as_text_cell(text: str) -> str:
    """`text` for a CSV cell, with an apostrophe before what a spreadsheet would run as a formula."""
    return f"'{text}" if text.lstrip("' ").startswith(_FORMULA_STARTS) else text


def from_text_cell(text: str) -> str:
    """The inverse of `as_text_cell`."""
    return text[1:] if text.startswith("'") and text.lstrip("' ").startswith(_FORMULA_STARTS) else text


class Found(NamedTuple):
    """A file that was handed in: its content, or else the `problem` that kept us from reading it."""

    name: PurePosixPath  # below the folder; a zip counts as a folder that keeps its ".zip"
    data: bytes
    problem: Cause | None = None


def walk(source: StrPath, suffixes: Collection[str], most_bytes: int) -> list[Found]:
    """The files with these lower-case suffixes in a folder, a zip or one file, zips within too, by name."""
    found, unpacked = [], 0
    with listing(source, MOST_FILES, _MOST_ZIP_DEPTH) as files:
        for file in files:
            is_archive = is_zip(file.name.name)
            is_wanted = not (file.is_folder or is_archive) and file.name.suffix.lower() in suffixes
            if file.in_zip and (is_archive or (is_wanted and file.size <= most_bytes)):
                unpacked += file.size
            if unpacked > MOST_ZIP_BYTES:
                message = f"The zip files unpack to more than {MOST_ZIP_BYTES / 1e6:g} MB."
                raise ValueError(because("unpacks", message, megabytes=MOST_ZIP_BYTES / 1e6))
            if is_wanted or file.problem:
                found.append(file.read(most_bytes))
    return sorted(found, key=lambda file: (file.name, file.data))


@dataclass(frozen=True, eq=False)
class Listed:
    """A file or a folder that has not been read yet."""

    name: PurePosixPath  # as that of a `Found`
    open: Callable[[], IO[bytes]] | None = None  # None for a folder
    size: int = 0
    modified: float = 0
    in_zip: bool = False
    problem: Cause | None = None  # of a folder or a zip whose content cannot be listed

    @property
    def is_folder(self) -> bool:
        return self.open is None

    def read(self, most_bytes: int) -> Found:
        if self.size > most_bytes:
            return Found(self.name, b"", _too_large(most_bytes))
        return self.head(self.size + 1)

    def head(self, size: int) -> Found:
        """The file's first bytes."""
        if self.problem or not self.open:
            return Found(self.name, b"", self.problem)
        try:
            with self.open() as file:
                return Found(self.name, file.read(size))
        except Exception as error:  # each of the compression methods fails with errors of its own
            return Found(self.name, b"", self.failure(error))

    def failure(self, error: Exception) -> Cause:
        if self.in_zip:
            return because("locked", "it is damaged, or locked with a password")
        return _unreadable(error) if isinstance(error, OSError) else cause_of(error)


@contextlib.contextmanager
def listing(source: StrPath, most_files: int, most_depth: int) -> Iterator[Iterator[Listed]]:
    """All that is in a folder, a zip or one file, and in the zips within. It can be read inside the block.

    Hidden files and the litter of editors and macOS are left out, and installed libraries are not entered.
    """
    root = Path(source).expanduser()
    if not root.exists():
        raise FileNotFoundError(because("missing", f"There is no folder or file {os.fspath(source)!r}."))
    with contextlib.ExitStack() as open_files:
        yield _Lister(most_files, most_depth, open_files).source(root)


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_library(name: str) -> bool:
    """Whether it is a folder into which a package manager installs."""
    return name in _LIBRARIES


def _is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name in ("__MACOSX", "__pycache__")


def _member_name(member: zipfile.ZipInfo) -> PurePosixPath:
    name = member.filename
    if not member.flag_bits & _ZIP_UTF8_FLAG:  # macOS writes UTF-8 without saying so
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return PurePosixPath(*(part for part in name.replace("\\", "/").split("/") if part != ".."))


def _unreadable(error: OSError) -> Cause:
    return because("unreadable", f"it cannot be read ({error.strerror})", cause_of(error))


def _too_large(limit: int) -> Cause:
    return because("too-large", f"it is larger than {limit / 1e6:g} MB", megabytes=limit / 1e6)


def _plain(name: PurePosixPath) -> PurePosixPath:
    return PurePosixPath(unicodedata.normalize("NFC", str(name)))


def _open_ordinary(path: Path) -> IO[bytes]:
    if not path.is_file():  # a pipe would never end
        raise ValueError(because("not-a-file", "it is not an ordinary file"))
    return path.open("rb")


def _on_disk(path: Path, name: PurePosixPath) -> Listed:
    size = modified = 0.0
    with contextlib.suppress(OSError):  # reading it will say why
        status = path.stat()
        size, modified = status.st_size, status.st_mtime
    return Listed(_plain(name), partial(_open_ordinary, path), int(size), modified)


def _members(archive: zipfile.ZipFile, inside: PurePosixPath) -> Iterator[Listed]:
    folders = set()
    for member in archive.infolist():
        parts = _member_name(member).parts
        kept = tuple(itertools.takewhile(lambda part: not _is_litter(part), parts))
        kept = next((kept[: n + 1] for n, part in enumerate(kept) if is_library(part)), kept)
        if kept and kept == parts and not member.filename.endswith(("/", "\\")):
            modified = time.mktime((*member.date_time, 0, 0, -1))
            name = _plain(inside.joinpath(*kept))
            yield Listed(name, partial(archive.open, member), member.file_size, modified, in_zip=True)
        elif kept and kept not in folders:
            folders.add(kept)
            yield Listed(_plain(inside.joinpath(*kept)))


class _Lister:
    def __init__(self, most_files: int, most_depth: int, open_files: contextlib.ExitStack) -> None:
        self.most_files, self.most_depth, self.open_files = most_files, most_depth, open_files

    def source(self, root: Path) -> Iterator[Listed]:
        whole = _on_disk(root, PurePosixPath(root.name))
        if root.is_dir():
            files = self.folder(root)
        else:
            files = self.archive(whole, depth=1, is_source=True) if is_zip(root.name) else iter([whole])
        count = 0
        for file in files:
            count += not file.is_folder
            if count > self.most_files:
                message = f"There are more than {self.most_files:,} files, the last in {file.name.parts[0]}."
                raise ValueError(
                    because("many-files", f"{message} Is this the right folder?", most=self.most_files)
                )
            yield file

    def folder(self, root: Path) -> Iterator[Listed]:
        closed: list[OSError] = []
        for folder, subfolders, names in os.walk(root, onerror=closed.append):
            inside = PurePosixPath(Path(folder).relative_to(root).as_posix())
            yield from (Listed(_plain(inside / name)) for name in subfolders if not _is_litter(name))
            subfolders[:] = [name for name in subfolders if not _is_litter(name) and not is_library(name)]
            for name in itertools.filterfalse(_is_litter, names):
                yield from self.file(_on_disk(Path(folder, name), inside / name), depth=1)
        for error in closed:
            name = Path(error.filename).relative_to(root).as_posix()
            yield Listed(
                _plain(PurePosixPath(name if name != "." else root.name)), problem=_unreadable(error)
            )

    def file(self, file: Listed, depth: int) -> Iterator[Listed]:
        yield file
        if not file.is_folder and is_zip(file.name.name):
            yield from self.archive(file, depth)

    def archive(self, file: Listed, depth: int, *, is_source: bool = False) -> Iterator[Listed]:
        """Its members, or else the zip once more, with its problem."""
        archive = self.opened(file, depth, is_source)
        if isinstance(archive, Cause):
            yield Listed(file.name, file.open, problem=archive)
            return
        for member in _members(archive, PurePosixPath() if is_source else file.name):
            yield from self.file(member, depth + 1)

    def opened(self, file: Listed, depth: int, is_source: bool) -> zipfile.ZipFile | Cause:
        assert file.open
        if depth > self.most_depth:
            return because(
                "zip-depth", f"zips are nested more than {self.most_depth} deep", most=self.most_depth
            )
        if file.size > _LARGEST_ZIP and not is_source:
            return _too_large(_LARGEST_ZIP)
        try:
            if is_source:
                content = self.open_files.enter_context(file.open())
            else:  # a copy, as a member of a zip is slow to seek in, and a class's zips are many to keep open
                content = self.open_files.enter_context(tempfile.SpooledTemporaryFile(_ZIP_IN_MEMORY))  # noqa: SIM115
                with file.open() as packed:
                    shutil.copyfileobj(packed, content)
        except Exception as error:
            return file.failure(error)
        try:
            return zipfile.ZipFile(content)
        except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError):
            return because("zip-damaged", "it is damaged, or not a zip file")
