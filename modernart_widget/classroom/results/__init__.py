"""The results file of an experiment: writing it, and reading it back after a spreadsheet has saved it."""
