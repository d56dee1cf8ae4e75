"""Seeding every random generator that a bot may use, so that a game can be repeated."""

import contextlib
import random
from collections.abc import Iterator
from typing import Any

_true_seed = random.Random.seed
_entropy = random.Random(0)


def seed_globals(seed: int) -> None:
    """Seed `random` and `numpy.random`, and every generator that is made without a seed from now on."""
    import numpy.random  # always, since a bot may import it only in the middle of a game

    random.seed(seed)
    numpy.random.seed(seed % 2**32)
    _entropy.seed(seed + 1)
    _set_sources(_repeatable_seed, _entropy.getrandbits)


@contextlib.contextmanager
def globals_restored() -> Iterator[None]:
    """Leave the user's own random state as it was."""
    import numpy.random

    pythons, numpys = random.getstate(), numpy.random.get_state()
    sources = random.Random.seed, vars(numpy.random.bit_generator).get("randbits")
    try:
        yield
    finally:
        _set_sources(*sources)
        random.setstate(pythons)
        numpy.random.set_state(numpys)


def _repeatable_seed(self: random.Random, a: Any = None, version: int = 2) -> None:
    _true_seed(self, _entropy.getrandbits(128) if a is None else a, version)


def _set_sources(seed: Any, randbits: Any) -> None:
    """Where `random.Random()` and `numpy.random.default_rng()` turn when they are given no seed."""
    import numpy.random

    random.Random.seed = seed  # type: ignore[method-assign]
    vars(numpy.random.bit_generator)["randbits"] = randbits
