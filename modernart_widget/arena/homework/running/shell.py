"""IPython as a student's kernel has it, with no screen. A listener decides on each statement."""

import __future__

import ast
import linecache
import os
import shutil
import subprocess
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, Protocol

from IPython.core.compilerop import CachingCompiler
from IPython.core.getipython import get_ipython
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import LSString, SList
from traitlets.config import Config

from modernart_widget.arena.homework.collecting.scripts import CodeCell
from modernart_widget.arena.homework.running.commands import stays_in_folder

_INSTALLERS = ("pip", "conda", "mamba", "micromamba", "uv")
# For a notebook that starts an installer by itself.
_NO_INSTALLING = {"PIP_DRY_RUN": "1", "PIP_NO_INDEX": "1", "UV_OFFLINE": "1", "CONDA_DRY_RUN": "1"}


class Listener(Protocol):
    async def on_statement(
        self, cell: CodeCell, statement: ast.stmt, run: Callable[[], Awaitable[object]]
    ) -> None:
        """Awaiting `run()` runs it."""

    def on_error(self, cell: CodeCell, error: BaseException) -> None:
        """Jupyter would have shown this."""


class _Compiler(CachingCompiler):
    """Gives code the name and the line numbers that its cell has in the notebook."""

    cell = CodeCell("", "")
    lines_above = 0

    def cache(self, transformed_code: str, number: int = 0, raw_code: str | None = None) -> str:
        label, text = self.cell
        linecache.cache[label] = (len(text), None, text.splitlines(keepends=True), label)
        return label

    def ast_parse(self, source: str, filename: str = "<unknown>", symbol: str = "exec") -> ast.AST:
        above = self.lines_above if filename == self.cell.label else 0
        return super().ast_parse("\n" * above + source, filename, symbol)


class Shell(InteractiveShell):
    """There can be one in a process. `folder` is the student's, and its parent is scratch."""

    compile: _Compiler

    def __init__(self, module: ModuleType, folder: Path, listener: Listener) -> None:
        self.folder, self.listener = folder, listener
        self.not_run: list[str] = []  # shell commands
        self.cells: dict[str, CodeCell] = {}  # by their code's file name
        super().__init__(  # type: ignore[no-untyped-call]
            user_module=module,
            ipython_dir=str(folder.parent),
            config=Config({"HistoryManager": {"enabled": False}}),
            compiler_class=_Compiler,
            display_page=True,
        )
        # Python 3.14 does not evaluate annotations, so a student's may name what was never imported.
        self.compile.flags |= __future__.annotations.compiler_flag
        vars(self.display_formatter)["format"] = lambda *args, **kwargs: ({}, {})
        os.environ.update(
            _NO_INSTALLING, PATH=os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
        )
        magic: Any = self.register_magic_function
        for name in _INSTALLERS:
            magic(partial(self._refuse, name), "line", name)
        for name in ("bash", "sh", "cmd", "script"):
            magic(lambda line, cell: self._command(cell) and None, "cell", name)
        for name in ("time", "prun"):  # so that a tournament in the cell does not take the rest with it
            magic(lambda line, cell: self.run_cell(cell) and None, "cell", name)
        for name in ("timeit", "store"):
            magic(lambda line, cell=None: None, "line_cell", name)

    def init_user_ns(self) -> None:
        super().init_user_ns()  # type: ignore[no-untyped-call]
        # IPython's own hold the shell, which a bot could not take into a game.
        self.user_ns.update(exit=sys.exit, quit=sys.exit, get_ipython=get_ipython)
        self.user_ns.pop("open", None)

    def init_virtualenv(self) -> None:
        """The libraries are those of the teacher's kernel."""

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        return None, "agg"

    def enable_gui(self, gui: str | None = None) -> None:
        pass

    def run_own_cell(self, cell: CodeCell) -> None:
        # Python tells a module from its earlier text by the second, and cells now run faster than that.
        for compiled in list(self.folder.rglob("__pycache__")):
            shutil.rmtree(compiled, ignore_errors=True)
        self.compile.cell = self.cells[cell.label] = cell
        self.run_cell(cell.text, store_history=True)

    def run_cell(self, raw_cell: str, *args: Any, **kwargs: Any) -> Any:
        """Magics come here too: with the body of their cell, or with a cell of another notebook."""
        outer = self.compile.cell, self.compile.lines_above
        if raw_cell.strip() not in self.compile.cell.text:
            cell = CodeCell(f"{self.compile.cell.label}, inner cell {len(self.cells)}", raw_cell)
            self.compile.cell = self.cells[cell.label] = cell
        self.compile.lines_above = self.compile.cell.text.rpartition(raw_cell.strip() or " ")[0].count("\n")
        try:
            return super().run_cell(raw_cell, *args, **kwargs)  # type: ignore[no-untyped-call]
        finally:
            self.compile.cell, self.compile.lines_above = outer

    def safe_execfile(self, fname: str, *args: Any, **kwargs: Any) -> None:
        """`%run` comes here. The script's names then join the notebook's, so it counts as a cell."""
        path = Path(fname).resolve()
        self.cells[str(path)] = CodeCell(path.name, path.read_bytes().decode(errors="replace"))
        super().safe_execfile(str(path), *args, **kwargs)  # type: ignore[no-untyped-call]

    async def run_ast_nodes(
        self,
        nodelist: list[ast.stmt],
        cell_name: str,
        interactivity: str = "last_expr",
        compiler: Any = compile,
        result: Any = None,
    ) -> bool:
        for node in nodelist:
            shown = interactivity if node is nodelist[-1] else "none"
            run = partial(super().run_ast_nodes, [node], cell_name, shown, compiler)
            await self.listener.on_statement(self.compile.cell, node, run)
        return False

    def showtraceback(self, exc_tuple: Any = None, *args: Any, **kwargs: Any) -> None:
        if error := (exc_tuple or sys.exc_info())[1]:
            self.listener.on_error(self.compile.cell, error)

    def showsyntaxerror(self, *args: Any, **kwargs: Any) -> None:
        self.showtraceback()

    showindentationerror = showsyntaxerror

    def system(self, cmd: str) -> None:
        self._command(self.var_expand(cmd, depth=1))  # type: ignore[no-untyped-call]

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> SList | LSString:
        output = self._command(self.var_expand(cmd, depth=depth + 1))  # type: ignore[no-untyped-call]
        return SList(output.splitlines()) if split else LSString(output)

    def _command(self, command: str) -> str:
        if not (stays_in_folder(command) and Path.cwd().resolve().is_relative_to(self.folder)):
            self._refuse(command.strip().partition("\n")[0])
            return ""
        output = subprocess.run(command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
        return output.decode(errors="replace")

    def _refuse(self, *words: str) -> None:
        self.not_run.append(" ".join(words))
