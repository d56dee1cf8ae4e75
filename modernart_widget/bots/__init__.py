"""Opponents. A bot sees only a `View`."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from modernart_widget._spelling import nearest as _nearest
from modernart_widget.bots.base import Bot
from modernart_widget.bots.dealer import Dealer
from modernart_widget.bots.simple import Cautious, Random
from modernart_widget.bots.valuation import estimate

if _TYPE_CHECKING:
    from modernart_widget.bots.coach import advise
    from modernart_widget.bots.expert import Expert

__all__ = ["Bot", "Cautious", "Dealer", "Expert", "Random", "advise", "estimate"]

# These load on first use, so that a process with no Expert in it needs no NumPy.
_HOMES = {"Expert": "expert", "advise": "coach"}

if not _TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in _HOMES:
            globals()[name] = getattr(_import_module(f"{__name__}.{_HOMES[name]}"), name)
            return globals()[name]
        guess = _nearest(name, __all__)
        hint = f". Did you mean {guess!r}?" if guess else ""
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}{hint}")


def __dir__() -> list[str]:
    return list(__all__)
