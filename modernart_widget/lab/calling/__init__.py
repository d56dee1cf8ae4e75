"""Calling users' functions for many auctions at once, however they were written."""
