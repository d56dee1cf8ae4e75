"""From a submission to a pickled bot, in a child process."""

import contextlib
import importlib
import os
import sys
import tempfile
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from modernart_widget.arena.homework import finding, statements
from modernart_widget.arena.homework.rerun import ENTRY, SCRIPT_MODULE, Gap, Rerun
from modernart_widget.arena.homework.scripts import Script
from modernart_widget.arena.homework.skipping import Gate, substitutes
from modernart_widget.arena.reports import listed
from modernart_widget.sandbox.pickling import BotPickler, PickledBot, dump
from modernart_widget.sandbox.seeding import seed_globals
from modernart_widget.sandbox.tracebacks import Source, Sources, headline, source_of, user_traceback
from modernart_widget.sandbox.worker import Watch

NO_BOT = "it has no bot"


class Loaded(NamedTuple):
    """A bot, or else the `problem`, which completes "It was not loaded, because…"."""

    pickled: PickledBot | None = None
    what: str = ""  # which of the file's bots was taken
    problem: str = ""
    traceback: str = ""
    gaps: tuple[Gap, ...] = ()
    cells: tuple[str, ...] = ()

    @property
    def leans_on(self) -> tuple[str, ...]:
        return self.pickled.leans_on if self.pickled else ()

    @property
    def remarks(self) -> list[str]:
        """On a bot that did load."""
        remarks = [f"It leans on {listed(self.leans_on)}."] if self.leans_on else []
        if failed := [f"{gap.place} ({gap.message})" for gap in self.gaps if not gap.skipped]:
            remarks.append(f"It was loaded past errors in {listed(failed)}.")
        return remarks

    @property
    def summary(self) -> str:
        if self.problem:
            return f"Not loaded, because {self.problem}."
        return " ".join(["Loaded.", *self.remarks])


class _Refused(Exception):
    def __init__(self, problem: str, traceback: str = "", wanted: Collection[Gap] = ()) -> None:
        self.problem, self.traceback, self.wanted = problem, traceback, wanted


def sources_of(script: Script) -> dict[str, Source]:
    return {cell.label: Source(cell.label, tuple(cell.text.split("\n"))) for cell in script.cells}


def load(watch: Watch, script: Script, teachers_folder: str) -> Iterator[Loaded]:
    """Slow calls are skipped. If the bot turns out to need some of them, those run in a second attempt."""
    loaded, wanted = _attempt(watch, script, teachers_folder, needed=())
    if needed := {gap.number for gap in wanted if gap.only_slow}:
        loaded, _ = _attempt(watch, script, teachers_folder, needed)
    yield loaded


def _attempt(
    watch: Watch, script: Script, teachers_folder: str, needed: Collection[int]
) -> tuple[Loaded, Collection[Gap]]:
    gate, sources = Gate(), sources_of(script)
    code = "\n".join([*(cell.text for cell in script.cells), *map(str, script.beside.values())])
    with _own_folder(script, teachers_folder) as folder:
        rerun = Rerun(script, sources, watch, gate, needed)
        with substitutes(code, gate), _output_dropped():
            seed_globals(0)
            rerun.run()
        _forget_modules(folder)  # so that they are pickled with the bot, and not imported when it plays
        try:
            loaded, wanted = _take_bot(rerun, sources, folder)
        except _Refused as refused:
            loaded, wanted = Loaded(problem=refused.problem, traceback=refused.traceback), refused.wanted
    return loaded._replace(gaps=tuple(rerun.gaps)), wanted


