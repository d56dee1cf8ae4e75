"""`ma.join`: a seat in a room, played from a notebook or a script."""
