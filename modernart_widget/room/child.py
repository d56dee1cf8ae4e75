"""The kernel's end of a room's process: starting it, asking it, and ending it."""

import contextlib
import itertools
import json
import os
import queue
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import IO, Any, ClassVar, Protocol, Self

from modernart_widget.room.hosting import journal
from modernart_widget.sandbox.pickling import PickledBot
from modernart_widget.sandbox.supervisor import WAKE_SECONDS
from modernart_widget.sandbox.worker import receive, send

_START = (  # interrupting a cell must not end the room
    "import json, signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); "
    "sys.path[:] = json.loads(sys.argv[3]); "
    "from modernart_widget.room.server.main import main; main(sys.argv[1], int(sys.argv[2]))"
)
_EXIT_SECONDS = 10
_LONGEST_LOG = 2_000

Code = Mapping[str, PickledBot] | bytes  # a match's bots by name, or an experiment's pickled plan


class View(Protocol):
    """A widget. Both methods are called on the thread that reads the room."""

    about: int | None

    def show(self, frame: dict[str, Any]) -> None: ...

    def ended(self, closed: bool) -> None: ...


class RoomProcess:
    """One for each folder. It outlives its process, so that what older cells hold works after a restart."""

    _by_folder: ClassVar[dict[Path, Self]] = {}

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = threading.RLock()
        self._numbers = itertools.count()
        self._popen: subprocess.Popen[bytes] | None = None
        self._reader: threading.Thread | None = None
        self._waiting: dict[int, Callable[[tuple[Any, Any]], None]] = {}
        self._views: dict[int, View] = {}
        self._code: dict[int, Code] = {}  # by match or experiment
        self._last: dict[tuple[Any, ...], Any] | None = None  # what a closed room still answers
        self._log = ""

    @classmethod
    def of(cls, folder: Path) -> Self:
        """If its journal was deleted, it is another room, and the old one keeps only its results."""
        if not (folder / journal.FILE).exists() and (old := cls._by_folder.pop(folder, None)):
            old.close()
        return cls._by_folder.setdefault(folder, cls(folder))

    @property
    def pid(self) -> int:
        assert self._popen
        return self._popen.pid

    @property
    def is_running(self) -> bool:
        return self._popen is not None and self._popen.poll() is None

    def open(self, *settings: object) -> None:
        """Start the process unless it runs, and give it these settings."""
        if self.is_running:
            self.ask("open", *settings)
            return
        self._end()
        self._start()
        try:
            self.ask("open", *settings)
        except BaseException:
            self._end()
            raise
        self._last = None
        for id, code in self._code.items():
            self.tell("cast", id, code)
        for number, view in list(self._views.items()):
            self.tell("open_view", number, view.about)

    def close(self) -> None:
        if self.is_running:
            with contextlib.suppress(RuntimeError):  # it may die just now
                questions: list[tuple[Any, ...]] = [("url",), ("players",), ("started",), ("experiments",)]
                for id in {*self.ask("started"), *self._code}:
                    questions += [("stage", id), ("results", id)]
                questions += [("edition", id) for id in self.ask("experiments")]
                self._last = {question: self.ask(*question) for question in questions}
                self.ask("close")
        self._end()

    def _start(self) -> None:
        paths = [str(Path(path).absolute()) for path in sys.path] + [str(Path(__file__).parents[2])]
        log = tempfile.TemporaryFile()  # noqa: SIM115  (the reader closes it)
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, str(self.folder), str(os.getpid()), json.dumps(paths)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._reader = threading.Thread(target=self._read, args=(self._popen, log), daemon=True)
        self._reader.start()

    def _end(self) -> None:
        popen, reader = self._popen, self._reader
        if popen and popen.stdin and reader:
            with self._lock, contextlib.suppress(OSError):
                popen.stdin.close()
            reader.join(_EXIT_SECONDS if popen.poll() is None else None)
            popen.kill()
            reader.join()

    def _read(self, popen: "subprocess.Popen[bytes]", log: IO[bytes]) -> None:
        assert popen.stdout
        with popen.stdout, log:
            while (message := receive(popen.stdout)) is not None:
                number, *rest = message
                if number is not None:
                    self._waiting.pop(number)((rest[0], rest[1]))
                elif view := self._views.get(rest[0]):
                    view.show(rest[1])
            popen.wait()
            log.seek(0)
            self._log = log.read().decode(errors="replace")[-_LONGEST_LOG:]
        for view in list(self._views.values()):
            view.ended(closed=self._last is not None)

    # Asking

    def tell(self, command: str, *arguments: object, number: int | None = None) -> None:
        with self._lock, contextlib.suppress(OSError, ValueError):  # it has ended, which `ask` will find
            if self._popen and self._popen.stdin:
                send(self._popen.stdin, (number, command, arguments))

    def ask(self, command: str, *arguments: Any) -> Any:
        """The result of a method of `Commands`, or its exception."""
        if not self.is_running and self._last is not None:
            with contextlib.suppress(KeyError, TypeError):
                return self._last[command, *arguments]
            raise RuntimeError("This room is closed. Run its cell, with ma.Room(…), to open it again.")
        number, answers = next(self._numbers), queue.SimpleQueue[tuple[Any, Any]]()
        self._waiting[number] = answers.put
        self.tell(command, *arguments, number=number)
        while (self._reader and self._reader.is_alive()) or not answers.empty():
            with contextlib.suppress(queue.Empty):
                error, result = answers.get(timeout=WAKE_SECONDS)
                if error:
                    raise error
                return result
        raise RuntimeError(
            "The room's process has stopped. Run its cell, with ma.Room(…), again: the link stays the same, "
            f"and no move is lost.\n{self._log}".strip()
        )

    def cast(self, id: int, code: Code) -> None:
        self._code.pop(id, None)  # the latest is sent last
        self._code[id] = code
        self.ask("cast", id, code)

    def add_view(self, view: View) -> int:
        number = next(self._numbers)
        self._views[number] = view
        self.tell("open_view", number, view.about)
        return number

    def remove_view(self, number: int) -> None:
        if self._views.pop(number, None):
            self.tell("close_view", number)
