"""Who sits where, and what happens when. It knows nothing of anywidget, and takes an injected clock."""
