MESSAGES = {
    "rules": "Rules",
    "cards": "Cards and rooms that acted",
    "here": "Here",
    "setting": "This game has {rule}={value}.",
    "chosen": "No rule caused this: it is a player's own action.",
    "from-outside": "No rule caused this: it was decided outside the game.",
    "consequences": "Its consequence is event {last}.|Its consequences are events {first} to {last}.",
    "stray": "The chain breaks at event {seq}: event {cause} cannot be its cause. "
    "The log may have been edited, which `mq verify` would show.",
    "legal": "After event {seq}, `{action}` is legal.",
    "illegal": "After event {seq}, `{action}` is not legal.",
    "unknown": "After event {seq}, there is no telling whether `{action}` is legal.",
    "secret": "That depends on {seat}'s hand, which is secret.",
    "out-of-sight": "No card called {word} is in sight, and --as keeps a scenario's other cards secret.",
    "moved-back": "Event {n} is amid an action's consequences, so this is tried after event {seq}, "
    "where the last whole action ends.",
    "needs-event": "Say which event, as in `mq why LOG 42`, or give --try ACTION.",
    "two-events": "Give the event's number once: as N or with --at.",
    "taken-back": "This was taken back at event {seq}.",
}
