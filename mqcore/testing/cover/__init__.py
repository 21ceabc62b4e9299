"""Coverage for a pack: which of its parts the cases exercise, and new cases for the rest."""
