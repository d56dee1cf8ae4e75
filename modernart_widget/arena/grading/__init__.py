"""Grading a class: a score, remarks and a page for each student."""
