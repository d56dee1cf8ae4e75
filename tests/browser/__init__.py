"""A package, so that the browser and the server end with the last test in this folder."""
