"""The commands that take a shelf of games."""

EXPORT = {
    "rows": "{table}: 1 row|{table}: {n} rows",
    "in-play": "1 game is in play, or shares a past with one, so its rows hold only what is public. --as all adds every secret.|"
    "{n} games are in play, or share a past with one, so their rows hold only what is public. --as all adds every secret.",
    "left-out": "1 log could not be read, and is in no table.|"
    "{n} logs could not be read, and are in no table.",
    "nothing": "No log could be read, so no table is written.",
    "no-folder": "The tables are several files. Give -o the name of a folder.",
}

TREE = {
    "unrelated": "Related to no other",
    "branch": "Branches after event {seq}, in turn {turn}.",
    "same-past": "Branches after event {seq}, in turn {turn}, from a {parent} that is missing or renamed. "
    "{other} has the same past.",
    "copy": "Has the very same events as {other}.",
    "same-actions": "Has the same action as {other}, as far as the shorter goes. Either may be a rebase or "
    "a copy of the other.|Has the same {n} actions as {other}, as far as the shorter goes. Either may be a "
    "rebase or a copy of the other.",
    "same-start": "Has the same first action as {other}. They may be separate games that began alike.|"
    "Has the same first {n} actions as {other}. They may be separate games that began alike.",
    "changes": "Changes: {changes}",
    "setup": "Set up otherwise: {changes}",
    "new-seed": "the seed",
    "more": "and {n} more, which --json lists",
    "other-move": "Event {seq}, turn {turn}: {ours}, where {other} has {theirs}.",
    "same-move": "Event {seq}, turn {turn}: {ours} comes out otherwise than in {other}.",
    "goes-on": "Event {seq}, turn {turn}: {ours}, where {other} stops.",
    "next-move": "Event {seq}, turn {turn}: {ours}.",
    "stops": "Stops where {other} goes on with {theirs}.",
    "same-play": "Play is the same as in {other}.",
    "undo": "an undo back to event {seq}",
    "definition": "a definition",
    "dealing": "setup",
    "missing": "Missing: no log here has both this name and its branches' past.",
    "unfinished": "Not over: it stops at event {seq}, in turn {turn}.",
    "over": "Over in turn {turn}.",
}
