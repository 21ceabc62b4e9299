"""Reading, checking and branching a game's past."""
