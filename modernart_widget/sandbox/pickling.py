"""Pickling a bot by value, so that another process can make a fresh one for each game."""

import contextlib
import functools
import io
import os
import pickle
import random
import sys
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

import cloudpickle

from modernart_widget.bots.base import Bot
from modernart_widget.bots.seating import FunctionBot, as_bot, ask, give_chance
from modernart_widget.engine.moves import Move
from modernart_widget.engine.view import View
from modernart_widget.sandbox import folders
from modernart_widget.sandbox.generators import without_state
from modernart_widget.sandbox.tracebacks import Sources, is_users, source_of
from modernart_widget.sandbox.workspaces import Home, Workspace, inside, top_folder

_CLASS_MAKERS = ("_make_skeleton_class", "_make_skeleton_enum")
_registry_lock = threading.Lock()


@dataclass(frozen=True)
class PickledBot:
    """A pickled bot, class or function, with the text of its code for tracebacks."""

    data: bytes
    sources: Sources
    handed_in: bool = False
    leans_on: tuple[str, ...] = ()  # of a submission: what in it is not the student's own work
    # Of a submission: the relative path (with "/") and content of each file in its folder while it plays.
    files: folders.Files = ()
    stored: str = ""  # in a child, in place of `files`: the folder that has them
    start: str = "."  # the working folder, among the files
    import_path: tuple[str, ...] = (".",)  # the same
    built_in: bool = False  # none of its code is a user's

    def load(self) -> Bot:
        """A new bot that shares nothing with any other: not its class, and not its globals."""
        return as_bot(_BotUnpickler(io.BytesIO(self.data)).load())

    def home(self) -> Home | None:
        """For a `Workspace`. Only a submission has one."""
        original = folders.store(self.files, folders.root() / self._digest) if self.files else self.stored
        return Home(original, self.start, self.import_path) if original or self.handed_in else None

    def stored_in(self, place: Path) -> "PickledBot":
        """The same bot with its files on disk, where they are written only once."""
        if not self.files:
            return self
        return replace(self, files=(), stored=folders.store(self.files, place / self._digest))

    @functools.cached_property
    def _digest(self) -> str:
        return folders.digest(self.files)


class SubmittedBot(Bot):
    """A student's bot. Its code stays pickled in this process, unless it is asked for a move here."""

    def __init__(self, name: str, pickled: PickledBot) -> None:
        super().__init__(name)
        self._pickled = pickled
        self._bot: Bot | None = None
        self._workspace: Workspace | None = None

    def act(self, view: View) -> Move:
        self._workspace = self._workspace or Workspace(self._pickled.home())
        with inside(self._workspace):
            if self._bot is None:
                self._bot = self._pickled.load()
                give_chance(self._bot, self.rng)
            return ask(self._bot, view)

    def __getstate__(self) -> dict[str, Any]:
        """A copy starts afresh, in a folder of its own."""
        return vars(self) | {"_bot": None, "_workspace": None}

    def __repr__(self) -> str:
        return f"<The bot of {self.name}>"


class BotPickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Notes the code that it pickles, and leaves behind the state of generators that have no seed."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.code: list[CodeType] = []
        self.library: set[str] = set()  # our own functions and classes that the bot holds, with their bases
        # `from random import choice` is a method of the global generator, which each game seeds.
        self._generators = {id(_global_generator("random")): "random"}
        if "numpy.random" in sys.modules:
            self._generators[id(_global_generator("numpy.random"))] = "numpy.random"

    def reducer_override(self, value: Any) -> Any:
        if id(value) in self._generators:
            return _global_generator, (self._generators[id(value)],)
        if fresh := without_state(value, self.code):
            return fresh
        if isinstance(value, io.TextIOBase) and (
            value is sys.stdout or getattr(value, "name", "") == os.devnull
        ):
            return getattr, (sys, "stdout")
        if isinstance(value, CodeType):
            self.code.append(value)
            return _code_from, (value.co_filename, *self.dispatch_table[CodeType](value))
        if _is_users_function(value):
            _settle_annotations(value)
        # Two decorators that students like, and that cloudpickle cannot carry from a cell.
        if type(value) is functools._lru_cache_wrapper and _is_users_function(value.__wrapped__):
            return _cached, (value.__wrapped__, value.cache_parameters())
        if type(value) is functools.cached_property:
            return functools.cached_property, (value.func,), {"attrname": value.attrname}
        if type(value) is random.SystemRandom:
            return random.SystemRandom, ()
        if type(value).__name__ == "NpzFile":  # what np.load gives keeps its file open
            return dict, (dict(value),)
        if isinstance(value, type | FunctionType) and str(value.__module__).startswith("modernart_widget."):
            self.library.update(kind.__name__ for kind in getattr(value, "__mro__", [value]))
        reduced = super().reducer_override(value)
        if type(reduced) is tuple and getattr(reduced[0], "__name__", "") in _CLASS_MAKERS:
            # Given its tracking id, cloudpickle would hand back the class of the last game, state and all.
            make, (*arguments, _, extra), *state = reduced
            return make, (*arguments, None, extra), *state
        return reduced


