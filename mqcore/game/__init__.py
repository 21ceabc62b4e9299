"""A game, the log that keeps it, and the table that says whose say it is."""
