"""Keeping score at a real table: what to ask the players, whatever shows them the questions."""