def _is_users_function(function: object) -> bool:
    return isinstance(function, FunctionType) and is_users(function.__code__.co_filename)


def _settle_annotations(function: FunctionType) -> None:
    """Python 3.14 evaluates them only when cloudpickle asks, and they may name what is not there."""
    try:
        _ = function.__annotations__
    except Exception:
        function.__annotations__ = {}


def _cached(function: FunctionType, options: dict[str, Any]) -> object:
    return functools.lru_cache(**options)(function)


def _code_from(filename: str, make: type[CodeType], arguments: tuple[Any, ...]) -> CodeType:
    """cloudpickle drops the file's name, which a traceback needs."""
    return make(*arguments).replace(co_filename=filename)


def _global_generator(module: str) -> object:
    __import__(module)
    return sys.modules[module].shuffle.__self__


class _BotUnpickler(pickle.Unpickler):
    def persistent_load(self, pid: tuple[type, str]) -> object:
        """A string or a path that led into the submission's folder, and now leads into this copy of it."""
        kind, rest = pid
        return kind(top_folder() + rest)


def pickle_bot(bot: object) -> PickledBot:
    """Raises whatever pickling raises."""
    if isinstance(bot, SubmittedBot):
        return bot._pickled
    data, pickler = dump(bot)
    filenames = {code.co_filename for code in pickler.code}
    kind = bot if isinstance(bot, type) else type(bot)
    built_in = (
        kind.__module__.startswith("modernart_widget.bots.") and kind is not FunctionBot and not filenames
    )
    return PickledBot(
        data, {name: source_of(name) for name in filenames if is_users(name)}, built_in=built_in
    )


def dump(bot: object, make: Callable[[io.BytesIO], BotPickler] = BotPickler) -> tuple[bytes, BotPickler]:
    """The pickle, and the pickler that knows what went into it."""
    try:
        with _users_modules_by_value():
            return _dump(bot, make)
    except Exception:  # a module of the user's holds something like a lock: the worker must import it
        return _dump(bot, make)


def _dump(bot: object, make: Callable[[io.BytesIO], BotPickler]) -> tuple[bytes, BotPickler]:
    file = io.BytesIO()
    pickler = make(file)
    pickler.dump(bot)
    return file.getvalue(), pickler


@contextlib.contextmanager
def _users_modules_by_value() -> Iterator[None]:
    """Treat the user's own modules like cells: a cluster lacks them, and an import would keep their state."""
    with _registry_lock:
        already = cloudpickle.list_registry_pickle_by_value()
        modules = [sys.modules[name] for name in users_modules() if name not in already]
        for module in modules:
            cloudpickle.register_pickle_by_value(module)
        try:
            yield
        finally:
            for module in modules:
                cloudpickle.unregister_pickle_by_value(module)


def users_modules() -> list[str]:
    """The names of the imported modules that are the user's own files."""
    spaces = [(name, getattr(module, "__dict__", {})) for name, module in list(sys.modules.items())]
    return [
        name
        for name, space in spaces
        if space.get("__name__") == name != "__main__"
        and str(space.get("__file__")).endswith(".py")
        and is_users(str(space["__file__"]))
    ]
