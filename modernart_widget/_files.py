"""Atomic writes, text decoding, escaping of CSV cells, and finding files in folders and zips."""

import contextlib
import errno
import io
import itertools
import math
import os
import secrets
import shutil
import stat
import time
import unicodedata
import zipfile
from collections.abc import Collection, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from modernart_widget._causes import Cause, because, cause_of

StrPath = str | os.PathLike[str]

MOST_FILES = 10_000
MOST_ZIP_BYTES = 500_000_000
_MOST_ZIP_DEPTH = 3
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
    """The files with these lower-case suffixes in a folder, a zip or one file, zips within too, by name.

    Hidden files and the litter of editors and macOS are left out. Nothing is unpacked to disk.
    """
    root = Path(source).expanduser()
    if not root.exists():
        raise FileNotFoundError(because("missing", f"There is no folder or file {os.fspath(source)!r}."))
    walker = _Walker(suffixes, most_bytes)
    if root.is_dir():
        files = walker.folder(root)
    else:
        files = walker.file(root, PurePosixPath("" if root.suffix.lower() == ".zip" else root.name))
    found = []
    for file in files:
        name = unicodedata.normalize("NFC", str(file.name) if file.name.parts else root.name)
        found.append(file._replace(name=PurePosixPath(name)))
    return sorted(found, key=lambda file: (file.name, file.data))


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


class _Walker:
    def __init__(self, suffixes: Collection[str], most_bytes: int) -> None:
        self.suffixes = suffixes
        self.most_bytes = most_bytes
        self.files_left = MOST_FILES
        self.unpack_left = MOST_ZIP_BYTES

    def limit(self, suffix: str) -> int | None:
        """How large a file of this kind may be; None if it is not wanted."""
        self.files_left -= 1
        if self.files_left < 0:
            message = f"There are more than {MOST_FILES:,} files. Is this the right folder?"
            raise ValueError(because("many-files", message, most=MOST_FILES))
        if suffix.lower() == ".zip":
            return MOST_ZIP_BYTES
        return self.most_bytes if suffix.lower() in self.suffixes else None

    def folder(self, root: Path) -> Iterator[Found]:
        closed: list[OSError] = []
        for folder, subfolders, names in os.walk(root, onerror=closed.append):
            subfolders[:] = [name for name in subfolders if not _is_litter(name)]
            for path in (Path(folder, name) for name in names if not _is_litter(name)):
                yield from self.file(path, PurePosixPath(path.relative_to(root).as_posix()))
        for error in closed:
            name = PurePosixPath(Path(error.filename).relative_to(root).as_posix())
            yield Found(name, b"", _unreadable(error))

    def file(self, path: Path, name: PurePosixPath) -> Iterator[Found]:
        if (limit := self.limit(path.suffix)) is None:
            return
        try:
            if not path.is_file():
                yield Found(name, b"", because("not-a-file", "it is not an ordinary file"))
            elif path.stat().st_size > limit:
                yield Found(name, b"", _too_large(limit))
            elif path.suffix.lower() == ".zip":
                yield from self.archive(path.read_bytes(), name, depth=1)
            else:
                yield Found(name, path.read_bytes())
        except OSError as error:
            yield Found(name, b"", _unreadable(error))

    def archive(self, data: bytes, name: PurePosixPath, depth: int) -> Iterator[Found]:
        if depth > _MOST_ZIP_DEPTH:
            message = f"zips are nested more than {_MOST_ZIP_DEPTH} deep"
            yield Found(name, b"", because("zip-depth", message, most=_MOST_ZIP_DEPTH))
            return
        try:
            archive = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            yield Found(name, b"", because("zip-damaged", "it is damaged, or not a zip file"))
            return
        for member in archive.infolist():
            inner = _member_name(member)
            if not member.filename.endswith(("/", "\\")) and not any(map(_is_litter, inner.parts)):
                yield from self.member(archive, member, name / inner, depth)

    def member(
        self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: PurePosixPath, depth: int
    ) -> Iterator[Found]:
        if (limit := self.limit(name.suffix)) is None:
            return
        if member.file_size > limit:
            yield Found(name, b"", _too_large(limit))
            return
        self.unpack_left -= member.file_size
        if self.unpack_left < 0:
            message = f"The zip files unpack to more than {MOST_ZIP_BYTES / 1e6:g} MB."
            raise ValueError(because("unpacks", message, megabytes=MOST_ZIP_BYTES / 1e6))
        try:
            with archive.open(member) as file:
                data = file.read(member.file_size + 1)
        except Exception:  # each of the compression methods fails with errors of its own
            yield Found(name, b"", because("locked", "it is damaged, or locked with a password"))
            return
        if name.suffix.lower() == ".zip":
            yield from self.archive(data, name, depth + 1)
        else:
            yield Found(name, data)
