"""Players that are functions, and the table that gives each its turn and its say."""
