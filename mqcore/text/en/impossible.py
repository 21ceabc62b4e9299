MESSAGES = {
    "card-not-there": "{card} is not where this event takes it from.",
    "cell-taken": "{room} is put where a room already is.",
    "monster-not-there": "The monster {monster} is not on the map.",
    "no-fight": "This needs a fight, and none is on.",
    "no-links": "The pack gives no kind of link any weight.",
    "no-sharing": "Spoils are shared, but no sharing is open.",
    "no-start": "A game starts with a game_started event.",
    "not-playing": "{seat} is not playing.",
    "room-not-there": "The room {room} is not on the map.",
    "seats": "The seats are missing, repeated, or not those of the position.",
    "second-start": "A second game starts here.",
    "unknown-card": "The pack has no card {card} of the kind that is needed here.",
}
