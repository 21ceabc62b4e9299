"""A rules engine for Munchkin Quest, and git for its games."""
