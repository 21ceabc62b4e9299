MESSAGES = {
    "bots-seat": "A bot plays {seat}, so nobody else can act for it.",
    "own-pending": "The last action of {seat} is still waiting while the others have their say.",
    "cannot-pass": "The game is waiting on {seat}, so you cannot pass.",
    "forestalled": "Someone got in first and changed things, so you may think again.",
    "refused-now": "Someone got in first, and it cannot be done now. {cause}",
    "overtaken": "The game has moved on meanwhile, so you may think again.",
}
