# How each action may be typed: `(this|that)`, `[optional]` and `{slot}`. Each form opens with a word.
MESSAGES = {
    "go": "go {direction}",
    "search": "search",
    "provoke": "provoke",
    "take": "take",
    "deal": "deal {deal}",
    "sell": "sell {card}",
    "buy-level": "buy-level [{cards}]",
    "end": "end",
    "play": "play {card} [on {target}] [to {face}]",
    "power": "power [{card}] [on {target}] [to {face}]",
    "use": "use {use} [on {target}] [to {face}]",
    "equip": "equip {card}",
    "unequip": "unequip {card}",
    "stow": "stow {card}",
    "unstow": "unstow {card}",
    "roll": "roll",
    "resolve": "resolve",
    "fight": "fight",
    "flee": "flee {direction}",
    "ask": (
        "ask {helper} [(treasure|treasures) {treasures}] [(gold|golds) {gold}]"
        "|ask {helper} (gold|golds) {gold} (treasure|treasures) {treasures}"
        "|ask {helper} offering ({treasures} (treasure|treasures) [and {gold} gold]|{gold} gold)"
    ),
    "accept": "accept",
    "decline": "decline",
    "choose": "choose {answer}",
    "give": "give {card} to {seat}",
    "drop": "drop {card}",
    "pay": "pay {gold} [gold] to {seat}",
    "done": "done",
}
