"""`env`, which imports PettingZoo only when it is called."""

from collections.abc import Iterable
from typing import Any

from modernart_widget._numbers import count
from modernart_widget._spelling import checks_keywords
from modernart_widget.engine.game import Game
from modernart_widget.engine.rules import Rules


@checks_keywords
def env(
    *, seats: int = 4, rules: Rules | str = "blitz", reward: str = "win", render_mode: str | None = None
) -> Any:
    """A PettingZoo AEC environment with action masks. Each agent observes its seat's view and no more.

    reward: given when the game ends. "win" is 1, shared among the winners. "money" is a seat's money
        less the table's mean, in units of 100,000.
    render_mode: "ansi" returns a line of text, and "human" prints it after each step.
    """
    try:
        from pettingzoo.utils.wrappers import OrderEnforcingWrapper
    except ModuleNotFoundError as error:
        advice = "env() needs PettingZoo. Install it with: pip install 'modernart-widget[pettingzoo]'"
        raise ModuleNotFoundError(advice, name=error.name) from error
    from modernart_widget.arena.rl.aec import ModernArtEnv

    seats = seats if isinstance(seats, Iterable) else count("seats", seats)  # a game takes names too
    return OrderEnforcingWrapper(ModernArtEnv(Game(seats, rules=rules, seed=0), reward, render_mode))
