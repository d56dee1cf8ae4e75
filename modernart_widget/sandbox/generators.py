"""Telling a random generator that was made without a seed from one that was given a seed.

The first kind is pickled without its state. Each game then makes it anew, and `seeding.py` seeds it.
"""

import functools
import linecache
import random
import sys
from collections.abc import Sequence
from types import CodeType
from typing import Any

from modernart_widget.sandbox.seeding import UNSEEDED
from modernart_widget.sandbox.tracebacks import is_users

# The Mersenne Twister, which is behind `random.Random`.
_WORDS, _SHIFT, _MATRIX = 624, 397, 0x9908B0DF
_TOP, _ALL = 0x80000000, 0xFFFFFFFF
_LONGEST_SEED = 100  # words. Without a seed, Python takes 624 from the system.
_MOST_TWISTS = 200  # some 60,000 numbers. Whatever has drawn more since its seed counts as unseeded.

_NUMPYS_ENTROPY = range(2**96, 2**128)  # it takes 128 bits from the system


def without_state(value: Any, code: Sequence[CodeType]) -> tuple[Any, ...] | None:
    """How to pickle `value` if it is an unseeded generator. `code` may hold its seed."""
    if isinstance(value, random.Random):
        if isinstance(value, random.SystemRandom) or type(value).__reduce__ is not random.Random.__reduce__:
            return None
        unseeded = vars(value)[UNSEEDED] if UNSEEDED in vars(value) else not _had_a_seed(value)
        return (type(value), ()) if unseeded else None
    if not (numpys := sys.modules.get("numpy.random")):
        return None
    if isinstance(value, numpys.Generator | numpys.RandomState):
        bits = value._bit_generator
        return (type(value), (bits,)) if without_state(bits, code) else None
    if isinstance(value, numpys.BitGenerator):
        return (type(value), ()) if without_state(value.seed_seq, code) and _is_own(value) else None
    if isinstance(value, numpys.SeedSequence) and type(seed := value.entropy) is int:
        return (type(value), ()) if seed in _NUMPYS_ENTROPY and not _is_written(seed, code) else None
    return None


def _is_own(bits: Any) -> bool:
    """False after `jumped()` or `state = …`, which leave a seed that has nothing to do with the state."""
    now, fresh = (generator.state["state"] for generator in (bits, type(bits)(bits.seed_seq)))
    return bool(now.get("inc") == fresh.get("inc"))


def _is_written(seed: int, code: Sequence[CodeType]) -> bool:
    """NumPy's manual advises to draw 128 bits once, and to write them into the code."""
    main = getattr(sys.modules["__main__"], "__file__", None) or ""
    cells = [name for name in list(linecache.cache) if is_users(name)]
    lines = (
        line
        for name in {main, *(part.co_filename for part in code), *cells}
        for line in linecache.getlines(name)
    )
    text = "".join(lines).replace("_", "").lower()
    return f"{seed}" in text or f"{seed:x}" in text


def _had_a_seed(generator: random.Random) -> bool:
    """Python keeps no seed, but the state can be wound back to it."""
    words = list(generator.getstate()[1][:_WORDS])
    for _ in range(1 if words[0] == _TOP else _MOST_TWISTS):  # seeding leaves that mark, until the first draw
        if _repeats(_seed_words(words)):
            return True
        _untwist(words)
    return False


def _untwist(words: list[int]) -> None:
    """Undo the step by which the generator makes its next 624 words."""
    joined = [0] * _WORDS  # the top bit of an old word, with the other bits of the next
    for index in reversed(range(_WORDS)):
        joined[index] = _unmix(words[index] ^ words[(index + _SHIFT) % _WORDS])
        if index + 1 < _WORDS:
            words[index + 1] = joined[index + 1] & _TOP | joined[index] & ~_TOP
    words[0] = joined[0] & _TOP | _unmix(words[-1] ^ words[_SHIFT - 1]) & ~_TOP


def _unmix(word: int) -> int:
    return ((word ^ _MATRIX) << 1 | 1) & _ALL if word & _TOP else word << 1


def _seed_words(words: list[int]) -> list[int]:
    """Undo the two passes of seeding. The first adds the seed's words, over and over, to a fixed table."""
    places, table = range(3, 2 * _LONGEST_SEED + 4), _table()
    first = {n: (words[n] + n ^ _spread(words[n - 1], 1566083941)) & _ALL for n in places}
    return [first[n] - (table[n] ^ _spread(first[n - 1], 1664525)) & _ALL for n in places[1:]]


@functools.cache
def _table() -> list[int]:
    table = [19650218]
    for n in range(1, _WORDS):
        table.append(_spread(table[-1], 1812433253) + n & _ALL)
    return table


def _spread(word: int, factor: int) -> int:
    return (word ^ word >> 30) * factor & _ALL


def _repeats(words: list[int]) -> bool:
    return any(words[n] == words[0] and words[n:] == words[:-n] for n in range(1, _LONGEST_SEED + 1))
