MESSAGES = {
    "started": "Started {log} for {players}, under the {ruleset} rules.",
    "players-or-seats": "--players says {players}, but --seats names {seats}. Give only one of them.",
    "not-text": "`{text}` holds bytes that are not text. Set the terminal to UTF-8 and type it again.",
    "moved-on": "Refused: the log ends at event {last}, not {wanted}, so nothing was appended. "
    "`mq log` shows what has happened.",
    "unquoted": 'Each action is one argument, so put it in quotes: "{action}".',
    "no-actions": "Standard input holds no action. Give one a line.",
    "many-actions": "That is over the limit of {limit:,} actions at once. Give them in several parts.",
    "in-setup": "Event {n} is inside setup, so nobody can act yet.",
    "moved-back": "Event {n} is amid an action's consequences. These are the moves after event {seq}, "
    "where the last whole action ends.",
    "no-moves": "The game is over, so no action is legal.",
    "played": "Bots played 1 action. The log ends at event {seq}, in turn {turn}."
    "|Bots played {n} actions. The log ends at event {seq}, in turn {turn}.",
    "gave-up": "Gave up at turn {turn:,} with the game unfinished. `--turns N` plays on.",
    "no-past": "This game began from a state, not from setup, so it cannot be saved as a log.",
    "not-an-action": "{answer} is not an action.",
    "not-a-tag": "`{text}` does not say whose tag it is. Write it as in red=female.",
    "no-sample": "No deal of the unseen cards fits this view.",
    "real-seed": "A real table's record has no seed. Leave out --seed or --real.",
    "no-past-to-undo": "This game began from a state, not from setup, so it cannot take an action back. "
    "Keep a `copy()` instead.",
    "options-stay": "A game in play keeps its options, so these are not used. `mq branch --set` changes "
    "them.",
    "real-game": "This is the record of a real table. Its hands hold unknown cards and it has no seed, so "
    "it cannot be played on without its players.",
    "unknown-cards": "Some cards in this game are unknown, so it cannot be played on without its players. "
    "Name them with `set SEAT.hand = ...`.",
    "not-real": "This game's chance comes from a seed, so --real cannot go on with it. Give a new log's "
    "name.",
    "nothing-new": "The game has all of these definitions already, so nothing was appended.",
}
