"""Experiments that students play, the files that they save, and a class's files read together."""
