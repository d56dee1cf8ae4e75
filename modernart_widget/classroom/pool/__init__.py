"""A class's results files, read as one."""
