"""Opponents. A bot sees only a `View`."""

from modernart_widget.bots.base import Bot
from modernart_widget.bots.dealer import Dealer
from modernart_widget.bots.simple import Cautious, Random
from modernart_widget.bots.valuation import estimate

__all__ = ["Bot", "Cautious", "Dealer", "Random", "estimate"]
