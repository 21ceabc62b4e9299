MESSAGES = {
    "sums": "Sums that changed, with the same outcome",
    "outcomes": "Outcomes that changed",
    "refused": "Now refused",
    "was": "Before:",
    "now": "Now:",
    "more": "... and 1 more, which --json lists.|... and {n} more, which --json lists.",
    "whole": "{new} has the 1 action.|{new} has all {n} actions.",
    "stopped": "{new} keeps the 1 action before the one that is now refused."
    "|{new} keeps the {n} actions before the one that is now refused.",
    "sums-changed": "In 1, only a sum changed.|In {n}, only a sum changed.",
    "outcomes-changed": "In 1, the outcome changed.|In {n}, the outcome changed.",
    "same-outcomes": "Every outcome is the same.",
    "same": "Nothing came out differently.",
    "no-setup": "The game cannot even be set up in this way, so nothing was written. {cause}",
}
