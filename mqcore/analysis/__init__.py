"""What many games, or one whole game, show: simulations and their statistics."""
