"""What can be wrong with a pack."""

PACK = {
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
    "not-totals": 'A row is a total from 1 to {most}, or a range such as "2-4".',
    "totals-overlap": "Another row already has the total {total}.",
    "totals-gap": "No row has the total {total}. Add one, or widen a range.",
    "no-links": "At least one kind of link needs a weight above 0. A kind that [links] leaves out weighs 0.",
    # Files and limits
    "is-scenario": "This is a scenario, not a pack. `mq judge` runs it.",
    "not-found": "There is no pack file {path}. Name `core`, or a path from this file's folder.",
    "cycle": "Packs cannot extend each other in a circle, and {path} leads back here.",
    "long-chain": "More than {limit} packs extend one another. Join some of them.",
    "too-many-cards": "The pack has more than {limit:,} cards and rooms, counting copies.",
    "too-large": "Written out in full, the pack is larger than {limit} MiB.",
    "reads-hand": "A card cannot read {path}: a hand is secret. Its size is `cards`.",
    "reads-log": "A card cannot read {path}: it is mq's book-keeping, not part of the game.",
    "reads-sum": "Modifiers, options and `only-if` cannot read {path}, which they help to decide.",
    "no-minus": "This cannot be negative.",
    "no-all": (
        "Only Health that is healed, and cards and gold that are lost, taken or recovered, can be `all`."
    ),
    "not-amount": 'This must be a number, "d6", or the path of a number, such as "target.level".',
    "not-language": "This must be a language tag, such as en or zh-TW.",
    "fixed-option": "A card cannot change this option. It can change {known}.",
    "never-on-table": (
        "A single-use item never lies on a table, so this would do nothing. Give it a `slot`, or `once = "
        "false`."
    ),
    "shared-use": "{other} already has a use with this ID. Each needs its own.",
    "never-drawn": "Only items, abilities and monsters have `drawn`. For a room, use `enter`.",
    "only-at-discard": 'Only a trigger with on = "discard" has this.',
    "long-cost": "A cost can have no more than {limit} effects.",
    "not-a-cost": "A cost is lose, gold, hurt, levels, moves or discard, and falls on its user alone.",
    "cost-gives": "This would be a gain. In a cost it needs a minus.",
    "no-this": "Only a monster or a room has `this`.",
    "n-or-to": "This needs `n` or `to`, and not both.",
    "nothing-to-cancel": (
        "There is nothing to cancel here. It needs `on` or `when` to be `cursed`, `caught`, "
        "`curse-drawn`, `trapped` or `dying`."
    ),
    "no-rows": "A choice needs at least one row.",
    "not-faces": 'A row is a face of a d6, or a range such as "1-3".',
    "rows-overlap": "Another row already has the face {face}.",
    "uncarried-tag": (
        'Nothing carries the tag {tag}. A card or a scenario\'s player gets one with tags = ["{tag}"], '
        "and a new game's player with --tag red={tag}."
    ),
    "tag-slip": (
        "The tag {tag} is much like {near}, which stands in {other}. If they are one tag, spell them alike. "
        'Only if they are two, put tags = ["{tag}"] at the top of the file.'
    ),
    "option-twice": "{name} is given two values, on lines {lines}. Keep one.",
    "text": "The text of {card} may hold a rule, and mq does not read it: “{text}”.",
    "missing-do": 'An effect says what it does, as in {{ do = "hurt", n = 1 }}. `do` is one of {known}.',
    "whole-list": "`{operator}` compares all the tags at once, and each card is a tag too.",
    "target-is-self": (
        "Nothing is aimed at here, so `target` is the munchkin, as `self` is. For the monsters, use "
        "fight.monster-tags."
    ),
    "not-one": "This takes one value, not a list.",
    "not-many": "This takes a list, in square brackets, even for one value.",
    "not-counted": 'This must be the path of a number, such as "fight.helpers".',
    "no-when": "The list is empty. Name a time, or remove `when`.",
    "only-the-drawer": (
        "A card that acts as it is drawn does so for its drawer. To watch another's draw, use "
        "`curse-drawn` or `trapped`."
    ),
    "total-and-more": "A cost with `total` can take no other cards.",
    "attach-astray": (
        "`attach` stands directly in the `effects` of a single-use item or an ability, with no `who` or `if`."
    ),
    "one-target": (
        '`{who}` names only one, so there is nobody to pick among. Give a `who` such as "others" or '
        '"monsters".'
    ),
    "per-needs-n": '`per` multiplies `n`, which must be a number, "d6" or a path.',
    "n-or-total": "`total` is the value of the cards to take, in place of `n`. It is not for gold.",
    "attaches-to-one": "A card is attached to one other, so this takes no `n`, `per` or `total`.",
    "nothing-to-answer": (
        "`whose` says whom an answer is for, and this answers nothing. Give it a `when` such as "
        "`cursed`, or remove it."
    ),
    "monster-option": "A monster concerns only those in its fight, and `{option}` is never read for them.",
    "monster-outside-fight": (
        "A monster concerns only those in its fight, and no fight is on at `{moment}`, so this can "
        "never act. Put it on a room or a house rule."
    ),
    "nobody-fights": "No fight is on at `{moment}`, so `{who}` is always nobody and this can never act.",
    "no-card": "`discard` takes this card from its owner's table, and this lies on nobody's.",
    "needs-monster": "`{do}` acts on a monster, and here its target never is one.",
    "needs-munchkin": "`{do}` acts on a munchkin, and here its target never is one.",
    "needs-fight": "`{do}` needs a fight, and none is on at `{moment}`, so this can never act.",
    "has-left": "`{do}` acts in a fight, which the munchkin has left at `{moment}`, so this can never act.",
    "monsters-dead": "At `win` the fight's monsters are dead, so this can never act.",
    "turn-is-over": "At `turn-end` no Move is left to change, so this can never act.",
    "if-needs-fight": (
        "This can hold only in a fight, and none is on at `{moment}`. Choose another moment, or remove it."
    ),
    "no-such-level": "No munchkin's level, from 1 to 10, meets this. For either of two things, write `or`.",
    "nobody-picks": "`up-to` lets the picker stop short, and here nobody picks.",
    "only-numbers-change": (
        "`change` adds to numbers or takes from them. Put any other option in an entry of its own."
    ),
    "only-if-has-no-target": (
        "`only-if` is about the card's owner, so `target` means `self` there. To ask about whom it is "
        "played on, write `if`."
    ),
    "taken-astray": (
        "What was taken can be read only by an effect: in `n`, `to`, `total` or `per`, or on the right "
        "of its `if`."
    ),
    "no-such-subject": (
        "`{word}` cannot start a path. A path is a role such as `self`, a seat, a monster, a room, "
        "`fight` or `game`, then a dot and a field. To count a tag, write `self.tags.fire`."
    ),
    "ranks-the-table": 'This ranks only cards on the table, so it cannot go with `from = "any"`.',
}
