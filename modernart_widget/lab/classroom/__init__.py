"""The files that experiments save, and a class's files read together."""
