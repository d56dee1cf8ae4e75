"""A game as DataFrames and charts. Nothing is imported here, so that `lots` loads without pandas."""
