"""Bids in a table from elsewhere: its columns, its rows, and the auction in which they were made."""
