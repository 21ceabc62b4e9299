MESSAGES = {
    # The shape of a value
    "unknown-key": "Unknown key. The keys here are {known}.",
    "repeated-key": "Duplicate key: {name} is given twice, since case and width do not count. Remove one.",
    "missing-key": "The key {name} is missing. Add it.",
    "unknown-value": "Unknown value. Use one of {known}.",
    "not-text": "This must be text, in quotes.",
    "not-flag": "This must be true or false.",
    "not-number": "This must be a whole number.",
    "not-list": "This must be a list, in square brackets.",
    "not-table": "This must be a table, such as {{ key = value }}.",
    "wrong-length": "This must be a list of {n} values, in square brackets.",
    "out-of-range": "This must be from {least:,} to {most:,}.",
    # IDs
    "bad-id": "An ID is up to {limit} letters, digits and hyphens, not a number. Put the rest in `name`.",
    "reserved-id": "The word {id} is reserved. Choose another ID.",
    "shared-id": "This ID is already that of {other}. Cards and rooms each need their own.",
    "no-likeness": "The pack that this file builds on has no {id} of this kind for `like` to start from.",
    "no-identity": "The pack has no race or class {id}.",
    "no-race": "The pack has no race {id}.",
    "no-class": "The pack has no class {id}.",
    # Sense
    "needs-slot": "Only equipment can have this. Give the item a `slot`, or use `effects`.",
    "has-slot": "Equipment is worn, not played, so it cannot have this. Remove it, or remove `slot`.",
    "not-a-class": 'Only a card of kind "class" has a power.',
    "no-level": "No level is at least min-level and at most max-level. Swap them.",
    "mixed-targets": (
        'No target suits both an effect on a monster and one on a munchkin. Add who = "self" to the latter.'
    ),
    "no-links": "At least one kind of link needs a weight above 0. A kind that [links] leaves out weighs 0.",
    # Files and limits
    "is-scenario": "This is a scenario, not a pack. `mq judge` runs it.",
    "not-found": "There is no pack file {path}. Name `core`, or a path from this file's folder.",
    "cycle": "Packs cannot extend each other in a circle, and {path} leads back here.",
    "long-chain": "More than {limit} packs extend one another. Join some of them.",
    "too-many-cards": "The pack has more than {limit:,} cards and rooms, counting copies.",
    "too-large": "Written out in full, the pack is larger than {limit} MiB.",
}
