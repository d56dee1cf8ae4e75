"""Reading a student's code, and guessing which file is the entry. Nothing here runs it."""

import json
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from modernart_widget._files import Listed, decode
from modernart_widget.arena.homework.collecting.folders import MOST_BYTES, Files

MOST_CODE = 2_000_000

_HEAD_BYTES = 4_000
_NOTEBOOK_START = re.compile(
    rb'(?s)[\x80-\xff\s]*\{.*"(cells"\s*:\s*\[\s*\{.*"cell_type|nbformat|kernelspec)"'
)
_IMPORTED = re.compile(r"^[ \t]*(?:from[ \t]+(\S+)|(?:import|%run|!python3?)[ \t]+([^#;\n]*))", re.MULTILINE)
_SETS_ENTRY = re.compile(r"^(?:bot\s*[=:]|(?:def|class) bot\b|from .* import .*\bbot\b)", re.MULTILINE)
_BOT_WORDS = re.compile(r"\(\s*(?:self,\s*)?view\b|\bBot\b")
_SPARE = re.compile(
    r"(?i)(?<![a-z])(old|copy|backup|draft|untitled|tests?|scratch|template|handout)(?![a-z])"
)
# What people call their work and its folders. With a number, as in bot7, some of these can be somebody.
_OF_WORK = re.compile(
    r"(?i)(?<![a-z])(?:(?:try|v|version|attempt|copy|draft|untitled|lesson|week|hw)[ _-]?\d{0,2}(?!\d)"
    r"|(?:my|new|old|final|backup|scratch|template|handout|tests?|(?:my)?bots?|entry|main|homework"
    r"|src|code|lib|notebooks?|scripts?|data))(?![a-z])|\(\d+\)|[\W_]"
)
SAME_TIME = 60  # seconds; unpacking a download gives its files times that mean nothing

_notebooks: WeakKeyDictionary[Listed, bool] = WeakKeyDictionary()


class BadScript(ValueError):
    """The message completes "It was not loaded, because…"."""


class CodeCell(NamedTuple):
    label: str  # also its file name in a traceback
    text: str


class Script(NamedTuple):
    """A file's code, or else the `problem` with it."""

    path: PurePosixPath  # in the student's folder
    is_notebook: bool = False
    cells: tuple[CodeCell, ...] = ()
    problem: str = ""
    is_imported: bool = False  # by another of the student's files

    @property
    def code(self) -> str:
        return "\n".join(cell.text for cell in self.cells)

    @property
    def promise(self) -> int:
        """2 if it seems to set `bot`, 1 if it seems to have a bot or cannot be read, else 0."""
        return 2 if _SETS_ENTRY.search(self.code) else int(bool(self.problem or _BOT_WORDS.search(self.code)))


def person_in(name: str) -> str:
    """What is left of a name to tell whose it is: "ada" of `lesson8_Ada`, and nothing of `try2`."""
    return _OF_WORK.sub("", name).casefold()


def is_code(file: Listed) -> bool:
    return not file.is_folder and (file.name.suffix.lower() in (".py", ".ipynb") or _starts_as_notebook(file))


def _starts_as_notebook(file: Listed) -> bool:
    if file not in _notebooks:
        head = file.head(_HEAD_BYTES).data.replace(b"\0", b"")  # as if it were ASCII
        _notebooks[file] = bool(_NOTEBOOK_START.match(head))
    return _notebooks[file]


def read_script(path: PurePosixPath, file: Listed) -> Script:
    is_notebook = path.suffix.lower() != ".py" or _starts_as_notebook(file)
    try:
        found = file.read(MOST_BYTES)
        if found.problem:
            raise BadScript(found.problem)
        if not (text := _text(found.data)).strip():
            raise BadScript("it is empty")
        cells = tuple(_notebook_cells(text, path.name)) if is_notebook else (CodeCell(path.name, text),)
        if sum(len(cell.text) for cell in cells) > MOST_CODE:
            raise BadScript(f"it has more than {MOST_CODE:,} characters of code")
    except BadScript as error:
        return Script(path, problem=str(error))
    return Script(path, is_notebook, cells)


def ranked_scripts(files: Files) -> list[Script]:
    """A student's scripts and notebooks, the likeliest entry first."""
    paths = {file: path for path, file in reversed(files.items()) if is_code(file)}  # each file once
    scripts = [read_script(path, file) for file, path in paths.items()]
    imported = {
        name for script in scripts for name in _imported_names(script.code) - {_module_name(script.path)}
    }
    scripts = [script._replace(is_imported=_module_name(script.path) in imported) for script in scripts]
    newest = max((files[s.path].modified for s in scripts if s.promise and not s.is_imported), default=0)

    def merit(script: Script) -> tuple[object, ...]:
        name = str(script.path.with_suffix("")).lower()
        is_recent = files[script.path].modified > newest - SAME_TIME
        in_order = [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", name)]
        is_meant = (not script.is_imported, bool(script.promise), not _SPARE.search(name), "final" in name)
        return *is_meant, script.promise, is_recent, -len(script.path.parts), script.is_notebook, in_order

    return sorted(scripts, key=merit, reverse=True)


def files_used(own: Files, around: Files) -> Files:
    """Those of the files `around` that the code names, and those that they name in turn."""
    used: Files = {}
    unread = [(path, file) for path, file in own.items() if is_code(file)]
    while unread:
        code = read_script(*unread.pop()).code
        imported = _imported_names(code)
        for path, file in around.items():
            if path.suffix == ".py":
                is_named = path.parts[0].removesuffix(".py") in imported
            else:
                is_named = (
                    all(part in code for part in path.parts) and not file.is_folder and not is_code(file)
                )
            if is_named and path not in used and path not in own:
                used[path] = file
                unread += [(path, file)] if path.suffix == ".py" else []
    return used


def _module_name(path: PurePosixPath) -> str:
    return path.parent.name if path.stem == "__init__" else path.stem


def _imported_names(code: str) -> set[str]:
    modules = " ".join("".join(groups) for groups in _IMPORTED.findall(code))
    return set(re.findall(r"[\w-]+", re.sub(r"\bas\s+\w+", "", modules)))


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
