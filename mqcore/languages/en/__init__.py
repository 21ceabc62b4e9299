"""English. The other languages have the same keys, and fall back on these."""
