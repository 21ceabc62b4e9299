MESSAGES = {
    "unknown": "There is no bot {name}. Use {known}, or your own as module:function.",
    "no-module": "There is no module {module}, installed or in this folder. Name it without .py.",
    "bad-module": "Importing {module} failed: {cause}",
    "no-function": "The module {module} has no function {name}.",
    "raised": "After event {seq}, {seat}'s bot {bot} raised {cause}",
    "passed": "After event {seq}, {seat}'s bot {bot} returned None, but the game waits on it: it must act.",
    "not-an-action": "After event {seq}, {seat}'s bot {bot} returned {answer}. Return one of `legal`.",
    "cheated": (
        "After event {seq}, {seat}'s bot {bot} chose `{action}`. "
        "A bot may neither act for another seat nor give chance in brackets."
    ),
    "endless-turn": (
        "The bot for {seat} has acted {limit:,} times in turn {turn}, and the turn will not end. "
        "The pack's effects or the options may form an endless loop."
    ),
    "illegal": "After event {seq}, {seat}'s bot {bot} chose `{action}`. {cause}",
}
