"""Builds the snapshots that `wire/table_snapshots.py` declares."""
