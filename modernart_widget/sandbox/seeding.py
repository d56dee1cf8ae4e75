"""Seeding every random generator that a bot may use, so that a game can be repeated."""

import contextlib
import random
from collections.abc import Callable, Iterator
from types import MethodType
from typing import Any

UNSEEDED = "_unseeded"  # the attribute that says whether a `random.Random` got its seed from us

_true_seed, _true_setstate = random.Random.seed, random.Random.setstate
_global = random.shuffle.__self__  # type: ignore[attr-defined]
_entropy = random.Random(0)


class Stream:
    """A global generator. A game's bots share it, but one that seeds it gets a stream of its own."""

    def __init__(self, get_state: Callable[[], Any], set_state: Callable[[Any], None]) -> None:
        self._get_state, self._set_state = get_state, set_state
        self.shared: Any = None  # the state of the shared stream, while a bot's own is in its place

    def branch(self) -> None:
        if self.shared is None:
            self.shared = self._get_state()

    def read(self) -> Any:
        """The state of a bot's own stream, or None for the shared one."""
        return None if self.shared is None else self._get_state()

    def write(self, state: Any) -> None:
        self.branch()
        self._set_state(state or self.shared)
        if state is None:
            self.shared = None


def _numpys() -> Any:
    import numpy.random  # late, as a kernel may never need it

    return numpy.random


PYTHONS = Stream(random.getstate, random.setstate)
NUMPYS = Stream(lambda: _numpys().get_state(), lambda state: _numpys().set_state(state))


def seed_globals(seed: int) -> None:
    """Seed `random` and `numpy.random`, and every generator that is made without a seed from now on."""
    _true_seed(_global, seed)
    _numpys().mtrand._rand.seed(seed % 2**32)
    _true_seed(_entropy, seed + 1)
    PYTHONS.shared = NUMPYS.shared = None
    for owner, name, hook in _hooks():
        setattr(owner, name, hook)


@contextlib.contextmanager
def globals_restored() -> Iterator[None]:
    """Leave the user's own random state as it was."""
    pythons, numpys = random.getstate(), _numpys().get_state()
    originals = [(owner, name, getattr(owner, name, None)) for owner, name, _ in _hooks()]
    try:
        yield
    finally:
        for owner, name, original in originals:
            setattr(owner, name, original)
        PYTHONS.shared = NUMPYS.shared = None
        random.setstate(pythons)
        _numpys().set_state(numpys)


def _hooks() -> tuple[tuple[object, str, object], ...]:
    """Where a generator turns when it is given no seed, and where the global ones are seeded."""
    numpys = _numpys()
    return (
        (random.Random, "seed", _seed_pythons),
        (random.Random, "setstate", _set_pythons),
        (random, "seed", MethodType(_seed_pythons, _global)),
        (numpys.bit_generator, "randbits", _entropy.getrandbits),
        (numpys, "seed", _seed_numpys),
        (numpys.mtrand, "seed", _seed_numpys),
    )


def _seed_pythons(self: random.Random, a: Any = None, version: int = 2) -> None:
    if self is _global:
        PYTHONS.branch()
    vars(self)[UNSEEDED] = a is None
    _true_seed(self, _entropy.getrandbits(128) if a is None else a, version)


def _set_pythons(self: random.Random, state: Any) -> None:
    vars(self).pop(UNSEEDED, None)  # a copy is made without a seed, and then given a state
    _true_setstate(self, state)


def _seed_numpys(seed: Any = None) -> None:
    NUMPYS.branch()
    _numpys().mtrand._rand.seed(seed)
