"""The room as a host: its people, matches and tables. It knows nothing of sockets."""
