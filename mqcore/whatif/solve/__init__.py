"""The best play for a goal, and its exact chance."""
