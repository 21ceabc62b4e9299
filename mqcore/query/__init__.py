"""Conditions about a game as it goes: they may speak of the event, and of any player."""
