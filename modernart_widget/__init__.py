"""Reiner Knizia's Modern Art as a Jupyter widget (unofficial).

>>> import modernart_widget as ma
>>> ma.ModernArt()  # you and four bots
"""

import lazy_loader as _lazy_loader

from modernart_widget._spelling import suggesting as _suggesting
from modernart_widget.engine import events as events  # lazy_loader finds only direct submodules

__version__ = "0.1.0"

# The public names are in __init__.pyi. Each loads on first use, so playing loads no pandas, SciPy or widget.
_load, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)
__getattr__ = _suggesting(__name__, _load, __all__)
