"""Auction theory for one lot: markets, seven formats, their equilibria, and simulation."""

from modernart_widget.lab.auction import NoEquilibrium, Seller
from modernart_widget.lab.equilibria import equilibrium, optimal_reserve
from modernart_widget.lab.markets import CommonValue, PrivateValues, Wallet
from modernart_widget.lab.simulation import simulate

__all__ = [
    "CommonValue",
    "NoEquilibrium",
    "PrivateValues",
    "Seller",
    "Wallet",
    "equilibrium",
    "optimal_reserve",
    "simulate",
]
