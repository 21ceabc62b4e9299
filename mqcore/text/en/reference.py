MESSAGES = {
    "no-rule": 'No rule or question matches "{words}". `mq rules` lists them.',
    "no-card": 'No card, monster or room matches "{words}". `mq cards` lists them.',
    "rulesets": "Rulesets",
    "key": (
        "Stated is what the source says, and Ruling is how we settle what it leaves open. An Option can be "
        "changed with --set. `mq rules ID` shows one rule and its worked example."
    ),
    "card": "{name} ({id})|{name} ({id}), {n} copies",
    "flavour": '"{text}"',
    "questions": "Questions",
    "example": "Worked example",
    "same": "The answer is the same under weber and rulebook.",
    "played-out": "`mq rules {id}` plays it out.",
    "more-rules": "Also: {rules}.",
    "card-named-by-id": "{name}|{name}, {n} copies",
}
