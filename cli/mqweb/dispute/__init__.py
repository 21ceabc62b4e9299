"""Disputes at the live table: one that a form sets up, and one about an action of the game."""
