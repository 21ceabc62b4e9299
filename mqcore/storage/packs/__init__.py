"""Packs: cards and rooms as TOML data, checked strictly, and the built-in `core`."""
