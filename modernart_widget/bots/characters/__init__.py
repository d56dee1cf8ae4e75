"""The opponents at a table. Each has the skill of a level and the style of a character."""
