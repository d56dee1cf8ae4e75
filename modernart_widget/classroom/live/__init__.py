"""An experiment in which a class bids against itself. It knows nothing of the room that holds it."""
