"""Running users' code: in a child process, on a thread, or inline."""
