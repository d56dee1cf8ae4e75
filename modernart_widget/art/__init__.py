"""The 70 paintings and the static board, as SVG: the one source for the table and for reprs."""
