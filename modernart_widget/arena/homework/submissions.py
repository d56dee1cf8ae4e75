"""`load_bots`: collecting the homework."""

import warnings
from collections.abc import Sequence
from concurrent.futures import wait
from contextlib import closing
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from modernart_widget._files import Found, StrPath, walk
from modernart_widget._spelling import checks_keywords
from modernart_widget.arena import reports
from modernart_widget.arena.homework.loading import Loaded, load, sources_of
from modernart_widget.arena.homework.naming import entry_names, stray_names
from modernart_widget.arena.homework.record import Submission
from modernart_widget.arena.homework.scripts import (
    CODE_SUFFIXES,
    DATA_SUFFIXES,
    MOST_BYTES,
    BadScript,
    Script,
    is_code,
    read_script,
)
from modernart_widget.arena.reports import counted, listed, progress_bar
from modernart_widget.bots.base import Bot
from modernart_widget.sandbox.limits import DEFAULT_MEGABYTES, Limits, checked_limits, local_workers
from modernart_widget.sandbox.pickling import SubmittedBot
from modernart_widget.sandbox.process import Stopped
from modernart_widget.sandbox.supervisor import WAKE_SECONDS, Child, ChildPool
from modernart_widget.sandbox.tracebacks import CRASH, MEMORY, TIME

if TYPE_CHECKING:
    from pandas import DataFrame

LOAD_SECONDS = 10.0
# What students hand in by mistake: an export, a renamed file, or an archive that is not a zip.
_DOCUMENTS = (".pdf", ".html", ".htm", ".doc", ".docx", ".odt", ".rtf", ".txt")
_WRONG_SUFFIXES = (*_DOCUMENTS, ".rar", ".7z", ".tar", ".gz", ".tgz")


class _Entry(NamedTuple):
    name: str
    path: PurePosixPath
    loaded: Loaded


class Submissions(dict[str, Bot]):
    """The bots that loaded, by name, ready for `tournament`. Shown in a cell, it lists every student."""

    def __init__(self, records: Sequence[Submission] = ()) -> None:
        super().__init__({got.name: SubmittedBot(got.name, got.pickled) for got in records if got.pickled})
        self._records = tuple(records)  # one for each student, loaded or not

    @property
    def problems(self) -> dict[str, str]:
        """Why each of the others did not load."""
        return {got.name: got.problem for got in self._records if got.problem}

    @property
    def flagged(self) -> dict[str, tuple[str, ...]]:
        """The entries that lean on `Expert` or `advise`, and on which."""
        return {got.name: got.leans_on for got in self._records if got.leans_on}

    @property
    def report(self) -> "DataFrame":
        """A row for each student: file, loaded, leans_on, summary, traceback."""
        from modernart_widget.analysis.export import GameFrame

        columns = ["bot", "file", "loaded", "leans_on", "summary", "traceback"]
        rows = [
            (got.name, got.file, not got.problem, ", ".join(got.leans_on), got.summary, got.traceback)
            for got in self._records
        ]
        return GameFrame(rows, columns=columns).set_index("bot")

    @property
    def _title(self) -> str:
        loaded = len(self._records) - len(self.problems)
        return f"{loaded} of {counted(len(self._records), 'submission')} loaded."

    def __repr__(self) -> str:
        return "\n".join([self._title, *(f"{got.name} ({got.file}): {got.summary}" for got in self._records)])

    def _repr_html_(self) -> str:
        rows = []
        for got in self._records:
            mark = "✗" if got.problem else "⚑" if got.leans_on else "✓"
            told = reports.text(got.summary) + (got.traceback and reports.code(got.traceback))
            rows.append([mark, reports.text(got.name), reports.text(got.file), told])
        listing = reports.html_table(["", "Bot", "File", ""], rows, range(4))
        return reports.page(reports.paragraph(self._title), listing)


@checks_keywords
def load_bots(
    folder: StrPath,
    *,
    timeout: float | None = LOAD_SECONDS,
    memory_mb: float | None = DEFAULT_MEGABYTES,
    progress: bool = True,
) -> Submissions:
    """The bots in the .py and .ipynb files of a folder or a zip, as a dict by name.

    A file's entry is its variable `bot`, or else its only bot. The files run in other processes and in
    scratch folders. What does not load is in `.problems`, with the reason.

    timeout: the seconds that any one statement may take.
    """
    limits = checked_limits(timeout, memory_mb, "timeout")
    submissions = Submissions(collect(folder, limits, progress))
    if problems := list(submissions.problems):
        warnings.warn(f"Not loaded: {listed(problems)}. See .problems for the reasons.", stacklevel=3)
    return submissions


