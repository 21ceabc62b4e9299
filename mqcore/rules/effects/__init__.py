"""What cards do: their effects, and whom those may be aimed at."""
