"""Getting one bot from one student: which of their files to run, and when to run it again."""

import re
import tempfile
import time
from dataclasses import replace
from pathlib import Path, PurePosixPath

from modernart_widget._files import is_zip
from modernart_widget.arena.homework.collecting.folders import (
    Files,
    read_folder,
    without_environments,
    write_folder,
)
from modernart_widget.arena.homework.collecting.scripts import Script, ranked_scripts
from modernart_widget.arena.homework.collecting.students import Student
from modernart_widget.arena.homework.fingerprints import fingerprints
from modernart_widget.arena.homework.handouts import remark_on_handout
from modernart_widget.arena.homework.record import Submission
from modernart_widget.arena.homework.running.loading import NO_BOT, Loaded, load
from modernart_widget.arena.homework.running.rerun import NO_STATEMENT, Plan, Stop, sources_of
from modernart_widget.arena.reports import listed
from modernart_widget.sandbox.pickling import PickledBot
from modernart_widget.sandbox.process import Deaths, Stopped
from modernart_widget.sandbox.supervisor import Child
from modernart_widget.sandbox.tracebacks import CRASH, MEMORY, TIME
from modernart_widget.sandbox.worker import SETTING_UP

MOST_TRIED = 5  # of a student's files
MOST_CUT = 10  # of a file's statements
UNSTEADY = (
    "It is not reproducible: each run of its file makes a different bot. "
    "Is that made from the clock or the system's randomness?"
)
# The sources of chance that no seed fixes.
_MAY_VARY = re.compile(
    r"\b(?:(?:time|perf_counter|monotonic)(?:_ns)?|now|urandom|uuid[14]|getpid|SystemRandom)\(|\bsecrets\b"
)


def load_student(child: Child, student: Student) -> Submission:
    """The bot in the likeliest of the student's files that loads."""
    files, left_out = without_environments(student.files)
    remarks = (*student.remarks, *left_out)
    scripts = ranked_scripts(files)
    if not scripts:
        file, problem = _unusable(files)
        return Submission(student.name, file, problem=problem, remarks=remarks)
    if len(scripts) > 1:
        scripts.sort(key=_is_the_handout)
    tried: list[tuple[Script, Loaded]] = []
    for script in scripts[:MOST_TRIED]:
        # A module is the entry only if the files that use it have no bot at all.
        if script.is_imported and not all(loaded.problem.startswith(NO_BOT) for _, loaded in tried):
            break
        tried.append((script, _load_script(child, script, student.borrowed | files)))
        if tried[-1][1].pickled:
            break
    script, loaded = tried[-1] if tried[-1][1].pickled else tried[0]
    failed = [(other, got) for other, got in tried if other is not script and other.promise]
    remarks += tuple(
        f"{other.path} was tried and not loaded, because {got.problem}." for other, got in failed
    )
    if rest := [
        str(other.path) for other in scripts[len(tried) :] if other.promise and not other.is_imported
    ]:
        remarks += (f"Of several files {script.path} counts, and not {listed(rest)}.",)
    return Submission(
        student.name,
        str(files[script.path].name),
        loaded.pickled,
        loaded.what,
        loaded.problem,
        loaded.traceback,
        (*loaded.remarks, *remarks),
        tuple(cell.text for cell in script.cells),
        script.path.name,
    )


def _is_the_handout(script: Script) -> bool:
    return bool(remark_on_handout(fingerprints([cell.text for cell in script.cells], {})))


def _unusable(files: Files) -> tuple[str, str]:
    """The file and the problem of a student with no code."""
    for file in files.values():
        if file.problem:
            return str(file.name), str(file.problem)
    others = [file.name for file in files.values() if not file.is_folder and not is_zip(file.name.name)]
    if others:
        return str(others[0]), "it is not a .py or .ipynb file, or a zip of one"
    return "", "no file was handed in"


def _load_script(child: Child, script: Script, files: Files) -> Loaded:
    """Each run has a new process and a new folder, and does without the statements that stopped earlier runs.

    Only ending the process stops a loop in compiled code, or one that catches every exception.
    """
    if script.problem:
        return Loaded(problem=script.problem)
    plan, deaths = Plan(cut={}), Deaths()
    while True:
        try:
            loaded = _run(child, script, files, plan)
            if loaded.needed <= plan.needed and not _is_steady(child, script, files, plan, loaded):
                loaded = loaded._replace(remarks=(*loaded.remarks, UNSTEADY))
        except Stopped as stopped:
            if stopped.killed and deaths.excuse(stopped):
                continue
            stop = _stop(stopped, child, script)
            if stopped.who <= NO_STATEMENT or stopped.who in plan.cut or len(plan.cut) == MOST_CUT:
                return Loaded(problem=stop.message, traceback=stop.traceback)
            plan = plan._replace(cut={**plan.cut, stopped.who: stop})
            continue
        if loaded.needed <= plan.needed:
            return loaded
        plan = plan._replace(needed=plan.needed | loaded.needed)


def _is_steady(child: Child, script: Script, files: Files, plan: Plan, loaded: Loaded) -> bool:
    """Whether another run gives the same bot. That is tried only if the code names a reason to doubt it."""
    if not loaded.pickled:
        return True
    modules = (text.decode(errors="replace") for name, text in loaded.pickled.files if name.endswith(".py"))
    if not any(map(_MAY_VARY.search, [script.code, *modules])):
        return True
    time.sleep(1 - time.time() % 1)  # until int(time.time()) is another seed
    try:
        again = _run(child, script, files, plan).pickled
    except Stopped as stopped:
        if stopped.killed:
            raise
        return False  # which must not cost the bot that did load
    return again is not None and again.data == loaded.pickled.data


def _run(child: Child, script: Script, files: Files, plan: Plan) -> Loaded:
    with tempfile.TemporaryDirectory(prefix="modernart-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch, "submission").resolve()
        place, remarks = write_folder(folder, files, script.path, script.code)
        if not place.parent.is_dir():
            return Loaded(problem="its folder has a name that this system does not allow")
        try:
            results: list[Loaded] = list(child.run(load, script, folder, place.parent, plan, str(Path.cwd())))
        finally:
            child.close()
        loaded = results[0] if results else Loaded(problem="loading was interrupted")
        if loaded.pickled:
            contents, too_much = read_folder(folder, script.code)
            loaded = loaded._replace(pickled=_with_files(loaded.pickled, contents, script))
            remarks += too_much
    return loaded._replace(remarks=(*loaded.remarks, *remarks))


def _with_files(pickled: PickledBot, contents: dict[str, bytes], script: Script) -> PickledBot:
    """A lone file gets none, which in an open field saves a change of folder for each move."""
    is_named = script.path.name in script.code or "__file__" in script.code
    others = [name for name in contents if not f"{pickled.start}/".startswith(name)]
    if [PurePosixPath(name).name for name in others] in ([], [] if is_named else [script.path.name]):
        return replace(pickled, start=".", import_path=(".",))
    return replace(pickled, files=tuple(sorted({**contents, f"{pickled.start}/": b""}.items())))


def _stop(stopped: Stopped, child: Child, script: Script) -> Stop:
    seconds = child.limits.setup_seconds if stopped.step == SETTING_UP else child.limits.seconds
    message = {
        TIME: f"it hangs or is slow: it was still running after {seconds:g} s",
        MEMORY: f"it takes too much memory, more than {child.limits.megabytes:,g} MB",
        CRASH: "it crashes, or ends its process",
    }[stopped.kind]
    return Stop(message, stopped.explain(sources_of(*script.cells)))
