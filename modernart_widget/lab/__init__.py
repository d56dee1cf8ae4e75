"""Auction theory for one lot: markets, seven formats, their equilibria, and simulation.

>>> from modernart_widget import lab
>>> lab.simulate("first-price", lab.PrivateValues(4), lambda value: 0.8 * value).plot()
"""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from modernart_widget._spelling import nearest as _nearest
from modernart_widget.lab.auction import NoEquilibrium, Seller
from modernart_widget.lab.deviation import best_response
from modernart_widget.lab.equilibria import equilibrium, optimal_reserve
from modernart_widget.lab.markets import CommonValue, PrivateValues, Wallet
from modernart_widget.lab.simulation import simulate

if _TYPE_CHECKING:
    from modernart_widget.lab.classroom import pool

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

if not _TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "pool":  # late, as it loads pandas and the widgets
            from modernart_widget.lab.classroom import pool

            return pool
        by_lower_case = {known.lower(): known for known in __all__}
        guess = _nearest(name, by_lower_case)
        hint = f". Did you mean {by_lower_case[guess]!r}?" if guess else ""
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}{hint}")


def __dir__() -> list[str]:
    return list(__all__)
