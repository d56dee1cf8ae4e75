"""Expert as it was first released, to measure today's against. It is frozen: do not improve it.

It leans on nothing in the package that may get better, only on the rules.
"""

from tests.benchmarks.frozen.player import FrozenExpert

__all__ = ["FrozenExpert"]
