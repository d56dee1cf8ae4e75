"""The host of one game: who sits where, what happens when, and what each client sees."""
