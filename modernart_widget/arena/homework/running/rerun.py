"""Running a submission from top to bottom, in a child process, and keeping track of what did not run."""

import ast
import importlib
import time
import zlib
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from modernart_widget.arena.homework.collecting.scripts import CodeCell, Script
from modernart_widget.arena.homework.running import statements
from modernart_widget.arena.homework.running.shell import Shell
from modernart_widget.arena.homework.running.skipping import Gate, Skipped
from modernart_widget.sandbox.tracebacks import (
    ERROR,
    Frame,
    Source,
    headline,
    user_traceback,
    with_frames,
)
from modernart_widget.sandbox.worker import SETTING_UP, Watch

ENTRY = "bot"
SCRIPT_MODULE = "submission"  # not "__main__", so that a script's own trial run stays off
NO_STATEMENT = 0
# Why a statement did not run to its end, beside an ERROR: it is skipped for good, or unless the bot needs
# it, or an earlier run was stopped in it.
SKIPPED, SLOW, CUT = "skipped", "slow", "cut"


class Stop(NamedTuple):
    """Why a run had to be ended."""

    message: str  # completes "It was not loaded, because…"
    traceback: str


class Plan(NamedTuple):
    """What earlier runs have taught, by the statements' keys."""

    cut: Mapping[int, Stop]
    needed: frozenset[int] = frozenset()


class Gap(NamedTuple):
    """A statement that did not run to its end."""

    order: int
    key: int
    kind: str
    place: str
    message: str
    traceback: str


class Rerun:
    """One run. `spoilt` has the names that may lack their true value, each with the gaps behind that."""

    def __init__(self, script: Script, folder: Path, watch: Watch, plan: Plan) -> None:
        self.script, self.watch, self.plan = script, watch, plan
        self.gaps: list[Gap] = []
        self.spoilt: dict[str, set[Gap]] = {}
        self.entry: list[object] = []  # what was last assigned to `bot`, other than by a for loop
        self._errors: list[BaseException] | None = None  # of the statement that is running
        self._begun = 0
        module = ModuleType("__main__" if script.is_notebook else SCRIPT_MODULE)
        self.shell = Shell.instance(module, folder, self)
        self.space = vars(module)
        self.space["__file__"] = str(Path(script.path.name).absolute())
        self.gate = Gate()

    @property
    def sources(self) -> dict[str, Source]:
        return {filename: _source(cell) for filename, cell in self.shell.cells.items()}

    def run(self) -> None:
        for cell in self.script.cells:
            self.watch.before(NO_STATEMENT, SETTING_UP)
            self.shell.run_own_cell(cell)
        self.watch.before(NO_STATEMENT, SETTING_UP)
        self.gate.is_open = True

    async def on_statement(
        self, cell: CodeCell, statement: ast.stmt, run: Callable[[], Awaitable[object]]
    ) -> None:
        # The same in every run, whatever is left out.
        key = (
            zlib.crc32(repr((cell.label, statement.lineno, ast.dump(statement))).encode(errors="replace")) + 1
        )
        statement = statements.without_timing(statement)
        causes = {gap for name in statements.read_by(statement) for gap in self.spoilt.get(name, ())}
        before, self._begun = dict(self.space), self._begun + 1
        begun = self._begun
        if stop := self.plan.cut.get(key):
            errors: list[BaseException] = []
            causes.add(self._gap(key, CUT, cell, statement.lineno, *stop))
        else:
            errors = await self._execute(key, statement, run)
        # What fails only for want of an earlier result is no news.
        for error in [error for error in errors if isinstance(error, Skipped) or not causes][:1]:
            causes.add(self._failure(key, cell, statement.lineno, error))
        if self._begun > begun:  # a magic ran statements, which have been counted one by one
            return
        self._take_note(cell, statement, before, errors, bool(errors or stop), causes)

    def _take_note(
        self,
        cell: CodeCell,
        statement: ast.stmt,
        before: dict[str, object],
        errors: list[BaseException],
        failed: bool,
        causes: set[Gap],
    ) -> None:
        """Which names the statement has set for good, and which it leaves in doubt."""
        # Magics and `import *` bind names that the statement does not show.
        rebound = {name for name, value in self.space.items() if before.get(name, before) is not value}
        meant = statements.bound_by(statement)
        looped = meant - statements.bound_by(statement, loop_variables=False)
        bound = (rebound | meant) - (looped & {ENTRY})
        done = bound & rebound if failed else bound
        self.spoilt = {name: gaps for name, gaps in self.spoilt.items() if name not in done}
        if ENTRY in done and ENTRY in self.space:
            self.entry = [self.space[ENTRY]]
        if causes:
            in_magic = errors if isinstance(statement, ast.Expr) else []
            undone = [node for error in in_magic for node in statements.left_undone(error, cell.label)]
            self._spoil(set() if undone else bound, causes)
            for node in undone:
                self._spoil(statements.bound_by(node), causes)
            for node in (statement, *undone):
                self._spoil(statements.changed_by(node, self.space), causes)

    def on_error(self, cell: CodeCell, error: BaseException) -> None:
        is_unparsed = isinstance(error, SyntaxError) and error.filename == cell.label
        if self._errors is not None and not is_unparsed:
            self._errors.append(error)
            return
        gap = self._failure(NO_STATEMENT, cell, getattr(error, "lineno", 1) or 1, error)
        self._spoil(statements.defined_in(cell.text), {gap})

    async def _execute(
        self, key: int, statement: ast.stmt, run: Callable[[], Awaitable[object]]
    ) -> list[BaseException]:
        is_import = isinstance(statement, ast.Import | ast.ImportFrom)
        if is_import:
            importlib.invalidate_caches()  # a cell may just have written the module
        outer, self._errors = self._errors, []
        self.gate.is_open = key in self.plan.needed
        self.watch.before(key, SETTING_UP if is_import else 0)
        start = time.perf_counter()
        await run()
        self.watch.after(key, time.perf_counter() - start)
        errors, self._errors = self._errors, outer
        return errors

    def _failure(self, key: int, cell: CodeCell, line: int, error: BaseException) -> Gap:
        if isinstance(error, Skipped):
            told = with_frames([Frame(cell.label, line, "<module>")], self.sources, str(error))
            return self._gap(key, SLOW if error.only_slow else SKIPPED, cell, line, str(error), told)
        message = headline(error).splitlines()[0]
        return self._gap(key, ERROR, cell, line, message, user_traceback(error, self.sources))

    def _gap(self, key: int, kind: str, cell: CodeCell, line: int, message: str, traceback: str) -> Gap:
        place = f"{cell.label.removeprefix(f'{self.script.path.name}, ')}, line {line}"
        self.gaps.append(Gap(len(self.gaps), key, kind, place, message, traceback))
        return self.gaps[-1]

    def _spoil(self, names: set[str], causes: set[Gap]) -> None:
        for name in names:
            self.spoilt.setdefault(name, set()).update(causes)


def sources_of(*cells: CodeCell) -> dict[str, Source]:
    return {cell.label: _source(cell) for cell in cells}


def _source(cell: CodeCell) -> Source:
    return Source(cell.label, tuple(cell.text.split("\n")))
