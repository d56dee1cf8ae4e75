"""The kinds of exercise. Each `mark` returns a remark on a right answer, or raises with a hint."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from modernart_widget._spelling import brief

# Enough for an answer rounded to three figures.
TOLERANCE = 0.005


class Wrong(Exception):
    """Its message is the hint."""


class Unanswered(Exception):
    """The starter's three dots are still there."""


@dataclass(frozen=True)
class Number:
    """`slips` maps the results of common mistakes to a hint for each."""

    right: float
    remark: str
    hint: str
    slips: Mapping[float, str] = field(default_factory=dict)
    tolerance: float = TOLERANCE

    def mark(self, answer: Any) -> str:
        given = number(answer, "Your answer is")
        if close(given, self.right, self.tolerance):
            return self.remark
        raise Wrong(next((hint for slip, hint in self.slips.items() if close(given, slip)), self.hint))


@dataclass(frozen=True)
class Function:
    """A function that must agree with `right` on the `cases`. `slips` are commonly mistaken versions."""

    right: Callable[..., float]
    cases: Sequence[tuple[Any, ...]]
    remark: str
    hint: str
    slips: Sequence[tuple[Callable[..., float], str]] = ()
    tolerance: float = TOLERANCE
    describe: Callable[..., str] = lambda *case: f"For ({', '.join(map(brief, case))})"

    def mark(self, answer: Any) -> str:
        given = [
            number(call(answer, case, self.describe(*case)), f"{self.describe(*case)} your function returns")
            for case in self.cases
        ]
        for case, own in zip(self.cases, given, strict=True):
            if not close(own, self.right(*case), self.tolerance):
                raise Wrong(f"{self.describe(*case)} your function returns {own:,.6g}. {self._hint(given)}")
        return self.remark

    def _hint(self, given: list[float]) -> str:
        for slip, hint in self.slips:
            if all(close(own, slip(*case)) for case, own in zip(self.cases, given, strict=True)):
                return hint
        return self.hint


@dataclass(frozen=True)
class Custom:
    """An exercise with a marking function of its own."""

    mark: Callable[[Any], str]


Exercise = Number | Function | Custom


def call(function: Any, arguments: tuple[Any, ...], where: str) -> Any:
    if not callable(function):
        raise Wrong(f"Give the function itself, with no brackets after its name, not {brief(function)}.")
    try:
        return function(*arguments)
    except Exception as error:
        raise Wrong(f"{where} your function raises {type(error).__name__}: {error}") from None


def number(given: Any, what: str) -> float:
    if given is ...:
        raise Unanswered
    if getattr(given, "size", None) == 1 and hasattr(given, "item"):  # from NumPy or pandas
        given = given.item()
    if isinstance(given, bool) or not isinstance(given, Real):
        hint = " Is a return missing?" if given is None else ""
        raise Wrong(f"{what} {brief(given)}, but it should be a number.{hint}")
    try:
        return float(given)
    except OverflowError:
        return math.inf


def close(given: float, right: float, tolerance: float = TOLERANCE) -> bool:
    return math.isclose(given, right, rel_tol=tolerance, abs_tol=1e-6)
