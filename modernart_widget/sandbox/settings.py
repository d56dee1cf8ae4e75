"""What a bot can change for a whole process, and how to take such a change out and put it back."""

import builtins
import decimal
import functools
import gc
import math
import os
import random
import sys
import time
import warnings
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any

from modernart_widget import bots
from modernart_widget.sandbox import seeding
from modernart_widget.sandbox.pickling import PickledBot

_OURS = ("modernart_widget.engine", "modernart_widget.bots")
_EXPERT = ("Expert", "advise")
# Python adds these to a module or a class by itself.
_BOOKKEEPING = {"__warningregistry__", "__slotnames__", "__annotations__", "__annotations_cache__"}
_BOOKKEEPING |= {"__annotate_func__"}
_DECIMAL_FIELDS = ("prec", "rounding", "Emin", "Emax", "capitals", "clamp")
_MISSING = object()


class Setting:
    """One value of the process, such as the recursion limit. It starts from the value that it has now."""

    def __init__(self, name: str, read: Callable[[], Any], write: Callable[[Any], object]) -> None:
        self.name, self._read, self._write = name, read, write
        self.original = read()

    def take(self) -> Any:
        """Restore the original. Returns the change, or None if there was none."""
        now = self._read()
        if _same(now, self.original):
            return None
        self._write(self.original)
        return (now,)

    def put(self, change: Any) -> None:
        self._write(*change)

    def code_in(self, change: Any) -> list[str]:
        """The names in a module that the change assigns to."""
        return []


class _Table(Setting):
    """A module's constant that can be changed in place, such as the Dealer's shares."""

    def __init__(self, name: str, table: Any) -> None:
        super().__init__(name, table.copy, self._fill)
        self.live = table

    def _fill(self, content: Any) -> None:
        self.live.clear()
        (self.live.extend if isinstance(self.live, list) else self.live.update)(content)

    def code_in(self, change: Any) -> list[str]:
        return [self.name]


class _Namespace(Setting):
    """The attributes of a module or a class."""

    def __init__(self, name: str, owner: Any) -> None:
        self.name, self._owner = name, owner
        self.live = vars(owner)
        self.original = self.live.copy()

    def take(self) -> Any:
        if _same(self.live, self.original):
            return None
        now = {key: self.live.get(key, _MISSING) for key in (*self.live, *self.original)}
        change = {key: value for key, value in now.items() if value is not self.original.get(key, _MISSING)}
        for key, value in list(change.items()):
            if key in _BOOKKEEPING or (key not in self.original and self._was_loaded(key, value)):
                self.original[key] = change.pop(key)
        self.put({key: self.original.get(key, _MISSING) for key in change})
        return change or None

    def _was_loaded(self, key: str, value: object) -> bool:
        """Whether a package has come by this attribute through an import."""
        if isinstance(value, ModuleType) and value.__name__ == f"{self.name}.{key}":
            return True
        if "__getattr__" not in self.original or key not in self.original.get("__all__", ()):
            return False
        return self.original["__getattr__"](key) is value

    def put(self, change: Any) -> None:
        for key, value in change.items():
            if value is not _MISSING:
                setattr(self._owner, key, value)
            elif key in self.live:
                delattr(self._owner, key)

    def code_in(self, change: Any) -> list[str]:
        return [f"{self.name}.{key}" for key in change]


