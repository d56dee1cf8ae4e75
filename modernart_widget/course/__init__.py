"""Checks for the exercises of the course, which `modernart copy` puts in a folder of yours.

>>> from modernart_widget.course import check
>>> check("2.3", 10)
"""

from modernart_widget.course.checking import check

__all__ = ["check"]
