"""The snapshots that the front end draws, as JSON. js/src/table/types.ts has their shape."""
