"""Whole games between bots: tournaments, students' submissions, and reinforcement learning."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

if _TYPE_CHECKING:
    from modernart_widget.arena.checkup import check_bot
    from modernart_widget.arena.comparison import compare
    from modernart_widget.arena.environment import env
    from modernart_widget.arena.examples import example_view
    from modernart_widget.arena.play import play_game
    from modernart_widget.arena.policy import PolicyBot
    from modernart_widget.arena.submissions import check_submission, load_bots
    from modernart_widget.arena.tournaments import tournament

__all__ = [
    "PolicyBot",
    "check_bot",
    "check_submission",
    "compare",
    "env",
    "example_view",
    "load_bots",
    "play_game",
    "tournament",
]

# Each loads on first use: a worker needs none of them.
_HOMES = {
    "PolicyBot": "policy",
    "check_bot": "checkup",
    "check_submission": "submissions",
    "compare": "comparison",
    "env": "environment",
    "example_view": "examples",
    "load_bots": "submissions",
    "play_game": "play",
    "tournament": "tournaments",
}

if not _TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(_import_module(f"{__name__}.{_HOMES[name]}"), name)
        return globals()[name]


def __dir__() -> list[str]:
    return list(__all__)
