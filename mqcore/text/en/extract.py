MESSAGES = {
    "title": "{log}, from event {start} to event {end}",
    "observed": "Observed, not endorsed: this is what happened, whether or not it should have.",
    "fleeting": "For a moment during the last action: {condition}",
    "written": "Wrote {file} in {lines} lines, from the position after event {start} to event {end}.",
    "backwards": "--to {end} comes before --from {start}.",
    "onto-log": "This is the log itself. Name another file for the scenario.",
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
    "undo-in-pipe": (
        "Event {seq} takes actions back, and they cannot be left out of a log that is piped in. Name the "
        "log's file."
    ),
}
