"""What can be wrong with a file."""

ERROR = {
    "refused": "Refused ({rule}): {why}",
    "suggestion": "{sentence} Did you mean {suggestion}?",
    "interrupted": "Interrupted.",
    "no-command": "There is no command {name}. `mq --help` lists them.",
    "system": "{cause}.",
    "saved-unprinted": "Warning: this file was saved, but the output could not be printed ({cause}). "
    "Do not run the command again.",
}

FILE = {
    "missing": "There is no such file.",
    "folder": "This is a folder. Name a file.",
    "special": "This is a device or a pipe, which mq cannot save to. Name an ordinary file.",
    "unreadable": "The file cannot be read: {cause}.",
    "no-stdin": "Standard input is closed. Name a file.",
    "too-large": "The file is over the limit of {mebibytes} MiB, which also holds after gunzip.",
    "bad-gzip": "The gzip data is damaged or cut short. Get a fresh copy of the file.",
    "cut-text": "The file starts as {encoding}, but is damaged or cut short here. Save it again as UTF-8.",
    "not-utf8": "This is not UTF-8 text. Open the file in an editor, choose Save As, and set the encoding to UTF-8.",
    "exists": "The file already exists. Choose another name, or overwrite it with --force.",
    "needs-name": "This command writes to a file, so it needs a file's name; `-` will not do.",
    "disk-full": "There is no room to write ({cause}). What was saved before is safe. "
    "Free some disk space and try again.",
    "read-only": "The file or its folder is read-only, so nothing was written. "
    "Allow writing, or work on a copy elsewhere.",
    "no-folder": "The folder for this file does not exist. Create it first.",
    "unwritable": "The file cannot be written: {cause}.",
    "is-input": "This command reads this file, so it will not replace it, even with --force. "
    "Choose another name for the output.",
    "printed-to": "The output is redirected into this file, which the command reads. Redirect it elsewhere.",
    "in-use": "Another program has this file open, or you may not change it, so nothing was written. "
    "Close that program and try again.",
    "archive": "This is a zip or another archive. Unpack it, and name the file that is inside.",
}

IMPOSSIBLE = {
    "bad-id": "The pack's ID `{word}` is malformed, reserved or repeated.",
    "too-many-cards": "The pack has more than {limit:,} cards and rooms, counting copies.",
    "card-not-there": "{card} is not where this event takes it from.",
    "cell-taken": "{room} is put where a room already is.",
    "monster-not-there": "The monster {monster} is not on the map.",
    "no-fight": "This needs a fight, and none is on.",
    "no-links": "The pack gives no kind of link any weight.",
    "no-sharing": "Spoils are shared, but no sharing is open.",
    "no-start": "A game starts with a game_started event.",
    "not-playing": "{seat} is not playing.",
    "repeated-answer": "This choice offers the same answer twice.",
    "repeated-helper": "The same helper is counted twice in one fight.",
    "room-not-there": "The room {room} is not on the map.",
    "seats": "The seats are missing, repeated, or not those of the position.",
    "second-start": "A second game starts here.",
    "unknown-card": "The pack has no card {card} of the kind that is needed here.",
    "no-trigger": "{card} has no such trigger.",
    "bad-condition": "A card in the log has a condition or path that mq never writes: {text}",
    "bad-undo": "The undo restores a game that cannot be.",
}

_RESTORE = "Restore it from another copy of the log."

