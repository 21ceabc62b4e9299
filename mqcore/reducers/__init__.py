"""Applies events to states. A reducer knows no rule, takes no chance and does no I/O."""
