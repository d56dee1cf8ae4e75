"""Fingerprints of a submission's code that ignore formatting and comments. The code is read, never run."""

import ast
import hashlib
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

_ENTRY = "bot"
_ANY_NAME = "*"
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_NUMBER = re.compile(r"Constant\(value=\d[\d.e+-]*\)")
# IPython's lines, as far as they matter here: %time runs its code, and %run may set any name.
_MAGICS = (
    (re.compile(r"^([ \t]*)%time +", re.MULTILINE), r"\1"),
    (re.compile(r"^([ \t]*)%run .*?(\w+)\.(?:py|ipynb).*", re.MULTILINE), r"\1from \2 import *"),
    (re.compile(r"^([ \t]*)(?:%%?|!)[A-Za-z].*", re.MULTILINE), r"\1pass"),
)


class Fingerprints(NamedTuple):
    """Each is empty if there is no such code."""

    whole: str = ""
    bot: str = ""  # of the statements that make the bot
    outline: str = ""  # the same, whatever their numbers


class _Statement(NamedTuple):
    text: str
    sets: set[str]
    calls: set[str]  # the names whose methods it calls, which may change them
    reads: set[str]
    imports: tuple[str, ...] = ()  # the parts of the name that it imports


def fingerprints(cells: Sequence[str], files: Mapping[str, bytes]) -> Fingerprints:
    """`files` are those beside the cells. The modules among them count if the code imports them."""
    statements = [statement for cell in cells for statement in _statements(cell)]
    whole, bot = (_with_modules(some, files) for some in (statements, _making_the_bot(statements)))
    return Fingerprints(_digest(whole), _digest(bot), _digest([_NUMBER.sub("", text) for text in bot]))


def _digest(texts: list[str]) -> str:
    return hashlib.sha256(repr(texts).encode()).hexdigest() if texts else ""


def _with_modules(statements: list[_Statement], files: Mapping[str, bytes]) -> list[str]:
    """The order of imports is formatting too."""
    modules = {part for statement in statements for part in statement.imports}
    helpers = [
        statement
        for name, content in sorted(files.items())
        if name.endswith(".py") and modules.intersection(PurePosixPath(name).with_suffix("").parts)
        for statement in _statements(content.decode(errors="replace"))
    ]
    every = [*statements, *helpers]
    imports = sorted({statement.text for statement in every if statement.imports})
    return [*imports, *(statement.text for statement in every if not statement.imports)]


def _making_the_bot(statements: list[_Statement]) -> list[_Statement]:
    """Those that `bot` depends on. With no such variable, the file's only bot could be anywhere."""
    if not any(_ENTRY in statement.sets for statement in statements):
        return statements
    imported = {name for statement in statements if statement.imports for name in statement.sets}
    wanted = {_ENTRY, _ANY_NAME}
    while True:
        chosen = [each for each in statements if wanted & (each.sets | (each.calls - imported))]
        reads = {name for statement in chosen for name in statement.reads}
        if reads <= wanted:
            return chosen
        wanted |= reads


def _statements(cell: str) -> list[_Statement]:
    plain = cell
    for magic, python in _MAGICS:
        plain = magic.sub(python, plain)
    for text in (cell, plain):
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(text)
            return [statement for node in _without_comments(tree).body for statement in _read(node)]
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    return [_Statement("".join(cell.split()), set(), set(), set())]


def _without_comments(tree: ast.Module) -> ast.Module:
    """Docstrings, and strings that stand in for comments."""
    for node in ast.walk(tree):
        if isinstance(body := getattr(node, "body", None), list):
            body[:] = [line for line in body if not _does_nothing(line)]
    return tree


def _does_nothing(node: ast.stmt) -> bool:
    return isinstance(node, ast.Pass) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))


def _read(node: ast.stmt) -> Iterator[_Statement]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        for alias in node.names:
            path = (*(getattr(node, "module", None) or "").split("."), *alias.name.split("."))
            name = alias.asname or alias.name.partition(".")[0]
            yield _Statement(f"{path} as {name}", {name}, set(), set(), path)
        return
    parts = list(ast.walk(node))
    stored = _roots(part for part in parts if isinstance(getattr(part, "ctx", None), ast.Store))
    stored |= {part.asname or part.name for part in parts if isinstance(part, ast.alias)}
    stored |= {part.name for part in parts if isinstance(part, _DEFINITIONS)}
    reads = _roots(part for part in parts if isinstance(part, ast.Name))
    reads -= {part.arg for part in parts if isinstance(part, ast.arg)}
    if isinstance(node, _DEFINITIONS):
        shared = {name for part in parts if isinstance(part, ast.Global) for name in part.names}
        yield _Statement(ast.dump(node), {node.name, *shared}, set(), reads - stored)
    else:
        called = (part.func for part in parts if isinstance(part, ast.Call))
        calls = _roots(function for function in called if isinstance(function, ast.Attribute))
        yield _Statement(ast.dump(node), stored, calls, reads)


def _roots(nodes: Iterable[ast.AST]) -> set[str]:
    """The `a` of `a`, `a.b` and `a[0]`."""
    names = set()
    for node in nodes:
        while isinstance(node, ast.Attribute | ast.Subscript):
            node = node.value
        if isinstance(node, ast.Name):
            names.add(node.id)
    return names
