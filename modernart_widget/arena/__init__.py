"""Whole games between bots."""

from modernart_widget.arena.play import play_game

__all__ = ["play_game"]
