"""Auction experiments: a student bids against robots, and is then shown the equilibrium."""

from modernart_widget.widget.experiment.widget import Experiment

__all__ = ["Experiment"]
