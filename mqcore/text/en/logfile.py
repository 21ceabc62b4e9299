_RESTORE = "Restore it from another copy of the log."

MESSAGES = {
    "damaged": "{cause} The last event that can still be replayed is {last}.",
    "withheld": "This line is damaged. The cause could give away a secret, so it is shown only without --as.",
    "torn": "Warning: the last group is incomplete and was never confirmed, so the log ends at event {last}.",
    "set-aside": "The incomplete group has been saved aside in {aside}, and removed from the log.",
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
    "shared-line": "Two events share this line. Put a line break between them.",
    "curly-quotes": 'Curly quotes are not valid JSON. Replace them with straight ones (").',
    "code-fence": "This is a Markdown code fence, as a chat program adds. Remove the ``` lines.",
    "bare-cr": "The lines end in CR alone. Save the file with LF or CRLF line endings.",
    "cut-line": f"The line is cut short, so it is not valid JSON. {_RESTORE}",
    "not-json": "The line is not valid JSON. If this is a log, restore it from another copy.",
    "not-event": "The line is not an event: a JSON object with a `type` and a `seq`.",
    "gzip-read-only": "A gzip log is read-only. For a writable copy, unpack it with gunzip, "
    "or run `mq branch {name} --at {last} -o copy.jsonl`.",
    "utf16-read-only": "A UTF-16 log is read-only. For a writable copy, save it as UTF-8, "
    "or run `mq branch {name} --at {last} -o copy.jsonl`.",
    "unknown-chance": "This game's chance comes from `{name}`, which this mq does not know. "
    "It can be read, but to play on, upgrade mq.",
    "no-lock": "The log cannot be locked for writing ({cause}). Work on a copy on a local disk.",
    "conflict": "This is a conflict marker of git's: the game went on in two ways, which cannot be merged. "
    "To keep each side as a branch, run `git show :2:./LOG | mq branch - -o ours.jsonl` and "
    "`git show :3:./LOG | mq branch - -o theirs.jsonl`, with this file's name for LOG.",
    "line-numbers": "Line numbers were copied with the log. Remove all before the first {{ of each line.",
    "invisible": "An invisible character, U+{code:04X}, such as a zero-width space, was pasted in here. "
    "Remove it, or have the log sent as a file.",
    "full-width": "JSON does not take the full-width '{wide}' here. Type '{plain}' instead.",
    "report": "This is the output of `mq log --json` or another command, which lacks the pack and cannot be "
    "replayed. Use the log that it was made from.",
    "comment": "This is a comment, which a log cannot hold. Remove the line.",
    "spare-comma": "A comma has nothing after it, which JSON does not allow. Remove it.",
}
