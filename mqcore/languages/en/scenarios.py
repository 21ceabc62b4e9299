"""Scenarios, disputes and their rulings."""

JUDGE = {
    # Headings
    "play": "Under {rulesets}",
    "outcome": "Outcome under {rulesets}",
    "unfold": "The play, and the rules",
    "side-by-side": "Side by side",
    "rules": "The rules that decided it",
    "also-applied": "Also applied: {rules}.",
    "blanked": (
        "Note: [rooms.{room}] replaces the pack's room of that ID with a bare one. "
        'To keep its arrows and rules, add like = "{room}".'
    ),
    # The script
    "refused": "Refused: {why}",
    "from-seed": "Not given, so the seed chose {values}.",
    "from-seed-at-start": (
        "The seed chose {values}. To name the Boss, place it in the player's room with boss = true."
    ),
    "spare": "These rules have no use for {values}.",
    "miss": "Wanted {wanted}, but {path} is {actual}.",
    "by-rule": "{sentence} ({rule})",
    "set-on-line": "Last set by line {line}: {event}",
    "set-at-start": "Last set as play began: {event}",
    "never-set": "Nothing has changed it since the position.",
    "not-refused": "Wanted a refusal, but the action was allowed.",
    "other-rule": "Wanted a refusal by {wanted}, but it was by {actual}.",
    "at-line": "Line {line}: {what}",
    "held": "ok",
    "failed": "FAIL",
    "error": "ERROR",
    # The outcome
    "of": "{who}: {what}",
    "changed": "{field} {new} (was {old})",
    "now-in": "now in {room}",
    "gains": "{field} gains {cards}",
    "loses": "{field} loses {cards}",
    "off-the-map": "off the map",
    "yes": "yes",
    "no": "no",
    "refilled": (
        "With fewer monsters than players, the house rule adds one before any moves. To keep it out of the "
        "question, put roam.refill = false under [options]."
    ),
    "unplaced": (
        "The monster {ids} is defined, but has no `at` and so is not on the map.|"
        "The monsters {ids} are defined, but have no `at` and so are not on the map."
    ),
    "ran": "The script runs to its end.",
    "all-hold": "The expectation holds.|The {n} expectations hold.",
    "some-fail": "Expectations that fail: {n} of {total}.",
    "stopped": "The script stops at line {line}. {why}",
    # Side by side
    "same": "The outcome is the same under {rulesets}.",
    "row-at-line": "{what} (line {line})",
    "fate-accepted": "allowed",
    "fate-refused": "refused ({rule})",
    "fate-impossible": "impossible chance",
    "fate-skipped": "skipped",
    "fate-unreached": "not reached",
    "option": "{name} ({old} in {ours}, {new} in {theirs})",
    "one-option": "The option {options} makes the difference.",
    "all-options": "Together, the options {options} make the difference.",
    "any-option": "Any one of the options {options} makes the difference.",
    "no-option": "No option parts {ours} from {theirs} here: the script expects a refusal under only one.",
    # The fields of paths
    "field-level": "level",
    "field-health": "Health",
    "field-gold": "gold",
    "field-moves": "Move",
    "field-strength": "strength",
    "field-at": "room",
    "field-race": "race",
    "field-class": "class",
    "field-hand": "hand",
    "field-table": "table",
    "field-cards": "cards in hand",
    "field-base": "base",
    "field-marker": "marker",
    "field-floor": "floor",
    "field-north": "north link",
    "field-east": "east link",
    "field-south": "south link",
    "field-west": "west link",
    "field-on": "A fight is on",
    "field-munchkins": "Munchkins fighting",
    "field-monsters": "Monsters fighting",
    "field-munchkin-total": "Munchkins' total",
    "field-monster-total": "Monsters' total",
    "field-turn": "Turn",
    "field-active": "Whose turn it is",
    "field-waiting": "The game waits on",
    "field-over": "The game is over",
    "field-winners": "Winners",
    "monsters-on-map": "Monsters on the map",
    # Many scenarios
    "total": (
        "{n} scenario: {passed} passed, {failed} failed.|{n} scenarios: {passed} passed, {failed} failed."
    ),
    "unreadable": "{n} could not be read.",
    "empty-folder": "There is no scenario in this folder. `mq scenario FILE` writes one to start from.",
    # The commands
    "one-log": "--log writes one game. Give one scenario file, and at most one ruleset.",
    "written": "Wrote {file}. Change it to match your table, then run: mq judge {quoted}",
    "field-spares": "backpack",
    "field-belt": "belt",
    "field-own-tags": "list of own tags",
    "field-tags": "tags",
    "field-bonus": "total bonus",
    "field-sales": "sales this turn",
    "field-fighter": "The fighter",
    "field-helpers": "Helpers",
    "field-must-flee": "The munchkins must flee",
    "field-round": "Round",
    "field-munchkin-tags": "Munchkins' tags",
    "field-monster-tags": "Monsters' tags",
    "field-lowest-level": "Lowest level",
    "field-highest-level": "Highest level",
    "unmet": "Conditions that were false",
    "unmet-conditional": "{card} ({what}) did not count for {who}: it would only if {condition}.",
    "unmet-options": "{card} ({what}) did not hold for {who}: it would only if {condition}.",
    "unmet-only-if": "{card} did nothing for {who}: it can be used only if {condition}.",
    "unmet-trigger": "{card} did not act when its moment came ({what}): it would only if {condition}.",
    "unmet-effect": "An effect of {card} skipped {who}: it applies only if {condition}.",
    "unmet-use": "{who} could not use {card}: that is allowed only if {condition}.",
    "no-ruling-heading": "No ruling",
    "no-ruling": "There is no ruling: mq cannot be sure of the answer from what it was given.",
    "undecided": "There is no ruling. {cause}",
    "doubted": "DOUBT",
    "without-ruling": "{n} had no ruling.",
    "no-log": "This log was not written, since there is no ruling.",
    "applies-only": "All that it knows of {card} is this: {applied}",
    "add": "To mend it, write:",
    "as-data": "Write that rule as data, and move the words from `text` to `flavour`. If these lines say the same, put them in place of `text`:",
    "as-example": "Write any rule that is missing as data: docs/designers/cookbook.md has the patterns. Afterwards, or if it holds no rule, move the words from `text` to `flavour`:",
    "for-example": "A rule looks like this:",
    "texts": "Text that was not applied",
    "text": "Its text",
    "applied": "Applied",
    "not-applied": "The text of {cards} was not applied. By what mq knows, it takes no part here.",
    "texts-advice": (
        'mq does not read `text`. Write a rule as data, such as conditional = [{{ class = "wizard", '
        'bonus = 3 }}] for "+3 against wizards", and move the words to `flavour`: see docs/designers/cards.md.'
    ),
    "field-worth": "items' value",
    "field-items": "number of items",
    "field-weapons": "number of weapons",
    "field-headgear": "number of pieces of headgear",
    "field-armour": "number of pieces of armour",
    "field-footwear": "number of pieces of footwear",
    "field-curses": "number of curses",
    "field-die": "die",
    "field-foes": "number of monsters",
    "field-kills": "number of kills",
    "field-seat": "seat",
    "field-races": "number of races",
    "field-classes": "number of classes",
    "field-margin": "Munchkins' lead",
    "count-tags": "number of cards that count as {tag}",
    "count-munchkin-tags": "Munchkins who count as {tag}",
    "count-monster-tags": "Monsters that count as {tag}",
}

