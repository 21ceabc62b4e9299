MESSAGES = {
    "refused": "Refused ({rule}): {why}",
    "suggestion": "{sentence} Did you mean {suggestion}?",
    "interrupted": "Interrupted.",
    "no-command": "There is no command {name}. `mq --help` lists them.",
    "system": "{cause}.",
    "saved-unprinted": "Warning: this file was saved, but the output could not be printed ({cause}). "
    "Do not run the command again.",
}
