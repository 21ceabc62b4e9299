"""The commands that ask about a game's past."""

BRANCH = {
    "made": "{new} shares events 0 to {seq} with {parent}, and goes on:",
    "moved-back": "Event {n} is amid an action's consequences, so the branch starts after event {seq}, "
    "where the last whole action ends.",
    "options": "Options that differ from {parent}:",
    "same-options": "No option differs from {parent}. What that game set for itself is kept, unless --set changes it.",
    "in-setup": "Event {n} is inside setup, when nobody can act yet. Give an N of {first} or more.",
    "bases-in-use": "A colour has {n} monsters on the map, so monster.bases cannot be lower. Branch at an earlier event.",
    "onto-parent": "This is the parent itself, which a branch never touches. Give -o another name.",
    "no-seed": "This is a record of a real table, where nothing comes from a seed. Leave --seed out.",
}

DIFF = {
    "same": "{a} and {b} are the same game, at the same moment.",
    "part": "The histories part after event {seq}.",
    "part-renumbered": "The histories part after event {seq}, which is event {other} of {b}.",
    "from-the-start": "The histories differ from their first line.",
    "amid": "Both took this action, and it came out differently:",
    "behind": "The histories part after event {seq}: {short} stops there, and {long} goes on.",
    "more": "... and 1 more event.|... and {n} more events.",
    "states": "The states",
    "alike": "No value or card differs.",
    "redefined": "The packs differ in: {ids}.",
    "place-hand": "{of}'s hand",
    "place-table": "{of}'s table",
    "place-spares": "{of}'s spares",
    "place-belt": "{of}'s belt",
    "place-shown": "face up",
    "place-floor": "floor of {of}",
    "place-monster": "on {of}",
    "place-deck": "deck",
    "place-discards": "discards",
    "place-reserve": "reserve",
    "play-parts": "Play is the same up to event {seq}, and parts at event {next}.",
    "same-play": "Play is the same throughout.",
    "no-play-shared": "They have no play in common.",
    "redefined-many": "The packs differ in: {ids}, and {n} more, which --json lists.",
    "named": "{place}, but unknown on one side",
    "one-pack": "Name a second pack. Only a pack's file can be compared with what it extends.",
    "subject": "{name} ({key})",
    "keyed": "{key}: {change}",
    "changed": "from {old} to {new}",
    "added": "added, as {new}",
    "removed": "removed, and was {old}",
    "card-added": "added",
    "card-removed": "removed",
    "wiped": 'Wiped, since its table replaces the whole card. To keep these, add like = "{id}":',
    "same-packs": "Nothing differs between {a} and {b}.",
    "base": "what it extends",
    "packs": "From {a} to {b}: 1 card or setting differs.|From {a} to {b}: {n} cards or settings differ.",
}

EXTRACT = {
    "title": "{log}, from event {start} to event {end}",
    "no-ruling": "The scenario will get no ruling as it stands. `mq judge` on it says which line to mend.",
    "observed": "Observed, not endorsed: this is what happened, whether or not it should have.",
    "fleeting": "For a moment during the last action: {condition}",
    "written": "Wrote {file} in {lines} lines, from the position after event {start} to event {end}.",
    "backwards": "--to {end} comes before --from {start}.",
    "onto-log": "This is the log itself. Name another file for the scenario.",
    "over-at-once": "The game is over before its first action, so it has no position to start from.",
    "options-change": (
        "The options change at event {seq}, after the position at event {start}, and a scenario has only "
        "one set of them. Extract a stretch that ends before the change, or starts between fights after it."
    ),
    "departs": (
        "The rules do not play this stretch as the log tells it, so no scenario of it would pass. "
        "`mq verify` shows where they depart."
    ),
    "never-true": "`{condition}` does not come true between events {start} and {end}.",
    "not-portable": "`{condition}` does not come true in the scenario, which numbers its events afresh.",
    "cards-change": (
        "Event {seq} defines {ids} anew, and this stretch needs both the old card and the new, where a "
        "scenario has one. Extract a stretch that ends before the change, or starts between fights after it."
    ),
}

