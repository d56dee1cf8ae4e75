"""A game as tables and charts. Nothing is imported here, so that `lots` loads without pandas."""
