MESSAGES = {
    "working": "Reviewing",
    "chances": "Chances of winning, as each turn ends",
    "turns": "Turn",
    "turn": "Turn {number}",
    "joint": "These are estimates. A joint win counts for each winner, so they may add up to more than 100%.",
    "turning-points": "Turning points",
    "swing": "{seat} {change} points: luck {luck}, own choices {choice}",
    "costliest": "Costliest choices: {seat}",
    "no-mistakes": "No one choice was clearly a mistake.",
    "habit": "A habit: Move was spent less well than the expert would, {n} times, "
    "at about {loss} points each.",
    "cost": "Event {seq}, turn {turn}: {loss} points",
    "played": "Played",
    "better": "Better",
    "ranking": "{seat}'s actions after event {seq}",
    "hinted": "{action} (the expert's choice)",
    "ranking-key": "Each has its chance of winning, and the points that it gives up. "
    "= is too close to the best to tell.",
    "would-pass": "The expert would pass.",
    "not-theirs": "{seat}'s choices would show their hand. Use --as {seat}, or leave out --seat.",
    "no-public-moves": "A seat's actions would show its hand. With --at, use --as with a seat.",
    "scenario-secrets": "A review draws on every card that a scenario defines, secret or not. "
    "Leave out --as.",
    "hint": "The expert would choose: {action}",
}
