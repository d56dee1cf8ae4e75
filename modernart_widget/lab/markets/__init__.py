"""Who the bidders are: what each knows, and what the lot is worth to each."""

from modernart_widget.lab.markets.base import MOST_BIDDERS, Draw, Market
from modernart_widget.lab.markets.common import CommonValue, Wallet
from modernart_widget.lab.markets.drawn import DrawnMarket
from modernart_widget.lab.markets.independent import IndependentMarket, PrivateCosts, PrivateValues

__all__ = [
    "MOST_BIDDERS",
    "CommonValue",
    "Draw",
    "DrawnMarket",
    "IndependentMarket",
    "Market",
    "PrivateCosts",
    "PrivateValues",
    "Wallet",
]
