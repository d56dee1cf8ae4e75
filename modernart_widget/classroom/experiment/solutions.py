"""The approximate equilibrium of an instructor's rule. It is solved once, and kept beside the results.

Robots always bid from the kept table, so that it makes no difference who solved it.
"""

import contextlib
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np

from modernart_widget import __version__
from modernart_widget.classroom.accounts import write_shared
from modernart_widget.classroom.experiment import markets
from modernart_widget.classroom.experiment.scale import Scale
from modernart_widget.classroom.results.record import letters
from modernart_widget.lab._numbers import MOST_MONEY
from modernart_widget.lab.equilibria.models import NoEquilibrium
from modernart_widget.lab.formats.base import Format
from modernart_widget.lab.solving import _progress, solved
from modernart_widget.lab.strategies import Formula

_SEED = 1
_POINTS = 401
_TAILS = np.geomspace(1e-7, 1e-3, 17)
_EXTRA_DECIMALS = 3
_KEY_LETTERS = 12

_Point = tuple[float, Annotated[float, msgspec.Meta(ge=0, le=MOST_MONEY)]]


class _Kept(msgspec.Struct):
    """Each seat's values with their bids; no seats if the search did not settle."""

    seats: list[Annotated[list[_Point], msgspec.Meta(min_length=2)]]


_in_memory: dict[str, _Kept] = {}


def strategies(auction: Format, digest: str, scale: Scale, folder: Path | None) -> list[Formula]:
    """One for each seat. Raises `NoEquilibrium`, with only the reason."""
    if reason := auction.why_unsolvable():
        raise NoEquilibrium(f"lab.solve does not apply, as {reason}")
    terms = __version__, digest, auction.reserve, markets.fingerprint(auction.market)
    key = letters(repr(terms), _KEY_LETTERS)
    path = folder / f".equilibrium-{key}.json" if folder else None
    if (kept := _read(path, auction.buyers)) is None:
        if key not in _in_memory:
            _in_memory[key] = _solve(auction, scale)
        if (kept := _read(path, auction.buyers)) is None:  # a classmate may have been quicker
            kept = _in_memory[key]
            _write(path, kept)
    if not kept.seats:
        raise NoEquilibrium("lab.solve did not settle on one")
    return list(map(_strategy, kept.seats))


def _solve(auction: Format, scale: Scale) -> _Kept:
    with _progress(shown=True) as tick:
        solution = solved(auction, _SEED, tick)
    if not solution.settled:
        return _Kept([])
    shares = np.concatenate([_TAILS, np.linspace(_TAILS[-1], 1 - _TAILS[-1], _POINTS), 1 - _TAILS])
    evenly = np.linspace(scale.low, scale.far, _POINTS)
    seats = []
    for seat, strategy in enumerate(solution.strategies):
        values = np.union1d(auction.market._quantiles(seat, shares), [*evenly, auction.reserve])
        table = np.column_stack([values, strategy(values)]).round(scale.decimals + _EXTRA_DECIMALS)
        seats.append(table.tolist())
    return _Kept(seats)


def _strategy(points: list[_Point]) -> Formula:
    values, bids = np.array(points).T
    return Formula(lambda value: np.asarray(np.interp(value, values, bids)), "the approximate equilibrium")


def _read(path: Path | None, bidders: int) -> _Kept | None:
    with contextlib.suppress(OSError, ValueError, msgspec.DecodeError):
        if path and len((kept := msgspec.json.decode(path.read_bytes(), type=_Kept)).seats) in (0, bidders):
            return kept
    return None


def _write(path: Path | None, kept: _Kept) -> None:
    """If the folder is at fault, the student is told when the first round is saved."""
    with contextlib.suppress(OSError):
        if path:
            write_shared(path, msgspec.json.encode(kept))
