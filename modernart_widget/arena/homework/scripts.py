"""Reading what students hand in. Nothing here runs it."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from modernart_widget._files import Found, decode

CODE_SUFFIXES = (".py", ".ipynb")
DATA_SUFFIXES = (".json", ".csv", ".txt", ".npy", ".npz", ".pkl")
MOST_BYTES = 50_000_000  # a notebook keeps its pictures
MOST_CODE = 2_000_000

_IMPORT_LINE = re.compile(r"^\s*(?:import|from|%run)\s.*$", re.MULTILINE)


class BadScript(ValueError):
    """The message completes "It was not loaded, because…"."""


class CodeCell(NamedTuple):
    label: str  # also its file name in a traceback
    text: str


class Script(NamedTuple):
    """A file's code, with the files beside it that it imports or opens."""

    filename: str
    is_notebook: bool
    cells: tuple[CodeCell, ...]
    beside: dict[str, bytes]


def is_code(file: Found) -> bool:
    return file.name.suffix.lower() in CODE_SUFFIXES


def read_script(file: Found, files: Sequence[Found]) -> Script:
    if file.problem:
        raise BadScript(file.problem)
    is_notebook = file.name.suffix.lower() == ".ipynb"
    text = _text(file.data)
    if not text.strip():
        raise BadScript("it is empty")
    cells = tuple(_notebook_cells(text, file.name.name)) if is_notebook else (CodeCell(file.name.name, text),)
    code = "\n".join(cell.text for cell in cells)
    if len(code) > MOST_CODE:
        raise BadScript(f"it has more than {MOST_CODE:,} characters of code")
    return Script(file.name.name, is_notebook, cells, _files_used(code, file, files))


def _text(data: bytes) -> str:
    try:
        return _with_plain_line_ends(decode(data))
    except UnicodeError:
        raise BadScript("it is not text, or it was cut off") from None


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _notebook_cells(text: str, filename: str) -> Iterator[CodeCell]:
    try:
        notebook: Any = json.loads(text)
        cells = [(cell["cell_type"], "".join(cell.get("source") or "")) for cell in notebook["cells"]]
    except (json.JSONDecodeError, RecursionError):
        if text.lstrip().startswith("<"):
            raise BadScript("it is a web page and not a notebook; download the .ipynb itself") from None
        raise BadScript("it is not a whole notebook: its JSON is damaged or cut off") from None
    except (KeyError, TypeError, AttributeError, ValueError):
        raise BadScript("it is not a Jupyter notebook, or its format is older than version 4") from None
    for number, (kind, source) in enumerate(cells, 1):
        if kind == "code" and source.strip():
            yield CodeCell(f"{filename}, cell {number}", _with_plain_line_ends(source))


def _files_used(code: str, file: Found, files: Sequence[Found]) -> dict[str, bytes]:
    """The files in or below this one's folder that its code names, and those that they name in turn."""
    folder = file.name.parent
    near = [
        other for other in files if other is not file and not other.problem and folder in other.name.parents
    ]
    used: dict[str, bytes] = {}
    unread = [code]
    while unread:
        text = unread.pop()
        imported = set(re.findall(r"\w+", " ".join(_IMPORT_LINE.findall(text))))
        for other in near:
            path = other.name.relative_to(folder)
            if path.suffix == ".py":
                named = path.parts[0].removesuffix(".py") in imported
            else:
                named = not is_code(other) and all(part in text for part in path.parts)
            if named and str(path) not in used:
                used[str(path)] = other.data
                if path.suffix == ".py":
                    unread.append(other.data.decode(errors="replace"))
    return used
