"""The game drawn as lines for a terminal of 80 columns. Colour only ever repeats what the text says."""
