"""Numba makes the move-by-move parts fast. Without it they run as plain Python, as in the tests."""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import TypeVar

import numpy as np

F = TypeVar("F", bound=Callable[..., object])


def compiled(function: F) -> F:
    if find_spec("numba") is None:
        return function
    fast: F = import_module("numba").njit(function, nogil=True)
    return fast


@compiled
def seed_compiled(seed: int) -> None:
    """Compiled code has a random stream of its own."""
    np.random.seed(seed)
