"""Errors that say "did you mean"."""

import functools
import inspect
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

_MOST_LISTED = 12


def brief(value: object, most: int = 60) -> str:
    """A repr that is short enough for a message."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # an integer of thousands of digits, or endless nesting
        text = f"<{type(value).__name__}>"
    return text if len(text) <= most else text[: most - 1] + "…"


def nearest(word: object, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `word` is probably a misspelling of."""
    if not isinstance(word, str):
        return None
    return next(iter(get_close_matches(word[:100].lower(), list(choices), n=1, cutoff=cutoff)), None)


def unknown(kind: str, word: object, choices: Iterable[str]) -> str:
    """The message for a `word` that is not among the `choices`."""
    known = [str(choice) for choice in choices]
    message = f"Unknown {kind} {brief(word)}."
    if guess := nearest(word, known):
        return f"{message} Did you mean {guess!r}?"
    if 0 < len(known) <= _MOST_LISTED:
        return f"{message} Choose from {', '.join(map(repr, known))}."
    return message


def suggesting(package: str, load: Callable[[str], R], names: list[str]) -> Callable[[str], R]:
    """A package's `__getattr__`, which loads its public `names` and suggests one for any other."""
    by_lower_case = {name.lower(): name for name in names}

    def get(name: str) -> R:
        if name in names:
            return load(name)
        guess = nearest(name, by_lower_case)
        hint = f". Did you mean {by_lower_case[guess]!r}?" if guess else ""
        raise AttributeError(f"module {package!r} has no attribute {name!r}{hint}")

    return get


def checks_keywords(function: Callable[P, R]) -> Callable[P, R]:
    """Decorate a function or an `__init__`, so that a misspelt keyword gets a suggestion."""
    known = [name for name in inspect.signature(function).parameters if name not in ("self", "cls")]
    title = function.__qualname__.removesuffix(".__init__")

    @functools.wraps(function)
    def checked(*args: P.args, **kwargs: P.kwargs) -> R:
        for keyword in kwargs:
            if keyword not in known:
                raise TypeError(f"{title}(): {unknown('keyword', keyword, known)}")
        return function(*args, **kwargs)

    return checked
