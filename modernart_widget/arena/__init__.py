"""Whole games between bots: tournaments, students' submissions, and reinforcement learning."""

import lazy_loader as _lazy_loader

from modernart_widget._spelling import suggesting as _suggesting

# The public names are in __init__.pyi. Each loads on first use, as a worker needs none of them.
_load, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)
__getattr__ = _suggesting(__name__, _load, __all__)
