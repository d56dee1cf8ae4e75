"""The files that experiments save, and a class's files read together."""

from modernart_widget.lab.classroom.pooling import pool

__all__ = ["pool"]
