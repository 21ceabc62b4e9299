"""Cuts scenarios out of games."""
