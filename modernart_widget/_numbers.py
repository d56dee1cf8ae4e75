"""The one check of the numbers that users pass as arguments."""

import math
from numbers import Real
from typing import Any

from modernart_widget._spelling import brief


class WrongType(TypeError, ValueError):
    """Released calls raise one or the other for a number of the wrong type, so this is both."""


def number(
    name: str,
    value: Any,
    least: float = 0,
    most: float = math.inf,
    *,
    above: bool = False,
    kind: str = "a number",
) -> float:
    """`value` as a float from `least`, or `above` it, up to `most`. `kind` is what the message calls it."""
    _check(name, value, least, most, kind, above=above, whole=False)
    return float(value) if value < 1e308 else math.inf  # an int may be too large for a float


def count(name: str, value: Any, least: int = 0, most: float = math.inf) -> int:
    """`value` as an int within limits. 1e6 is one, as that is how people write a million."""
    value = value.item() if getattr(value, "shape", None) == () else value  # np.array(3) is one too
    _check(name, value, least, most, "a whole number", above=False, whole=True)
    return int(value)


def _check(name: str, value: Any, least: float, most: float, kind: str, *, above: bool, whole: bool) -> None:
    given: Any = value
    fits = isinstance(value, Real) and not isinstance(value, bool) and not (whole and given % 1)
    if not (fits and least <= given <= most and not (above and given == least)):
        start = f"{'above' if above else 'from'} {least:,}"
        end = "" if most == math.inf else f"{' and up' if above else ''} to {most:,}"
        raise (ValueError if fits else WrongType)(f"{name} must be {kind} {start}{end}, not {brief(value)}.")
