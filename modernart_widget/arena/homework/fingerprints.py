"""Fingerprints of a submission's code that ignore formatting, comments and names. The code is never run."""

import ast
import hashlib
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from modernart_widget.arena.homework.running.rerun import ENTRY
from modernart_widget.arena.homework.running.statements import DEFINITIONS, bound_by, changed_by, owner

_ANY_NAME = "*"
_NUMBER = re.compile(r"Constant\(value=\d[\d.e+-]*\)")
# In the text of a syntax tree: any name, and one that is given a value.
_NAME = re.compile(r"\b(id|arg|name)='(\w+)'")
_BOUND = re.compile(r"(?:arg='|name='|id='(?=\w+', ctx=Store))(\w+)")
_SCRIPT = re.compile(r"(\w+)\.(?:py|ipynb)")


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
    given = {name for statement in every if statement.imports for name in statement.sets}
    own = [statement.text for statement in every if not statement.imports]
    return [*imports, *_numbered(own, {*given, ENTRY})]


def _numbered(texts: list[str], kept: set[str]) -> list[str]:
    """With a number for each variable's name. A method is never read as a variable, so it keeps its name."""
    names = dict.fromkeys(name for text in texts for part, name in _NAME.findall(text) if part == "id")
    own = {name for text in texts for name in _BOUND.findall(text)} - kept
    numbers = {name: number for number, name in enumerate(filter(own.__contains__, names))}
    return [_NAME.sub(lambda found: f"{found[1]}={numbers.get(found[2], found[2])}", text) for text in texts]


def _making_the_bot(statements: list[_Statement]) -> list[_Statement]:
    """Those that `bot` depends on. With no such variable, the file's only bot could be anywhere."""
    if not any(ENTRY in statement.sets for statement in statements):
        return statements
    imported = {name for statement in statements if statement.imports for name in statement.sets}
    wanted = {ENTRY, _ANY_NAME}
    while True:
        chosen = [each for each in statements if wanted & (each.sets | (each.calls - imported))]
        reads = {name for statement in chosen for name in statement.reads}
        if reads <= wanted:
            return chosen
        wanted |= reads


def _statements(cell: str) -> list[_Statement]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(TransformerManager().transform_cell(cell))  # type: ignore[no-untyped-call]
        return [statement for node in _without_comments(tree).body for statement in _read(node)]
    except Exception:  # IPython's reading of a broken cell fails in many ways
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
    match node:
        case ast.Expr(ast.Call(ast.Attribute(ast.Call(ast.Name("get_ipython")), kind), arguments)):
            words = [str(each.value) for each in arguments if isinstance(each, ast.Constant)]
            yield from _statements(_code_of_magic(kind, words))
        case ast.Import() | ast.ImportFrom():
            for alias in node.names:
                path = (*(getattr(node, "module", None) or "").split("."), *alias.name.split("."))
                name = alias.asname or alias.name.partition(".")[0]
                yield _Statement(f"{path} as {name}", {name}, set(), set(), path)
        case _:
            parts = list(ast.walk(node))
            names = [part for part in parts if isinstance(part, ast.Name)]
            reads = {name.id for name in names} - {part.arg for part in parts if isinstance(part, ast.arg)}
            sets = bound_by(node) | changed_by(node, {})
            sets |= {name for part in parts if isinstance(part, ast.Global) for name in part.names}
            methods = [p.func for p in parts if isinstance(p, ast.Call) and isinstance(p.func, ast.Attribute)]
            calls = {name for method in methods for name in owner(method)}
            if isinstance(node, DEFINITIONS):  # its body does not run yet, and has variables of its own
                calls, reads = set(), reads - {name.id for name in names if isinstance(name.ctx, ast.Store)}
            yield _Statement(ast.dump(node), sets, calls, reads)


def _code_of_magic(kind: str, arguments: list[str]) -> str:
    """Some run or write the code that they are given, and %run may set any name."""
    match kind, arguments:
        case ("run_cell_magic", [_, _, code]) | ("run_line_magic", ["time", code]):
            return code
        case "run_line_magic", ["run", line] if script := _SCRIPT.search(line):
            return f"from {script[1]} import *"
    return ""
