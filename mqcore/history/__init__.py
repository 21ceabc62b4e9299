"""Questions about a game's past, each answered in one pass over its log."""
