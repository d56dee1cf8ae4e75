"""Calls a user's function from a list of amounts to a list of amounts, for many auctions at once."""

import itertools
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from modernart_widget._spelling import brief
from modernart_widget.lab._numbers import MOST_MONEY, Array
from modernart_widget.lab.calling import closures

_PROBES, _CALLS_WATCHED_FOR_DICE = 12, 3
_MOST_SHOWN = 12
_LISTS = (list, tuple, np.ndarray)
_SUMMARIES = (np.mean, np.average, np.median, np.sum, np.prod, np.std, np.max, np.min)


class _Rows(list[Array]):
    """A list of rows, which `np.mean` and its like sum up column by column. So are its slices."""

    def __getitem__(self, at: Any) -> Any:
        found = super().__getitem__(at)
        return _Rows(found) if isinstance(at, slice) else found

    def __array_function__(self, function: Any, _: Any, args: Any, kwargs: dict[str, Any]) -> Any:
        if function in _SUMMARIES:
            kwargs = {"axis": 0} | kwargs
        return np.empty(0).__array_function__(function, [np.ndarray], args, kwargs)


class Columnwise:
    """The function gets a list of whole rows when that gives the same as one column at a time.

    One that does arithmetic on the list, as in `bids / 2`, gets a NumPy array instead. A message reads
    "{name} returned None for {given} [3, 2]. {advice}". Unless `full`, a short answer is filled with 0.
    """

    def __init__(
        self, function: Callable[..., Any], name: str, given: str, advice: str, *, full: bool
    ) -> None:
        self._function, self._name, self._given, self._advice, self._full = (
            function,
            name,
            given,
            advice,
            full,
        )
        self._forms: list[Callable[[Any], Any]] = [list, np.array]
        self._probed = 0
        self.takes_arrays = True

    def __call__(self, columns: Array) -> Array:
        with np.errstate(all="ignore"):
            answers = self._in_some_form(columns)
        if not (np.abs(answers).max() <= MOST_MONEY):
            # An infinite offer is a pass in procurement, and what follows from one is the caller's affair.
            wrong = ~(np.abs(answers) <= MOST_MONEY).all(axis=0) & np.isfinite(columns).all(axis=0)
            if wrong.any():
                at = wrong.argmax()
                raise self._nonsense(_listed(answers[:, at]), columns[:, at])
        return answers

    def _in_some_form(self, columns: Array) -> Array:
        errors = []
        for form in self._forms:
            try:
                answers = self._ask(columns, form)
            except ValueError as error:
                errors.append(error)
            else:
                self._forms = [form]
                return answers
        raise errors[0]

    def _ask(self, columns: Array, form: Callable[[Any], Any]) -> Array:
        together = self._together(columns, form) if self.takes_arrays else None
        if together is not None and self._agrees(together, columns, form):
            return together
        answers = self._singly(columns, form)
        self.takes_arrays = False
        return answers

    def _together(self, columns: Array, form: Callable[[Any], Any]) -> Array | None:
        with suppress(Exception):
            answer = self._function(_Rows(columns.copy()) if form is list else columns.copy())
            if isinstance(answer, _LISTS) and self._fits(len(answer), len(columns)):
                rows = np.array([np.broadcast_to(row, columns.shape[1]) for row in answer])
                return rows.astype(float, copy=False) if rows.dtype.kind in "fiu" and rows.size else None
        return None

    def _agrees(self, answers: Array, columns: Array, form: Callable[[Any], Any]) -> bool:
        """`np.mean([a, b])` or `random()` run on whole rows too, but then mix up the auctions."""
        size = columns.shape[1]
        places = [*range(0, size, max(size // _PROBES, 1)), columns[0].argmin(), columns[0].argmax()]
        self._probed += 1
        watched = self._probed <= _CALLS_WATCHED_FOR_DICE
        before = watched and closures.dice(self._function)
        try:
            singly = self._singly(columns[:, places], form)
        except ValueError as error:
            if error.__cause__ is None:
                raise
            return True  # it raised, so it is written for arrays alone
        if watched and closures.dice(self._function) != before:
            return False
        return len(singly) == len(answers) and np.allclose(
            singly, answers[:, places], 1e-9, 0, equal_nan=True
        )

    def _singly(self, columns: Array, form: Callable[[Any], Any]) -> Array:
        answers: list[Any] = []
        try:
            answers.extend(map(self._function, columns.T.tolist() if form is list else columns.T.copy()))
        except Exception as error:
            where = self._where(columns[:, len(answers)])
            raise ValueError(f"{self._name} raised {type(error).__name__} {where}: {error}") from error
        if (table := self._table(answers, len(columns))) is not None:
            return table
        at = next(at for at, answer in enumerate(answers) if self._table([answer], len(columns)) is None)
        raise self._nonsense(brief(answers[at]) + ", not a list," * np.isscalar(answers[at]), columns[:, at])

    def _table(self, answers: list[Any], most: int) -> Array | None:
        """The answers as columns, unless one is not a list of numbers of a right length."""
        with suppress(TypeError, ValueError, OverflowError):
            lengths = set(map(len, answers))
            kinds = set(map(type, answers))
            if all(issubclass(kind, _LISTS) for kind in kinds) and all(self._fits(n, most) for n in lengths):
                table = np.array(list(itertools.zip_longest(*answers, fillvalue=0)) or [[0] * len(answers)])
                if table.ndim == 2 and table.dtype.kind in "fiu":
                    return table.astype(float, copy=False)
        return None

    def _fits(self, length: int, most: int) -> bool:
        return length == most if self._full else length <= most

    def _nonsense(self, answer: str, column: Array) -> ValueError:
        return ValueError(f"{self._name} returned {answer} {self._where(column)}. {self._advice}")

    def _where(self, column: Array) -> str:
        return f"for {self._given} {_listed(column)}"


def _listed(amounts: Array) -> str:
    shown = [f"{amount:g}" for amount in amounts[:_MOST_SHOWN]] + ["…"] * (len(amounts) > _MOST_SHOWN)
    return f"[{', '.join(shown)}]"
