"""A game with people and bots at it: whose say it is, what they are offered, and what may be taken back."""
