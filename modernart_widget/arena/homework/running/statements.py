"""The names that a statement reads, binds and changes, so that we know what a bot lacks without it."""

import ast
import contextlib
import dis
import inspect
import linecache
import re
import textwrap
import traceback
from collections.abc import Iterable, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

from modernart_widget.bots.base import HOOKS
from modernart_widget.sandbox.tracebacks import is_users

_DEFINITION = re.compile(r"(?m)^(?:(?:def|class)\s+(\w+)|(\w+)\s*=(?!=))")
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_OWN_SCOPE = (*DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# The methods by which containers and libraries' models change.
_CHANGES = re.compile(
    r"append|extend|insert|add|update|setdefault|pop|remove|discard|clear|sort|reverse|fill|put"
    r"|(partial_)?fit|train|learn|step|load\w*|set_\w+"
)


def defined_in(text: str) -> set[str]:
    """The names that a cell which does not parse was meant to define."""
    return {"".join(groups) for groups in _DEFINITION.findall(text)}


def without_timing(statement: ast.stmt) -> ast.stmt:
    """For `%time x = f()`, which IPython has turned into a call with a string, the statement in it."""
    match statement:
        case ast.Expr(
            ast.Call(ast.Attribute(attr="run_line_magic"), [ast.Constant("time"), ast.Constant(str(text))])
        ):
            with contextlib.suppress(SyntaxError):
                return ast.copy_location(ast.If(ast.Constant(True), ast.parse(text).body, []), statement)
    return statement


def left_undone(error: BaseException, cell_label: str) -> list[ast.stmt]:
    """The statements that an error kept a script from finishing, which `%run` had started."""
    for frame, line in traceback.walk_tb(error.__traceback__):
        filename = frame.f_code.co_filename
        if frame.f_code.co_name == "<module>" and filename != cell_label:
            with contextlib.suppress(SyntaxError):
                body = ast.parse("".join(linecache.getlines(filename))).body
                flat = [part for node in body for part in (node.body if isinstance(node, ast.If) else [node])]
                return [node for node in flat if (node.end_lineno or line) >= line]
    return []


def read_by(statement: ast.stmt) -> set[str]:
    """A function's body is left out: it reads nothing until it is called."""
    nodes = ast.walk(statement) if not isinstance(statement, DEFINITIONS) else _outside_bodies(statement)
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}


def bound_by(statement: ast.stmt, *, loop_variables: bool = True) -> set[str]:
    names = set()
    nodes = list(_module_level(statement))
    targets = [node.target for node in nodes if isinstance(node, ast.For) and not loop_variables]
    left_out = {part for target in targets for part in ast.walk(target)}
    for node in nodes:
        if isinstance(node, DEFINITIONS):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node not in left_out:
            names.add(node.id)
    return names


def changed_by(statement: ast.stmt, space: dict[str, Any]) -> set[str]:
    """The names whose values it may change in place, also by way of the student's functions."""
    names = _changed(list(_module_level(statement)), space, ())
    return {name for name in names if not isinstance(space.get(name), ModuleType)}


def _changed(nodes: list[ast.AST], space: dict[str, Any], callers: tuple[object, ...]) -> set[str]:
    names: set[str] = set()
    for node in nodes:
        if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            names |= owner(node)
        elif isinstance(node, ast.Global):
            names.update(node.names)
        elif isinstance(node, ast.Call):
            method = node.func.attr if isinstance(node.func, ast.Attribute) else ""
            if _CHANGES.fullmatch(method):
                names |= owner(node.func)
            # Asking a bot for a move is only trying it out.
            for function in () if method in HOOKS else _callees(node.func, space):
                if function not in callers:
                    names |= _changed_by_call(node, function, space, (*callers, function))
    for node in nodes:  # after `row = table[0]`, a change to the row is one to the table
        if isinstance(node, ast.Assign) and names & bound_by(node):
            names |= owner(node.value)
    return names


def _changed_by_call(
    call: ast.Call, function: FunctionType, space: dict[str, Any], callers: tuple[object, ...]
) -> set[str]:
    code, names = function.__code__, set()
    with contextlib.suppress(OSError, SyntaxError):  # a lambda's text may not stand alone
        tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
        names = _changed(list(ast.walk(tree)), space, callers)
    if names & set(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]):
        given = [call.func, *call.args, *(keyword.value for keyword in call.keywords)]
        passed = {name for value in given for name in owner(value) if not inspect.isfunction(space.get(name))}
    else:
        passed = set()
    return names - {*code.co_varnames, *code.co_cellvars} | passed


def _callees(called: ast.expr, space: dict[str, Any]) -> list[FunctionType]:
    """The student's functions that a call may mean. For a method, that of any of their classes or modules."""
    found = []
    if isinstance(called, ast.Name):
        found = [space.get(called.id)]
    elif isinstance(called, ast.Attribute):
        owners = [value if isinstance(value, type | ModuleType) else type(value) for value in space.values()]
        found = [inspect.getattr_static(each, called.attr, None) for each in owners]
    return list({f for f in found if type(f) is FunctionType and is_users(f.__code__.co_filename)})


def owner(node: ast.expr) -> set[str]:
    """`x`, for `x.a[0]`."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def names_in(codes: Iterable[CodeType]) -> set[str]:
    """The globals that the code reads."""
    return {
        step.argval for code in codes for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"
    }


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
