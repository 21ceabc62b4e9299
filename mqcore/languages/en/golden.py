"""`mq cover`."""

COVER = {
    "working": "Covering the pack",
    "no-folder": "There is no such folder. With --write, mq makes one where nothing has that name.",
    "no-pack-file": "A scenario has to name its pack, so --pack takes a pack's file or a built-in pack here.",
    "failing": "This case fails whatever its golden file says, so it does not count. `mq judge` tells why.",
    "covered": "Covered",
    "unwritten": "No case yet",
    "beyond": "Could not be covered",
    "more": "{cases} and {n} more",
    "written": "Wrote 1 scenario in {folder}.|Wrote {n} scenarios in {folder}.",
    "total": "1 case covers {covered} of {parts} parts.|{n} cases cover {covered} of {parts} parts.",
    "to-write": "--write would add cases for 1 more.|--write would add cases for {n} more.",
    "not-covered": "1 could not be covered.|{n} could not be covered.",
    "others": (
        "1 scenario names another pack, and does not count.|{n} scenarios name another pack, and do "
        "not count."
    ),
    "next": (
        "To record their golden files, name the folder as mq_folders in pytest's configuration, and "
        "run: pytest --snapshot-update"
    ),
    "why-text": (
        "It, a card that it names or a house rule has a `text`, so its scenarios would get no ruling. "
        "Write the rule as data, and move the words to `flavour`."
    ),
    "why-no-copies": "It has no copies, so it is in no game.",
    "why-odds": "These weights change only the odds, and a case gives all of its chance.",
    "why-setup": "It acts only in setup, and a scenario starts later. A log in the folder would cover it.",
    "why-gone": "Without it, every position that mq tried played the same. Perhaps it can never act.",
    "why-always": "mq found no position in which `{clause}` is false and that matters.",
    "why-never": "mq found no position in which `{clause}` holds and that matters.",
    "why-to": "As {values}, it played the same in every position that mq tried.",
    "refused": "refused, when this was written",
    "worker-died": "A worker process was killed, perhaps for lack of memory. Nothing was written.",
}
