"""The process that a room runs in: its port, its page, and its pipe to the kernel."""
