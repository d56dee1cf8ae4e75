"""Running one of a student's files as Jupyter would, in a child process, and taking its bot."""
