"""Who was winning, and which choices cost the most."""