SCENARIO = {
    # The file
    "is-pack": "This has no players and no script. If it is a pack, `mq cards --pack` opens it.",
    "too-few-players": (
        "A scenario needs 2 to 4 players (rule setup.players). An empty table such as [players.blue] will do."
    ),
    "needs-like": 'A table is a whole definition. Give it a `level`, or add like = "{id}" for the pack\'s.',
    "script-astray": "The script belongs to the table [play]. Put the line [play] above it.",
    "not-a-seat": 'The seats are red, blue, green and yellow. A name goes in the table: name = "Ann".',
    "cards-go-in-lists": 'List face-up cards, even race and class, in table = ["axe"], and others in `hand`.',
    # The position
    "blanked": "This would replace the pack's {id} with a bare one, which has none of its rules. For one of your own, give it a `name` or another ID.",
    "nowhere": "{id} has `{name}` but no `at`, so it is nowhere. Say where it is, or remove `{name}`.",
    "no-such-card": "There is no card `{word}`. Define it in [items] or [abilities], or see `mq cards`.",
    "no-such-room": "There is no room `{word}` on the map. A room is a table in [rooms] with an `at`.",
    "off-the-map": "{room} is not on the map. Give [rooms.{room}] an `at`, such as [1, 0].",
    "entrance-searched": "The Entrance is never searched. Remove this.",
    "marker-disagrees": "A room that was ransacked {n} times cannot have the marker {marker}. Remove either.",
    "not-an-enhancer": '{card} does not enhance a monster. It needs an effect such as do = "enhance".',
    "no-boss": (
        "There is one Boss at most. It has no base, and stands with the active player, who is level 10 and, "
        "unless boss.room says otherwise, in the Entrance."
    ),
    "off-turn": 'It is {active}\'s turn, so {seat} cannot have done this. Set turn = "{seat}" in [play].',
    "moves-and-spent": "`moves` and `spent` say the same in two ways. Remove one.",
    "too-many-moves": "{seat} has at most {full} Move. The option setup.moves raises that.",
    "no-class": "{seat} has no class on the table, and so no power to have used.",
    "not-reusable": "{card} is neither a class nor a reusable item. A spent card goes in [play] discards.",
    # Open chance
    "one-colour": (
        "There are fewer monsters than players, so a new one comes first, and {colour} would go to its base "
        "and not to the move. If your table adds no monster, turn that rule off."
    ),
    "both-colours": "If it does, give two colours in place of this line's one: the base's, and then the move's.",
    "some-ways": (
        "Whether this line can be played hangs on chance that is not given. With a chance of {chance}, it "
        "cannot: {cause} Put what came in the brackets of the lines before it, in place of these examples."
    ),
    "unanswered": (
        "With a chance of {chance}, the game waits here for a choice by {seat} (rule {rule}). Answer it "
        "before this line. Where the choice does not come up, the answer is skipped."
    ),
    "unknown-card": (
        "This turns on a card that was drawn face down. Name it in the brackets of the line that draws it, "
        "in place of the word in capitals."
    ),
    "which-monster": (
        "The answer hangs on which monster comes, and the file does not say what is in your deck. Describe "
        "the one that came in [monsters], and give its ID in place of MONSTER. Or begin the file with pack = "
        '"none" if none came, or with the pack that you play with.'
    ),
    "which-room": (
        "The answer hangs on which room is found, and the file does not say what is in your deck. Describe "
        "what came in [rooms] and [monsters], and give the IDs in place of the words in capitals. Or begin "
        'the file with the pack that you play with, such as pack = "core".'
    ),
    "too-many-ways": (
        "By this line, the chance that is not given can fall in more than {limit:,} ways. Put what you "
        "remember in brackets, in place of these examples."
    ),
    # The script
    "long-script": "The script has more than {limit:,} lines. Split it into several scenarios.",
    "no-such-line": "A line is an action, or starts with `expect`, `set` or `#`. This starts with `{word}`.",
    "no-such-rule": "There is no rule `{word}`. `mq rules` lists them.",
    "waits-first": "{cause} Here it first waits for a choice by {seat} (rule {rule}).",
    "not-a-setting": "`{text}` does not have the form `set PATH = VALUE`.",
    "nothing-to-refuse": "`expect refused` goes after the action that should be refused.",
    "not-limited": "{card} has no such trigger with `times`, and no other is counted.",
    "does-not-attach": "{card} has no `attach` effect.",
    "not-a-twin": "The ID of a copy or a double is that of its card and a number, as in [monsters.troll-2].",
}

