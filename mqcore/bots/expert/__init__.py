"""The strong bot. It builds on `sensible`'s valuations, and like it reckons in whole numbers.

Levels come easily in this game, and everyone waits at 9 or 10. What decides it is strength against the Boss,
the cards that rivals still hold when the dice are down, and who else is in that fight. So the expert uses all
its Move to win treasure, guards its gear, and saves what it can for the round that would end the game.
"""
