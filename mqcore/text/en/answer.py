"""Answers to the questions in `scenarios/disputes/`. One that ends in `-rulebook` differs from `weber`'s."""

MESSAGES = {
    "adding-to-a-finished-fight": "No. That fight is over, and a summoned monster starts a new one.",
    "answering-a-card": "No. A card resolves fully before the next is played.",
    "beat-one-run-from-the-other": "No. All the monsters in the room fight as one.",
    "card-from-the-monster-die": "No.",
    "card-from-the-monster-die-rulebook": "Yes, an ability card, each time.",
    "colour-that-nobody-plays": "The active player chooses.",
    "dropping-instead-of-giving": (
        "Yes, card by card. We could not confirm what the published rulebook says of this."
    ),
    "help-after-the-dice": "Not until the next round.",
    "help-after-the-dice-rulebook": "No. After a lost round you can only flee.",
    "helper-rolls": "Yes.",
    "helper-rolls-rulebook": "No. Helpers add their strength without dice.",
    "losing-to-the-boss": "1 Health a round.",
    "losing-to-the-boss-rulebook": "1 Health and a level.",
    "monster-in-the-entrance": "Yes, and it joins the Boss.",
    "monster-in-the-entrance-rulebook": "No. It goes straight through, or stays out.",
    "monster-walks-in": "No. You fight at your turn's start, if it is still there.",
    "monster-walks-in-rulebook": "No, at your turn's start. If it is on your base, it cannot leave first.",
    "move-for-fighting": "No. The turn goes on with the Move that you had left.",
    "no-longer-that-race": "It stays on the table and gives nothing.",
    "potion-from-afar": "Anywhere.",
    "potion-from-afar-rulebook": "In the same room or an adjacent one.",
    "running-before-the-dice": "Yes to both. Each of you rolls separately.",
    "running-before-the-dice-rulebook": "No. You flee only after losing the round, and then everyone must.",
    "the-opening-story": "Yes, by beating it and the Boss in one fight. Level-10 helpers win with you.",
    "the-opening-story-rulebook": "Yes. It cannot stop in the Entrance, so the Boss fights alone.",
}