TEMPLATE = {
    "scenario": '''\
# Change this to match your table, then run `mq judge` on it.
title = "A tie goes to the monster"
question = "I matched its total exactly. Did I win?"

# Two to four of red, blue, green and yellow. It is the first one's turn.
[players.red]
level = 4
at = "crypt"
table = ["axe"]         # face-up cards; also hand, health, gold, name

[players.blue]          # level 1, in the Entrance, with no cards
hand = ["tonic"]

# The Entrance is at [0, 0]. x runs east and y north.
[rooms.crypt]
at = [1, 0]

# Describe the cards from your box. Their IDs are yours to choose.
[monsters.troll]
level = 7
at = "crypt"
base = "blue"
conditional = [{ if = "self.level >= 6", bonus = 3 }]   # +3 against level 6 or more
bad = [{ do = "hurt", n = 1 }]

[items.axe]
slot = "hand"
bonus = 2

[items.tonic]
effects = [{ do = "boost", n = 3 }]

# One action a line, such as: ask blue, flee west [5], blue: play tonic on red.
# Brackets give the dice: the munchkins', then the monsters'.
# Write _ for a die that nobody remembers, and the ruling gives the odds.
# `expect` lines are optional. They make the ruling a test.
[play]
script = """
red: fight [4 vs 3]
expect red.health == 3 and troll.at == crypt
"""
''',
}
