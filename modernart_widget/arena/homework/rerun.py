"""Running a submission from top to bottom, in a child process, and going on past what fails."""

import __future__

import ast
import sys
import time
import traceback
from collections.abc import Collection
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from modernart_widget.arena.homework import statements
from modernart_widget.arena.homework.scripts import CodeCell, Script
from modernart_widget.arena.homework.skipping import Gate, Skipped
from modernart_widget.sandbox.tracebacks import Frame, Sources, headline, user_traceback, with_frames
from modernart_widget.sandbox.worker import Watch

ENTRY = "bot"
SCRIPT_MODULE = "submission"  # not "__main__", so that a script's own trial run stays off

_CONTAINERS = ("list", "dict", "set", "defaultdict", "Counter", "ndarray")


class Gap(NamedTuple):
    """A statement that did not run to its end."""

    number: int
    place: str
    message: str
    traceback: str
    skipped: bool  # by us, and not through an error
    only_slow: bool


class Rerun:
    """One run. `spoilt` has the names that may lack their true value, each with the gaps behind that."""

    def __init__(
        self, script: Script, sources: Sources, watch: Watch, gate: Gate, needed: Collection[int]
    ) -> None:
        self.script, self.sources, self.watch, self.gate, self.needed = script, sources, watch, gate, needed
        self.module = ModuleType("__main__" if script.is_notebook else SCRIPT_MODULE)
        self.space = vars(self.module)
        self.space.update(
            __file__=str(Path(script.filename).absolute()), get_ipython=lambda: _Shell(self.space)
        )
        self.gaps: list[Gap] = []
        self.spoilt: dict[str, set[Gap]] = {}
        self.entry: list[object] = []  # what was last assigned to `bot`, other than by a for loop
        self.names_entry = False
        self._number = 0
        self._flags = 0

    def run(self) -> None:
        sys.modules[self.module.__name__] = self.module  # dataclasses look their module up
        for cell in self.script.cells:
            self.watch.before(0, self._number)
            try:
                parsed = statements.parse(cell)
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                defined = statements.defined_in(cell.text)
                self.names_entry |= ENTRY in defined
                self._spoil(defined, {self._gap(cell, getattr(error, "lineno", 1) or 1, error)})
                continue
            for statement in parsed:
                self._number += 1
                self._run_statement(cell, statement)

    def _run_statement(self, cell: CodeCell, statement: ast.stmt) -> None:
        bound = statements.bound_by(statement)
        changed = {
            n for n in statements.changed_by(statement) if not isinstance(self.space.get(n), ModuleType)
        }
        causes = {gap for name in statements.read_by(statement) for gap in self.spoilt.get(name, ())}
        sets_entry = ENTRY in statements.bound_by(statement, loop_variables=False)
        if not sets_entry:
            bound.discard(ENTRY)
        try:
            self._execute(cell, statement)
        except BaseException as error:
            # What fails only for want of an earlier result is no news.
            if isinstance(error, Skipped) or not causes:
                causes.add(self._gap(cell, statement.lineno, error))
            changed |= self._touched_by_functions(statement, error)
            self.names_entry |= sets_entry
        else:
            for name in bound:
                self.spoilt.pop(name, None)
            if sets_entry and ENTRY in self.space:
                self.entry, self.names_entry = [self.space[ENTRY]], True
        self._spoil(bound | changed, causes)

    def _execute(self, cell: CodeCell, statement: ast.stmt) -> None:
        self.watch.before(0, self._number)
        self.gate.is_open = self._number in self.needed
        start = time.perf_counter()
        try:
            code = compile(ast.Module([statement], []), cell.label, "exec", self._flags, dont_inherit=True)
            self._flags |= code.co_flags & __future__.annotations.compiler_flag
            exec(code, self.space)
        finally:
            self.watch.after(0, time.perf_counter() - start)

    def _touched_by_functions(self, statement: ast.stmt, error: BaseException) -> set[str]:
        """What the student's functions might have gone on to change, had we not cut them short."""
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        codes = [frame.f_code for frame in frames if frame.f_globals is self.space][1:]
        if not isinstance(error, Skipped):
            return set()
        used = statements.names_in(codes)
        touched = {name for name in used if type(self.space.get(name)).__name__ in _CONTAINERS}
        if statements.names_in(codes, "STORE_ATTR"):  # as train(bot) does
            touched |= (used | statements.read_by(statement)) & self.space.keys()
        touched |= statements.names_in(codes, "STORE_GLOBAL")
        return {name for name in touched if not isinstance(self.space.get(name), ModuleType)}

    def _gap(self, cell: CodeCell, line: int, error: BaseException) -> Gap:
        skipped = isinstance(error, Skipped)
        if skipped:
            told = with_frames([Frame(cell.label, line, "<module>")], self.sources, str(error))
        else:
            told = user_traceback(error, self.sources)
        place = f"{cell.label.removeprefix(f'{self.script.filename}, ')}, line {line}"
        message = str(error) if skipped else headline(error).splitlines()[0]
        self.gaps.append(Gap(self._number, place, message, told, skipped, getattr(error, "only_slow", False)))
        return self.gaps[-1]

    def _spoil(self, names: set[str], causes: set[Gap]) -> None:
        for name in names if causes else ():
            self.spoilt.setdefault(name, set()).update(causes)


class _Shell:
    """Stands in for IPython. Of all magics and shell commands, it follows the two that can carry a bot."""

    def __init__(self, space: dict[str, Any]) -> None:
        self.space = space

    def run_line_magic(self, name: str, line: str) -> None:
        if name == "run" and (path := Path(line.split()[-1])).is_file():
            theirs = {"__name__": SCRIPT_MODULE}
            exec(compile(path.read_bytes(), str(path.absolute()), "exec", dont_inherit=True), theirs)
            self.space.update({key: value for key, value in theirs.items() if not key.startswith("__")})

    def run_cell_magic(self, name: str, line: str, body: str) -> None:
        if name == "writefile" and line.strip():
            *flags, path = line.split()
            with Path(Path(path).name).open("a" if "-a" in flags else "w", encoding="utf-8") as file:
                file.write(body)
            sys.path_importer_cache.pop(str(Path.cwd()), None)

    def __getattr__(self, name: str) -> Any:
        return lambda *args, **kwargs: None
