MESSAGES = {
    "verified": "{log}: verified. All {events} events (1 action) follow from the rules."
    "|{log}: verified. All {events} events ({n} actions) follow from the rules.",
    "unchanged": "{log}: all {events} events would have been the same with {flags}.",
    "departs": "{log}:{line}: the log departs from the rules at event {seq}.",
    "would-differ": "{log}:{line}: with {flags}, the game first differs at event {seq}.",
    "recorded": "The log has:",
    "decided": "The rules give:",
    "nothing": "Nothing more follows from the action.",
    "fields": "They differ in:",
    "absent": "nothing",
    "given": "Taken on trust, as given in brackets or set by the table:",
    "older": "The log began under revision {revision} of the rules, older than this mq's {current}. "
    "A rule corrected since then shows as a departure.",
    "newer": "The log began under revision {revision} of the rules, newer than this mq's {current}. "
    "Upgrade mq to verify it under its own rules.",
    "unknown-chance": "This game's chance comes from `{name}`, which this mq does not know. "
    "To verify it, upgrade mq.",
    "total": "Logs that pass: {passed} of {logs}.",
    "rebase": "`mq rebase` goes on from here, and keeps the recorded dice and cards.",
    "real": "This is a record of a real table, so its dice and cards are taken on trust.",
    "dealt": "the cards dealt at setup",
    "defined": "definitions of {ids}",
}