class Settings:
    """All of them, as they are now. `pickles` are the bots that will play."""

    def __init__(self, pickles: Iterable[PickledBot]) -> None:
        # What is imported later could be changed unseen. Expert is slow to import, so only if a bot names it.
        expert = any(
            word in pickled.data for pickled in pickles for word in (b"Expert", b"expert", b"advise")
        )
        for name in dir(bots):
            if expert or name not in _EXPERT:
                getattr(bots, name)
        namespaces, tables = _code(len(sys.modules))
        self._code: list[_Namespace | _Table] = [_Namespace(*named) for named in namespaces]
        self._code += [_Table(*named) for named in tables]
        self._values = _values()
        self.all: list[Setting] = [*self._values, *self._code]
        self._live = [part.live for part in self._code]
        self._originals = [part.original for part in self._code]

    def restore_values(self) -> set[str]:
        """Undo every change but those to modules and classes. Returns the names of what had changed."""
        return {setting.name for setting in self._values if setting.take()}

    def restore_code(self) -> set[str]:
        """The same for modules and classes, which takes far longer."""
        suspects = [] if _same(self._live, self._originals) else self._code
        return {setting.name for setting in suspects if setting.take()}

    def restore_ours(self) -> list[str]:
        """The same for this package alone. Returns the names that had been assigned to."""
        ours = (setting for setting in self._code if setting.name.startswith("modernart_widget"))
        return [name for setting in ours if (change := setting.take()) for name in setting.code_in(change)]


def _same(now: object, original: object) -> bool:
    try:
        return bool(now == original)
    except Exception:  # an array, say, in place of a number
        return False


@functools.lru_cache(maxsize=1)
def _code(imported: int) -> tuple[list[tuple[str, Any]], list[tuple[str, Any]]]:
    """The namespaces and tables of the engine, of the built-in bots, and of the modules that bots use most.

    They are sought again whenever the number of `imported` modules has changed.
    """
    import numpy.random

    ours = {name: module for name, module in sys.modules.copy().items() if name.startswith(_OURS)}
    others = (sys.modules["modernart_widget"], builtins, math, random, time, numpy, numpy.random)
    namespaces: list[tuple[str, Any]] = [*((module.__name__, module) for module in others), *ours.items()]
    tables: dict[int, tuple[str, Any]] = {}
    for name, module in ours.items():
        for key, value in vars(module).items():
            if isinstance(value, type) and value.__module__ == name and not issubclass(value, BaseException):
                namespaces.append((f"{name}.{key}", value))
            elif key.isupper() and type(value) in (dict, list, set):
                tables.setdefault(id(value), (f"{name}.{key}", value))
    return namespaces, list(tables.values())


def _values() -> list[Setting]:
    import numpy

    return [
        Setting(
            "recursion limit", sys.getrecursionlimit, sys.setrecursionlimit
        ),  # first: the rest needs room
        Setting("warnings", lambda: list(warnings.filters), _set_filters),
        Setting("NumPy's errors", numpy.geterr, lambda modes: numpy.seterr(**modes)),
        Setting("random", seeding.PYTHONS.read, seeding.PYTHONS.write),
        Setting("NumPy's random", seeding.NUMPYS.read, seeding.NUMPYS.write),
        # The public mapping decodes every variable, which takes a hundred times as long.
        Setting("environment", vars(os.environ)["_data"].copy, _set_environment),
        Setting("decimal", _decimal_context, lambda context: decimal.setcontext(decimal.Context(**context))),
        Setting("garbage collector", gc.isenabled, lambda on: gc.enable() if on else gc.disable()),
        Setting("streams", lambda: (sys.stdin, sys.stdout, sys.stderr), _set_streams),
    ]


def _set_filters(filters: list[Any]) -> None:
    warnings.resetwarnings()  # which also makes Python forget what it has shown once
    warnings.filters.extend(filters)  # type: ignore[attr-defined]


def _set_environment(wanted: dict[Any, Any]) -> None:
    for key, _ in vars(os.environ)["_data"].items() ^ wanted.items():
        if key in wanted:
            os.environ[os.fsdecode(key)] = os.fsdecode(wanted[key])
        else:
            del os.environ[os.fsdecode(key)]


def _decimal_context() -> dict[str, Any]:
    context = decimal.getcontext()
    traps = [signal for signal, on in context.traps.items() if on]
    return {name: getattr(context, name) for name in _DECIMAL_FIELDS} | {"traps": traps}


def _set_streams(streams: tuple[Any, Any, Any]) -> None:
    sys.stdin, sys.stdout, sys.stderr = streams
