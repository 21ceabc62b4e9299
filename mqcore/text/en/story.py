MESSAGES = {
    "setup": "Setup",
    "turn": "Turn {number}: {seat}",
    "nothing": "No event passes these filters.",
    "no-type": "There is no type of event called {name}.",
    "no-rule": "There is no rule {name}. `mq rules` lists them.",
    "backwards": "--from {start} is after --to {to}. Swap them.",
    "two-forms": "Give --json or --markdown, not both.",
    "taken-back": "{sentence} (taken back at {seq})",
}
