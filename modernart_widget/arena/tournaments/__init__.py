"""Many games between many bots. Named in the plural, as a module `tournament` would hide the function."""
