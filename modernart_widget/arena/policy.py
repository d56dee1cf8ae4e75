"""A policy that was trained in `env()`, as a bot. It needs NumPy, but not PettingZoo."""

from collections.abc import Callable
from typing import SupportsIndex

from modernart_widget._spelling import brief, checks_keywords
from modernart_widget.arena.encoding import Observation, move_for, observe
from modernart_widget.bots.base import Bot
from modernart_widget.engine.moves import Move
from modernart_widget.engine.view import View


class PolicyBot(Bot):
    """Plays `policy(observation)`, which takes what `env().observe` gives and returns an action."""

    @checks_keywords
    def __init__(self, policy: Callable[[Observation], SupportsIndex], *, name: str | None = None) -> None:
        if not callable(policy):
            raise TypeError(f"A policy is a function from an observation to an action, not {brief(policy)}.")
        own = getattr(policy, "__name__", "")
        super().__init__(name or (own if own.isidentifier() else "Policy"))
        self.policy = policy

    def act(self, view: View) -> Move:
        return move_for(self.policy(observe(view)), view)
