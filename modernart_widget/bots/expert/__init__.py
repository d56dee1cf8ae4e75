"""Expert: a one-move look-ahead with two small networks."""

from modernart_widget.bots.expert.player import Expert

__all__ = ["Expert"]