def _take_bot(rerun: Rerun, sources: Sources, folder: Path) -> tuple[Loaded, Collection[Gap]]:
    errors = [gap for gap in rerun.gaps if not gap.skipped]
    if errors and not rerun.script.is_notebook:
        raise _Refused(f"it fails ({errors[0].message})", errors[0].traceback)
    name, bot = _choose(rerun, errors)
    pickled, pickler = _pickle(name, bot, sources, folder)
    used = statements.names_in(code for code in pickler.code if code.co_filename in sources) | {name}
    wanted = {gap for name in used for gap in rerun.spoilt.get(name, ())}
    for missing in sorted((used & rerun.spoilt.keys()) - rerun.space.keys() - {name}):
        cause = min(rerun.spoilt[missing])
        raise _Refused(
            f"its bot uses `{missing}`, which is not set ({cause.message})", cause.traceback, wanted
        )
    try:
        pickled.load()
    except BaseException as error:
        problem = f"`{name}` cannot be seated ({headline(error)})"
        raise _Refused(problem, user_traceback(error, pickled.sources), wanted) from None
    what = f"the variable `{ENTRY}`" if name == ENTRY else f"`{name}`, the only bot in the file"
    return Loaded(pickled, what), wanted


def _choose(rerun: Rerun, errors: list[Gap]) -> tuple[str, object]:
    if rerun.entry:
        return ENTRY, rerun.entry[0]
    if rerun.names_entry:
        causes = rerun.spoilt[ENTRY]
        raise _Refused(f"`{ENTRY}` is never set ({min(causes).message})", min(causes).traceback, causes)
    found = finding.candidates(rerun.space)
    if len(found) > 1:
        names = listed([f"`{name}`" for name in found])
        raise _Refused(f"it has several bots, {names}; add a line such as `{ENTRY} = {list(found)[-1]}`")
    if found:
        return found.popitem()
    if errors:
        raise _Refused(f"{NO_BOT}, and {errors[0].place} fails ({errors[0].message})", errors[0].traceback)
    if name := finding.without_base(rerun.space):
        raise _Refused(f"{NO_BOT}: write `class {name}(ma.Bot):`")
    raise _Refused(f"{NO_BOT}: no variable `{ENTRY}`, no subclass of ma.Bot and no function of a view")


def _pickle(name: str, bot: object, sources: Sources, folder: Path) -> tuple[PickledBot, BotPickler]:
    try:
        data, pickler = dump(bot)
    except BaseException as error:
        hint = "does it use an open file or a generator?"
        raise _Refused(f"`{name}` cannot be copied for a game ({headline(error)}); {hint}") from None
    filenames = {code.co_filename for code in pickler.code}
    kept = {name: sources[name] for name in filenames if name in sources}
    kept |= {name: source_of(name) for name in filenames if Path(name).is_relative_to(folder)}
    return PickledBot(data, kept, handed_in=True, leans_on=finding.leans_on(pickler)), pickler


@contextlib.contextmanager
def _own_folder(script: Script, teachers_folder: str) -> Iterator[Path]:
    """An empty folder to work in, with the student's other files. The process is put back afterwards."""
    paths, main, arguments = sys.path[:], sys.modules["__main__"], sys.argv
    scratch = tempfile.TemporaryDirectory(dir=Path.cwd(), ignore_cleanup_errors=True)
    with scratch, contextlib.chdir(scratch.name):
        folder = Path.cwd()
        for name, data in script.beside.items():
            if (path := folder / name).resolve().is_relative_to(folder):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
        # Last, so that a classmate's random.py hides nothing.
        sys.path[:] = [*(path for path in paths if path != teachers_folder), str(folder)]
        sys.argv = [script.filename]
        importlib.invalidate_caches()
        try:
            yield folder
        finally:
            sys.path[:], sys.modules["__main__"], sys.argv = paths, main, arguments
            if "matplotlib.pyplot" in sys.modules:
                sys.modules["matplotlib.pyplot"].close("all")


@contextlib.contextmanager
def _output_dropped() -> Iterator[None]:
    """A cell may print as much as it likes, unlike a move."""
    with (
        Path(os.devnull).open("w", encoding="utf-8", errors="replace") as nowhere,
        contextlib.redirect_stdout(nowhere),
        contextlib.redirect_stderr(nowhere),
    ):
        yield


def _forget_modules(folder: Path) -> None:
    sys.modules.pop(SCRIPT_MODULE, None)
    theirs = []
    for name, module in list(sys.modules.items()):
        space = getattr(module, "__dict__", {})
        if name != "__main__" and folder.name in f"{space.get('__file__')} {space.get('__path__')}":
            theirs.append(name)
    for name in theirs:
        del sys.modules[name]
