MESSAGES = {
    # Headings
    "play": "Under {rulesets}",
    "outcome": "Outcome under {rulesets}",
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
        "The seed chose {values}. To name the Boss, place it in the Entrance with boss = true."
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
    "hangs-on-seed": (
        "Line {lines} leaves chance to the seed, and the ruling may hang on it. Give it in brackets.|"
        "Lines {lines} leave chance to the seed, and the ruling may hang on it. Give it in brackets."
    ),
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
    "texts": "Text that was not applied",
    "text": "Its text",
    "applied": "Applied",
    "not-applied": "The text of {cards} was not applied. If it holds a rule, this ruling ignores that rule.",
    "texts-advice": (
        'mq does not read `text`. Write a rule as data, such as conditional = [{{ class = "wizard", '
        'bonus = 3 }}] for "+3 against wizards": see docs/cards.md.'
    ),
}
