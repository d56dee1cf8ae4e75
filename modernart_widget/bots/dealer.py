"""A sound opponent, by rules of thumb."""

from modernart_widget.bots.base import Bot


class Dealer(Bot):
    """Plays by the usual habits."""
