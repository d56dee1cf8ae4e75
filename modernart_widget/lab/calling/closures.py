"""What a strategy reads from outside itself, where that would change a result without a word."""

import contextlib
import functools
import inspect
import itertools
import random
from collections.abc import Sequence
from numbers import Real
from types import FunctionType
from typing import Any

import numpy as np

from modernart_widget._signatures import signature

_HELPER_DEPTH = 3


def _variables(strategy: object) -> dict[str, Any]:
    """Its defaults, and the outer variables or attributes that it may use."""
    if isinstance(strategy, functools.partial):
        given = {str(place): argument for place, argument in enumerate((strategy.func, *strategy.args))}
        return given | strategy.keywords
    if inspect.ismethod(strategy):
        return _variables(strategy.__func__) | getattr(strategy.__self__, "__dict__", {})
    if not isinstance(strategy, FunctionType):
        return dict(getattr(strategy, "__dict__", {})) if not inspect.isclass(strategy) else {}
    parameters = signature(strategy).parameters.values()
    return _outer(strategy) | {each.name: each.default for each in parameters}


def _outer(function: FunctionType) -> dict[str, Any]:
    with contextlib.suppress(ValueError):  # a variable that has no value yet
        found = inspect.getclosurevars(function)
        return {**found.globals, **found.nonlocals}
    return {}


def _numbers(variables: dict[str, Any]) -> dict[str, Any]:
    return {name: variables[name] for name in sorted(variables) if isinstance(variables[name], Real)}


def settings(strategy: object) -> dict[str, Any]:
    """The numbers that tell one strategy from another with the same code."""
    return _numbers(_variables(strategy))


def dice(strategy: object, depth: int = _HELPER_DEPTH) -> list[object]:
    """The states of the random generators that it can reach. They change if it draws a number."""
    states: list[object] = []
    if depth == _HELPER_DEPTH:
        states += [random.getstate(), _legacy_state(np.random)]
    for item in _variables(strategy).values():
        owner = getattr(item, "__self__", item) if callable(item) else item
        if isinstance(owner, np.random.Generator):
            states.append(repr(owner.bit_generator.state))
        elif isinstance(owner, np.random.RandomState):
            states.append(_legacy_state(owner))
        elif isinstance(owner, random.Random) and not isinstance(owner, random.SystemRandom):
            states.append(owner.getstate())
        elif depth and callable(item):
            states += dice(item, depth - 1)
    return states


def _legacy_state(generator: Any) -> object:
    return [part.tobytes() if isinstance(part, np.ndarray) else part for part in generator.get_state()]


def loop_mistake(strategies: Sequence[object]) -> str | None:
    """A warning for `[lambda v: s * v for s in shares]`, in which every seat gets the last share."""
    functions = [each for each in strategies if isinstance(each, FunctionType)]
    for first, second in itertools.pairwise(functions):
        if first is second or first.__code__ is not second.__code__:
            continue
        cells = zip(first.__closure__ or (), second.__closure__ or (), strict=True)
        same_defaults = repr([first.__defaults__, first.__kwdefaults__]) == repr(
            [second.__defaults__, second.__kwdefaults__]
        )
        if not (same_defaults and all(one is other for one, other in cells)):
            continue
        if shared := _numbers(_outer(first)):
            now = ", ".join(f"{name} = {number}" for name, number in shared.items())
            name = next((name for name in shared if name in first.__code__.co_freevars), next(iter(shared)))
            return (
                f"These strategies were made in a loop, and all bid alike, with {now}. To give each its "
                f"own, write lambda value, {name}={name}: …. If they should be alike, make the function once."
            )
    return None
