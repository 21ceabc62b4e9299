MESSAGES = {
    "no-rule": 'No rule or question has "{words}". `mq rules` lists the rules.',
    "no-card": 'No card, monster or room has "{words}". `mq cards` lists them.',
    "rulesets": "Rulesets",
    "key": (
        "Stated is what the source says, and Ruling is how we settle what it leaves open. An Option can be "
        "changed with --set. `mq rules ID` shows one rule and its worked example."
    ),
    "card": "{name} ({id})|{name} ({id}), {n} copies",
    "flavour": '"{text}"',
}
