"""While a submission loads, calls that wait for a person or play many games end their statement at once."""

import contextlib
import re
from collections.abc import Iterator
from importlib import import_module
from typing import Any

_PACKAGE = "modernart_widget"
_NEED_A_PERSON = {
    _PACKAGE: ("ModernArt", "Replay", "Experiment", "load_bots", "check_submission"),
    f"{_PACKAGE}.lab": ("pool",),
    "builtins": ("input",),
}
_SLOW = {
    _PACKAGE: ("tournament", "compare", "check_bot", "play_game"),
    f"{_PACKAGE}.arena": ("tournament", "compare", "check_bot", "play_game"),
    f"{_PACKAGE}.lab": ("simulate", "best_response", "equilibrium", "optimal_reserve"),
}


class Skipped(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it by."""

    def __init__(self, what: str, *, only_slow: bool = False) -> None:
        super().__init__(f"{what} is not run when a submission is loaded.")
        self.only_slow = only_slow


class Gate:
    """Open while a statement runs whose result the bot needs."""

    is_open = False


class _Substitute:
    def __init__(self, module: str, name: str, gate: Gate, real: Any) -> None:
        self.module, self.__name__, self.gate, self.real = module, name, gate, real

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if self.real and self.gate.is_open:
            return self.real(*args, **kwargs)
        raise Skipped(f"{self.__name__}()", only_slow=bool(self.real))

    def __reduce__(self) -> tuple[Any, ...]:
        # A bot that has imported play_game by name must get the real one when it plays.
        return _real, (self.module, self.__name__)


def _real(module: str, name: str) -> object:
    return getattr(import_module(module), name)


@contextlib.contextmanager
def substitutes(code: str, gate: Gate) -> Iterator[None]:
    """Put the substitutes in place. The lab takes a while to import, so only for `code` that names it."""
    wanted = [
        _Substitute(module, name, gate, _real(module, name) if calls is _SLOW else None)
        for calls in (_NEED_A_PERSON, _SLOW)
        for module, names in calls.items()
        if not module.endswith(".lab") or re.search(r"\blab\b", code)
        for name in names
    ]
    with contextlib.ExitStack() as undo:
        for substitute in wanted:
            # Through the module's dict, since reading a lazy name would import the widgets.
            space, name = vars(import_module(substitute.module)), substitute.__name__
            if name in space:
                undo.callback(space.update, {name: space[name]})
            else:
                undo.callback(space.pop, name, None)
            space[name] = substitute
        yield
