"""Drawing and prompts in a terminal."""
