"""`check_submission`: what a student runs before handing in."""

import dataclasses
from pathlib import Path

from modernart_widget._files import StrPath
from modernart_widget._spelling import checks_keywords
from modernart_widget.arena.checkup import Checkup, Problem, check_bot
from modernart_widget.arena.homework.submissions import LOAD_SECONDS, collect_one
from modernart_widget.sandbox.limits import DEFAULT_MEGABYTES, checked_limits
from modernart_widget.sandbox.pickling import SubmittedBot


@checks_keywords
def check_submission(
    path: StrPath, *, timeout: float | None = LOAD_SECONDS, memory_mb: float | None = DEFAULT_MEGABYTES
) -> Checkup:
    """Load your file, folder or zip as the teacher will, and check the bot that comes out. Save it first."""
    given = Path(path).expanduser().absolute().name
    got = collect_one(path, checked_limits(timeout, memory_mb, "timeout"))
    file = Path(got.file).name or given
    if not got.pickled:
        return Checkup(given, (Problem(f"{file} will not load, because {got.problem}.", got.traceback),))
    checkup = check_bot(SubmittedBot(got.name, got.pickled), memory_mb=memory_mb)
    notes = (f"The teacher will get {got.what}, from {file}.", *got.remarks, *checkup.notes)
    return dataclasses.replace(checkup, name=given, notes=notes)
