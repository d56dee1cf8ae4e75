"""Whole games between bots: tournaments, students' submissions, and reinforcement learning."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from modernart_widget._lazy import late_names as _late_names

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
    __getattr__, __dir__ = _late_names(__name__, _HOMES)
