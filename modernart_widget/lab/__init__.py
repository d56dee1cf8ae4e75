"""Auction theory: markets, formats, their equilibria, and simulation.

>>> from modernart_widget import lab
>>> lab.simulate("first-price", lab.PrivateValues(4), lambda value: 0.8 * value).plot()
"""

import lazy_loader as _lazy_loader

from modernart_widget._spelling import suggesting as _suggesting

# The public names are in __init__.pyi. Each loads on first use, as `pool` needs pandas.
_load, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)
__getattr__ = _suggesting(__name__, _load, __all__)
