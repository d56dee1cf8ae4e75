"""What can be changed while a game runs, from a cell or from the table's menu."""

import math
import numbers
from typing import Any

import traitlets

from modernart_widget._spelling import brief

PACE = 0.8
COUNTDOWN = 9.0
MOVE_TIMEOUT = 5.0
LONGEST_WAIT = 3_600


def check_seconds(name: str, value: object, *, zero: bool = False, none: bool = False) -> float | None:
    if value is None and none:
        return None
    seconds = float(value) if isinstance(value, numbers.Real) and not isinstance(value, bool) else math.nan
    if not 0 <= seconds <= LONGEST_WAIT or not (seconds or zero):
        raise ValueError(
            f"{name} must be a number of seconds {'from 0' if zero else 'above 0 and up'} to {LONGEST_WAIT:,}"
            f"{', or None to turn it off' if none else ''}, not {brief(value)}."
        )
    return seconds


class Seconds(traitlets.TraitType[Any, Any]):
    def __init__(self, default: float, help: str, **allowed: bool) -> None:
        super().__init__(default, help=help, allow_none=allowed.get("none", False))
        self._allowed = allowed

    def validate(self, obj: object, value: object) -> float | None:
        return check_seconds(self.name or "", value, **self._allowed)


class Options(traitlets.HasTraits):
    pace = Seconds(PACE, "Seconds for a bot's move; 0 is at once.", zero=True)
    countdown = Seconds(COUNTDOWN, "Seconds until a silent person passes in an open auction.", none=True)
    move_timeout = Seconds(MOVE_TIMEOUT, "Seconds until a user's bot is given up.", none=True)
    paused = traitlets.Bool(False, help="Whether the bots and the countdown wait.")
    open_hands = traitlets.Bool(False, help="Whether all cards and money show.")
    hints = traitlets.Bool(True, help="Whether the table has a hint button.")
    guide = traitlets.Bool(False, help="Whether each part of the game is explained as it first appears.")

    _counting = traitlets.Bool(False, help="Whether the counting aid shows.")
    _shouting = traitlets.Bool(False, help="Whether people at one screen call out their open bids.")


OPTIONS = tuple(Options.class_trait_names())
