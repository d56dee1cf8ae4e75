"""Reiner Knizia's Modern Art as a Jupyter widget (unofficial).

>>> import modernart_widget as ma
>>> ma.ModernArt()  # you and four bots
"""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from modernart_widget._lazy import late_names as _late_names
from modernart_widget.engine import events
from modernart_widget.engine.cards import Artist, Auction, Card
from modernart_widget.engine.errors import IllegalMove, RecordError
from modernart_widget.engine.game import Game
from modernart_widget.engine.moves import AddCard, Bid, Buy, Move, Offer, Pass, Reveal, SetPrice
from modernart_widget.engine.rules import Rules
from modernart_widget.engine.view import View

if _TYPE_CHECKING:
    from modernart_widget import arena, bots, lab
    from modernart_widget.arena import (
        check_bot,
        check_submission,
        compare,
        example_view,
        load_bots,
        play_game,
        tournament,
    )
    from modernart_widget.bots import Bot, advise
    from modernart_widget.widget.experiment import Experiment
    from modernart_widget.widget.replay import Replay
    from modernart_widget.widget.table import ModernArt

__version__ = "0.1.0"
__all__ = [
    "AddCard",
    "Artist",
    "Auction",
    "Bid",
    "Bot",
    "Buy",
    "Card",
    "Experiment",
    "Game",
    "IllegalMove",
    "ModernArt",
    "Move",
    "Offer",
    "Pass",
    "RecordError",
    "Replay",
    "Reveal",
    "Rules",
    "SetPrice",
    "View",
    "advise",
    "arena",
    "bots",
    "check_bot",
    "check_submission",
    "compare",
    "events",
    "example_view",
    "lab",
    "load_bots",
    "play_game",
    "tournament",
]

# These load on first use, so that a process that only plays games loads no pandas, SciPy or widget.
_HOMES = {
    "arena": "arena",
    "bots": "bots",
    "lab": "lab",
    "Bot": "bots",
    "advise": "bots",
    "check_bot": "arena",
    "check_submission": "arena",
    "compare": "arena",
    "example_view": "arena",
    "load_bots": "arena",
    "play_game": "arena",
    "tournament": "arena",
    "Experiment": "widget.experiment",
    "ModernArt": "widget.table",
    "Replay": "widget.replay",
}

if not _TYPE_CHECKING:
    __getattr__, __dir__ = _late_names(__name__, _HOMES)
