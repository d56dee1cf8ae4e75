"""Opponents. A bot sees only a `View`."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from modernart_widget._lazy import late_names as _late_names
from modernart_widget.bots.base import Bot
from modernart_widget.bots.dealer import Dealer
from modernart_widget.bots.simple import Cautious, Random
from modernart_widget.bots.valuation import estimate

if _TYPE_CHECKING:
    from modernart_widget.bots.coach.advice import advise
    from modernart_widget.bots.expert import Expert

__all__ = ["Bot", "Cautious", "Dealer", "Expert", "Random", "advise", "estimate"]

# These load on first use, so that a process with no Expert in it needs no NumPy.
_HOMES = {"Expert": "expert", "advise": "coach.advice"}

if not _TYPE_CHECKING:
    __getattr__, __dir__ = _late_names(__name__, _HOMES)
