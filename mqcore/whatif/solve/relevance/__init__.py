"""What can bear on the end of a fight: which values, and which plays.

This reads what cards are made of, and knows none of them. It starts by supposing that nothing is looked at,
so that more strength, Health, levels or gear is never worse for the seat, and a play that only takes from
these can be left out. Each play that remains, and whatever acts by itself, may then look at something and
so overturn that. It goes round until nothing new is looked at. When in doubt, a thing matters.
"""
