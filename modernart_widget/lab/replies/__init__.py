"""Searches for the best reply to given strategies. They use no auction theory, so they can check ours."""