REBASE = {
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
    "no-start": "With these cards and rules, the game cannot even be set up. {cause}",
    "needs-output": "Say where to write with -o, or write nothing with --dry-run.",
    "would-whole": "The 1 action would be carried over.|All {n} actions would be carried over.",
    "would-stop": (
        "It would stop after 1 action, at one that is now refused.|It would stop after {n} actions, at "
        "one that is now refused."
    ),
    "finished": "Bots play 1 more.|Bots play {n} more.",
    "total": "{whole} of {logs} logs go to their end.",
    "same-name": "{one} and {other} would both be written here. Rebase them into two folders.",
    "no-name": "A pipe has no name to give its new log. Rebase it by itself.",
}

TRACE = {
    "initial": "{path} starts as {value}.",
    "unchanged": "{path} is {value} from the start, and no event up to {seq} changes it.",
    "never": "`{condition}` never holds, up to the log's end at event {seq}.",
    "turn": "turn {number}",
    "total": "Logs that match: {matched} of {logs}.",
    "total-all": "Logs that match: {matched} of {logs}. Matches in all: {matches}.",
    "lacking": "1 game does not have what `{name}` names.|{n} games do not have what `{name}` names.",
    "unread": "Not read, and so not counted: {n}.",
}

VERIFY = {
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
    "trusted": "{log}: taken on trust, as given in brackets or decided by the table:",
    "given": "Taken on trust, as given in brackets or decided by the table:",
    "otherwise": "Apart from that, it is verified: all {events} events (1 action) follow from the rules."
    "|Apart from that, it is verified: all {events} events ({n} actions) follow from the rules.",
    "torn": "{log}:{line}: the log is cut short in the middle of an action, after event {seq}.",
    "position": "the position that a scenario set up",
    "reseeded": "another seed",
    "rerolled": "an undo, with a new seed for what follows",
    "options": "a change of the options",
    "older": "The log began under revision {revision} of the rules, older than this mq's {current}. "
    "A rule corrected since then shows as a departure.",
    "newer": "The log began under revision {revision} of the rules, newer than this mq's {current}. "
    "Upgrade mq to verify it under its own rules.",
    "unknown-chance": "This game's chance comes from `{name}`, which this mq does not know. "
    "To verify it, upgrade mq.",
    "total": "Logs that pass: {passed} of {logs}.",
    "rebase": "`mq rebase` goes on from here, and keeps the recorded dice and cards.",
    "real": "every die and card, since this is a record of a real table",
    "dealt": "the cards dealt at setup",
    "defined": "definitions of {ids}",
}

WHY = {
    "rules": "Rules",
    "cards": "Cards and rooms that acted",
    "setting": "This game has {rule}={value}.",
    "chosen": "No rule caused this: it is a player's own action.",
    "from-outside": "No rule caused this: it was decided outside the game.",
    "consequences": "Its consequence is event {last}.|Its consequences are events {first} to {last}.",
    "stray": "The chain breaks at event {seq}: event {cause} cannot be its cause. "
    "The log may have been edited, which `mq verify` would show.",
    "legal": "After event {seq}, `{action}` is legal.",
    "illegal": "After event {seq}, `{action}` is not legal.",
    "unknown": "After event {seq}, there is no telling whether `{action}` is legal.",
    "secret": "That depends on {seat}'s hand, which is secret.",
    "out-of-sight": "No card called {word} is in sight, and --as keeps a scenario's other cards secret.",
    "moved-back": "Event {n} is amid an action's consequences, so this is tried after event {seq}, "
    "where the last whole action ends.",
    "needs-event": "Say which event, as in `mq why LOG 42`, or give --try ACTION.",
    "two-events": "Give the event's number once: as N or with --at.",
    "taken-back": "This was taken back at event {seq}.",
}