def collect(source: StrPath, limits: Limits, progress: bool) -> list[Submission]:
    """A record for each student in a class's folder or zip."""
    entries = _collect(_files_in(source), limits, progress)
    return [_record(entry) for entry in [*entries, *_wrong_kind(source, entries)]]


def collect_one(path: StrPath, limits: Limits) -> Submission:
    """The record of one student's file, folder or zip."""
    given = Path(path).expanduser().absolute()
    files = _files_in(path)
    if given.suffix.lower() not in CODE_SUFFIXES:  # it will be one folder among the class's
        files = [file._replace(name=given.name / file.name) for file in files]
    return _record(max(_collect(files, limits, progress=False), key=lambda e: bool(e.loaded.pickled)))


def _record(entry: _Entry) -> Submission:
    name, path, got = entry
    return Submission(
        name, str(path), got.pickled, got.what, got.problem, got.traceback, tuple(got.remarks), got.cells
    )


def _files_in(source: StrPath) -> list[Found]:
    files = walk(source, (*CODE_SUFFIXES, *DATA_SUFFIXES), MOST_BYTES)
    if not any(map(_is_submission, files)):
        raise ValueError(f"There is no .py or .ipynb file in {str(source)!r}.")
    return files


def _wrong_kind(source: StrPath, entries: Sequence[_Entry]) -> list[_Entry]:
    """So that a student who handed in only a PDF does not vanish from the list."""
    files = [file.name for file in walk(source, _WRONG_SUFFIXES, most_bytes=0)]
    strays = [path for path in files if path.suffix.lower() in _WRONG_SUFFIXES]
    # A plain text file among the class's files is more likely a bot's data.
    strays = [path for path in strays if path.suffix != ".txt" or Path(path.stem).suffix in CODE_SUFFIXES]
    named = stray_names(strays, [entry.path for entry in entries], {entry.name for entry in entries})
    problem = Loaded(problem="it is not a .py or .ipynb file, or a zip of one")
    return [_Entry(name, path, problem) for name, path in named.items()]


def _is_submission(file: Found) -> bool:
    return is_code(file) or file.name.suffix.lower() == ".zip"  # a zip is listed only if it does not open


def _collect(files: list[Found], limits: Limits, progress: bool) -> list[_Entry]:
    scripts: dict[PurePosixPath, Script] = {}
    results: dict[PurePosixPath, Loaded] = {}
    for file in filter(_is_submission, files):
        try:
            scripts[file.name] = read_script(file, files)
        except BadScript as error:
            results[file.name] = Loaded(problem=str(error))
    results |= _load_all(scripts, limits, progress)
    helpers = _helpers(scripts, results)
    paths = sorted(results.keys() - helpers) or sorted(results)
    names = entry_names(paths, {path for path in paths if results[path].pickled})
    return [_Entry(name, path, results[path]) for name, path in zip(names, paths, strict=True)]


def _helpers(
    scripts: dict[PurePosixPath, Script], results: dict[PurePosixPath, Loaded]
) -> set[PurePosixPath]:
    """The modules that are part of another submission. In the class's own folder, one with a bot is not."""
    return {
        helper
        for path, script in scripts.items()
        for helper in (path.parent / name for name in script.beside)
        if helper in results and (not results[helper].pickled or (path.parent.name and results[path].pickled))
    }


def _load_all(
    scripts: dict[PurePosixPath, Script], limits: Limits, progress: bool
) -> dict[PurePosixPath, Loaded]:
    with closing(ChildPool(local_workers(None), limits, in_scratch=True)) as pool:
        futures = {path: pool.submit(_load_one, script) for path, script in scripts.items()}
        with progress_bar(len(futures), "file", shown=progress) as show:
            while waiting := wait(futures.values(), WAKE_SECONDS).not_done:
                show(len(futures) - len(waiting))
        return {path: future.result() for path, future in futures.items()}


def _load_one(child: Child, script: Script) -> Loaded:
    try:
        results: list[Loaded] = list(child.run(load, script, str(Path.cwd())))
    except Stopped as stopped:
        problem = {
            TIME: f"it hangs: one statement was still running after {child.limits.seconds:g} s",
            MEMORY: f"it takes too much memory, more than {child.limits.megabytes:,g} MB",
            CRASH: "it crashes, or ends its process",
        }[stopped.kind]
        return Loaded(problem=problem, traceback=stopped.explain(sources_of(script)))
    cells = tuple(cell.text for cell in script.cells)
    return results[0]._replace(cells=cells) if results else Loaded(problem="loading was interrupted")
