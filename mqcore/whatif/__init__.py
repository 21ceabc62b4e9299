"""What could happen, or would have: other rules or cards, deciding again, and the outcomes of an action."""
