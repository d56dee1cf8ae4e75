"""Trains Expert's networks: `python -m training.train`. See docs/expert.md."""
