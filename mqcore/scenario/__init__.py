"""Scenarios: a pack fragment, a position and a script, judged or cut out of a game."""
