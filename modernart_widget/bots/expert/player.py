"""The strongest built-in opponent."""

from modernart_widget.bots.casual import Regular


class Expert(Regular):
    """The strongest built-in opponent."""
