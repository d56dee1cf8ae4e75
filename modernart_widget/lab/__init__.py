"""Auction theory for one lot: markets, seven formats, their equilibria, and simulation.

>>> from modernart_widget import lab
>>> lab.simulate("first-price", lab.PrivateValues(4), lambda value: 0.8 * value).plot()
"""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from modernart_widget._lazy import late_names as _late_names
from modernart_widget.lab.best_responses import best_response
from modernart_widget.lab.equilibria import equilibrium, optimal_reserve
from modernart_widget.lab.equilibria.models import NoEquilibrium
from modernart_widget.lab.formats.base import Seller
from modernart_widget.lab.markets import CommonValue, PrivateValues, Wallet
from modernart_widget.lab.simulation import simulate

if _TYPE_CHECKING:
    from modernart_widget.classroom.pool.pooling import pool

__all__ = [
    "CommonValue",
    "NoEquilibrium",
    "PrivateValues",
    "Seller",
    "Wallet",
    "best_response",
    "equilibrium",
    "optimal_reserve",
    "pool",
    "simulate",
]

# It loads on first use, as it needs pandas and the widgets.
_HOMES = {"pool": "..classroom.pool.pooling"}

if not _TYPE_CHECKING:
    __getattr__, __dir__ = _late_names(__name__, _HOMES)
