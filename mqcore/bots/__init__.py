"""Players that are functions."""
