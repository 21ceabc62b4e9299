MESSAGES = {
    "masked": "{action} is not in the action mask of {seat}, which allows: {legal}.",
    "no-agents": "Every seat has a bot. Leave at least one for an agent.",
    "no-turns": "max_turns must be 1 or more, not {n}.",
    "render-mode": "There is no render_mode `{mode}`. Use ansi, human or None.",
}
