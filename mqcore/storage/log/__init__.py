"""A game's log on disk: JSON Lines, read as a stream and appended to in whole groups."""
