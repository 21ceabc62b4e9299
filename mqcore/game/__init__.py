"""A game, its history, and the log that keeps it."""