LOGFILE = {
    "damaged": "{cause} The last event that can still be replayed is {last}.",
    "withheld": (
        "This line is damaged. The cause could give away a secret, so it is left to `mq verify` to show."
    ),
    "torn": "Warning: the last group is incomplete and was never confirmed, so the log ends at event {last}.",
    "set-aside": "The incomplete group has been saved aside in {aside}, and removed from the log.",
    "replaced": "Another game has replaced the log, or another course of this one.",
    "shortened": "The log has been cut short, or put back to an earlier copy.",
    "deleted": "The log has been deleted or moved.",
    "spoilt": "The log has been emptied or overwritten, or cannot be read.",
    "rescued": "{cause} Nothing is lost: to go on from event {last}, run the same command on this copy: {copy}",
    "longer-copy": "This game was played further, and saved. To go on from there, run the same command on this copy: {copy}",
    "not-rescued": "{cause} The game is only in this program's memory, and a copy could not be saved. "
    "It tries again for as long as it runs, so make room or allow writing. {why}",
    "past-end": "There is no event {n}: the log ends at event {last}.",
    "before-start": "There is no event {n}: a log starts at event 0.",
    "empty": "The file is empty. `mq new` starts a game.",
    "cut-in-setup": "The log is cut short inside setup, so it holds no game. "
    "Get a whole copy, or start again with `mq new`.",
    "no-start": "A log begins with a game_started event of seq 0, and this does not: "
    f"its first line is missing. {_RESTORE}",
    "joined": "A second game starts here: two logs have been joined. Keep each in a file of its own.",
    "missing-line": "A line is missing: seq {wanted} should come here, "
    f"but this is seq {{found}}. {_RESTORE}",
    "repeated-line": "A line is repeated or out of order: seq {wanted} should come here, "
    "but this is seq {found}. Remove the extra line.",
    "size-too-large": "This group's size is too large: "
    f"the next group already begins on line {{other}}. {_RESTORE}",
    "size-too-small": f"This group's size is too small: its consequences go on at line {{other}}. {_RESTORE}",
    "size-past-end": f"This group is whole, but its size is too large. {_RESTORE}",
    "huge-group": "This group's size is over the limit of {limit:,} events.",
    "long-line": "The line is over the limit of {mebibytes} MiB.",
    "nesting": "The line is nested deeper than the limit of {limit} levels.",
    "newer-format": "This log is in format {format}, and this mq reads up to format {known}. "
    "Upgrade mq to read it.",
    "no-such-format": "There is no log format {format}. This mq writes format {known}.",
    "unknown-type": "Unknown event type `{name}`, in a log written in format {format}. "
    "If a newer mq wrote it, upgrade; if it was edited, undo the edit.",
    "unknown-field": "Unknown field `{name}` in {type}, in a log written in format {format}. "
    "If a newer mq wrote it, upgrade; if it was edited, undo the edit.",
    "bad-value": "This {type} event does not fit format {format}: {complaint}. "
    "If a newer mq wrote it, upgrade; if it was edited, undo the edit.",
    "duplicate-key": "Duplicate key `{name}`. Keep only the right one.",
    "toml": "This looks like TOML, a scenario or a pack, and not a log. "
    "`mq judge FILE --log game.jsonl` makes a log of a scenario.",
    "array": "This is a JSON array, perhaps pretty-printed, and a log has one event on each line. "
    "`jq -c '.[]'` converts it.",
    "pretty-printed": "This is pretty-printed JSON, and a log has one event on each line. "
    "`jq -c .` converts it.",
    "cut-line": f"The line is cut short, so it is not valid JSON. {_RESTORE}",
    "not-json": "The line is not valid JSON from the arrow on: `{quote}`. "
    "A log has one event on each line and nothing else, so mend the line or get another copy.",
    "not-event": "The line is not an event: a JSON object with a `type` and a `seq`.",
    "gzip-read-only": "A gzip log is read-only. For a writable copy, unpack it with gunzip, "
    "or run `mq branch {name} --at {last} -o copy.jsonl`.",
    "wide-read-only": "A {encoding} log is read-only. For a writable copy, save it as UTF-8, "
    "or run `mq branch {name} --at {last} -o copy.jsonl`.",
    "unknown-chance": "This game's chance comes from `{name}`, which this mq does not know. "
    "It can be read, but to play on, upgrade mq.",
    "no-lock": "The log cannot be locked for writing ({cause}). Work on a copy on a local disk.",
    "conflict": "This is a conflict marker of git's: the game went on in two ways, which cannot be merged. "
    "To keep each side as a branch, run `git show :2:./LOG | mq branch - -o ours.jsonl` and "
    "`git show :3:./LOG | mq branch - -o theirs.jsonl`, with this file's name for LOG.",
    "report": "This is the output of `mq log --json` or another command, which lacks the pack and cannot be "
    "replayed. Use the log that it was made from.",
    "no-logs": "There is no log in this folder. A log's name ends in .jsonl or .jsonl.gz.",
    "worker-died": (
        "A process that was reading this log or one near it was ended from outside, perhaps for want "
        "of memory."
    ),
    "reading": "Reading the logs",
    "too-long-to-step": (
        "Only the first {limit:,} events or so can be stepped through. `mq replay` reads the rest."
    ),
    "other-game": "The log has been cut or replaced. What you see is the game as it was.",
}

TOML = {
    "empty": "The file is empty, or holds only comments.",
    "is-log": "This is a game's log, not a TOML pack or scenario. `mq replay` opens it.",
    "is-json": "This is JSON. Packs and scenarios are written in TOML.",
    "too-deep": "Tables and lists nest more than {limit} deep. Look for a bracket that is never closed.",
    "long-number": "This number has far too many digits.",
    "not-ascii": "TOML does not take the character at the arrow: `{quote}`. Type plain, half-width signs, "
    'spaces and quotes ("), and put quotes round other letters, as in [monsters."巨魔"].',
    "thousands": 'A comma cannot stand in a bare number: `{quote}`. Write 1000, 1_000 or "1,000".',
    "duplicate": "Duplicate key: `{quote}` defines what is already defined. Remove one of the two.",
    "open-string": "The quote at the arrow is never closed by a straight one of its kind: `{quote}`.",
    "open-array": "A list lacks a comma or its closing ] at the arrow: `{quote}`.",
    "open-table": "An inline table lacks a comma or its closing }} at the arrow: `{quote}`.",
    "backslash": "A backslash starts an escape in `{quote}`. Double it, or put the text in single quotes.",
    "value": "There is no valid value at the arrow: `{quote}`. Put text in quotes, and write true and false in lower case.",
    "syntax": "The line is not valid TOML from the arrow on: `{quote}`. {cause}.",
    "conflict": "This is a conflict marker of git's. Keep one side, and remove the markers.",
}
