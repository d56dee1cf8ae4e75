"""What passes between a host and its clients: snapshots out, intents in."""
