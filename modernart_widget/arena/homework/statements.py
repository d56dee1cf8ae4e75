"""A cell as statements that can run one by one, and the names that each reads and changes."""

import ast
import contextlib
import dis
import re
from collections.abc import Iterable, Iterator
from types import CodeType

from modernart_widget.arena.homework.scripts import CodeCell
from modernart_widget.bots.base import HOOKS

# Magics that wrap ordinary code. The others become calls of get_ipython(), which does nothing here.
_WRAPS_CELL = re.compile(r"\A(\s*)%%(?:time|capture|prun)\b.*")
_WRAPS_LINE = re.compile(r"(?m)^([ \t]*(?:\w+[ \t]*=[ \t]*)?)%time[ \t]+")
_DEFINITION = re.compile(r"(?m)^(?:(?:def|class)\s+(\w+)|(\w+)\s*=(?!=))")
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_OWN_SCOPE = (*_DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def parse(cell: CodeCell) -> list[ast.stmt]:
    """Raises SyntaxError. Lines keep their numbers."""
    with contextlib.suppress(SyntaxError):
        return ast.parse(cell.text, cell.label).body
    from IPython.core.inputtransformer2 import TransformerManager

    text = _WRAPS_LINE.sub(r"\1", _WRAPS_CELL.sub(r"\1", cell.text))
    blank_lines = text[: len(text) - len(text.lstrip())].count("\n")  # IPython drops them
    python = TransformerManager().transform_cell(text)  # type: ignore[no-untyped-call]
    return ast.parse("\n" * blank_lines + python, cell.label).body


def defined_in(text: str) -> set[str]:
    """The names that a cell which does not parse was meant to define."""
    return {"".join(groups) for groups in _DEFINITION.findall(text)}


def read_by(statement: ast.stmt) -> set[str]:
    """A function's body is left out: it reads nothing until it is called."""
    nodes = ast.walk(statement) if not isinstance(statement, _DEFINITIONS) else _outside_bodies(statement)
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}


def bound_by(statement: ast.stmt, *, loop_variables: bool = True) -> set[str]:
    names = set()
    nodes = list(_module_level(statement))
    targets = [node.target for node in nodes if isinstance(node, ast.For) and not loop_variables]
    left_out = {part for target in targets for part in ast.walk(target)}
    for node in nodes:
        if isinstance(node, _DEFINITIONS):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node not in left_out:
            names.add(node.id)
    return names


def changed_by(statement: ast.stmt) -> set[str]:
    """The names whose values it may change in place: `x.a = …`, `x[0] = …`, `x.append(…)`.

    Asking a bot for a move is only trying it out.
    """
    names = set()
    for node in _module_level(statement):
        if (
            isinstance(node, ast.Call)
            and isinstance(node.func, ast.Attribute)
            and node.func.attr not in HOOKS
        ):
            owner: ast.expr = node.func
        elif isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
            owner = node
        else:
            continue
        while isinstance(owner, ast.Attribute | ast.Subscript):
            owner = owner.value
        if isinstance(owner, ast.Name):
            names.add(owner.id)
    return names


def names_in(codes: Iterable[CodeType], operation: str = "LOAD_GLOBAL") -> set[str]:
    return {step.argval for code in codes for step in dis.get_instructions(code) if step.opname == operation}


def nested(code: CodeType) -> Iterator[CodeType]:
    """The code, and that of the functions and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


def _module_level(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, _OWN_SCOPE):
        for child in ast.iter_child_nodes(node):
            yield from _module_level(child)


def _outside_bodies(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    body = node.body if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) else []
    for child in ast.iter_child_nodes(node):
        if child not in body:
            yield from _outside_bodies(child)
