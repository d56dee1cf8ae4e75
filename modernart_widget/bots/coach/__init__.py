"""The coach: Expert's advice on a decision, and its review of a game."""
