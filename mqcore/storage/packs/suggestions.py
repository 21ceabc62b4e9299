"""What people write when they guess at the card language, and what they should write instead."""

import re
from collections.abc import Collection, Iterator
from typing import Final, get_args

from mqcore.model.cards import On
from mqcore.model.pack import Pack
from mqcore.notation.words import normalise

_KEYS: Final = (
    # The guesses, a key that shows the kind of table, and what to write there.
    ("against vs versus bonus-against bonus-vs", "bad", 'conditional = [{ class = "wizard", bonus = 3 }]'),
    (
        "against vs versus bonus-against bonus-vs",
        "conditional",
        'conditional = [{ if = "fight.monster-tags has undead", bonus = 3 }]',
    ),
    ("against vs versus tag tags", "treasures", 'if = "self.tags has wizard"'),
    ("against vs versus tag tags", "min-level", 'if = "fight.monster-tags has undead"'),
    ("max-health health-limit max-hp hp life hearts", "health", "health"),
    ("hand-limit hand-size max-hand max-cards", "turn.charity", "turn.charity = 6"),
    ("hand-limit hand-size max-hand max-cards", "options", "options = { turn.charity = 6 }"),
    ("wins-ties win-ties ties ties-win tie", "fight.compare", 'fight.compare = "at-least"'),
    ("wins-ties win-ties ties ties-win tie", "options", 'options = { fight.compare = "at-least" }'),
    ("no-escape no-flee cannot-flee can-flee", "flee.result", 'flee.result = "never"'),
    ("no-escape no-flee cannot-flee can-flee", "options", 'options = { flee.result = "never" }'),
    ("auto-escape always-escape", "options", 'options = { flee.result = "always" }'),
    ("ignores ignore", "options", 'options = { if = "self.level <= 3", monster.ignores = true }'),
    ("no-help no-helpers cannot-help alone", "help.max", "help.max = 0"),
    ("no-help no-helpers cannot-help alone", "options", "options = { help.max = 0 }"),
    ("no-items ignore-items ignores-items", "options", "options = { fight.items = false }"),
    ("escape run-away run flee-bonus escape-bonus", "flee", "flee"),
    ("strength attack combat power plus modifier n", "bonus", "bonus"),
    ("strength", "bad", "level"),
    ("level", "min-level", "bonus"),
    ("bonus strength", "cost", 'effects = [{ do = "boost", n = 1, who = "self" }]'),
    ("curses races classes", "abilities", "[abilities.ID]"),
    ("treasures weapons equipment", "items", "[items.ID]"),
    ("bonus", "bad", 'conditional = [{ class = "wizard", bonus = 3 }]'),
    ("bad-stuff badstuff punishment effects", "bad", "bad"),
    ("gold price cost worth", "value", "value"),
    ("hands type kind", "slot", "slot"),
    ("type", "kind", "kind"),
    ("race class usable-by only-for requires for", "only", "only"),
    ("not not-for except not-usable-by forbidden", "only-if", 'only-if = "self.class != thief"'),
    ("condition", "only-if", "only-if"),
    ("undead type kind keywords", "tags", 'tags = ["undead"]'),
    ("sex gender", "only-if", 'only-if = "self.tags has female"'),
    ("sex gender", "min-level", 'if = "self.tags has female"'),
    ("sex gender", "tags", 'tags = ["female"]'),
    ("description rule rules ability", "text", "text"),
    ("when trigger event moment", "on", "on"),
    ("on", "triggers", 'triggers = [{ on = "win", effects = [...] }]'),
    ("do then effect", "effects", "effects = [{ do = ... }]"),
    ("condition when only-if unless", "if", "if"),
    ("otherwise or or-else instead", "else", "else"),
    ("value worth price cost gold", "min-value", "min-value"),
    ("bonus strength", "tags", "n"),
    ("amount value count number", "n", "n"),
    ("each for-each times multiply", "n", "per"),
    ("up-to max most", "targets", "targets"),
    ("target whom on", "who", "who"),
    ("slot kind type card", "what", "what"),
    ("tag tagged", "with", "with"),
    ("random", "pick", 'pick = "random"'),
    ("max limit per-fight per-turn uses", "times", "times"),
    ("what from n", "do", 'do = "lose"'),
)
_VALUES: Final = {
    "what": (
        ("hand cards-in-hand", 'from = "hand"'),
        ("hat helmet headgear", "head"),
        ("armor armour", "body"),
        ("shoes boots footgear footwear", "feet"),
        ("equipment gear treasure", "item"),
        ("big big-item", 'with = "big"'),
        ("small small-item", 'without = "big"'),
        ("all everything items", 'n = "all"'),
        ("level levels", '{ do = "levels", n = -1 }'),
        ("gold money", '{ do = "gold", n = -100 }'),
        ("health hp life", '{ do = "hurt", n = 1 }'),
    ),
    "do": (
        ("damage wound health lose-health", "hurt"),
        ("die death dead", "kill"),
        ("lose-level lose-levels", '{ do = "levels", n = -1 }'),
        ("gain-level gain-levels level-up gain", '{ do = "levels", n = 1 }'),
        ("pay lose-gold", '{ do = "gold", n = -100 }'),
        ("bonus strength", "boost"),
        ("take", "steal"),
        ("flee run run-away", "escape"),
        ("teleport", "move"),
        ("treasure treasures", '{ do = "draw", deck = "treasure" }'),
    ),
    "on": (
        ("kill killed victory won defeat defeated", "win"),
        ("flee fled run-away", "escape"),
        ("fight fight-start combat encounter", "meet"),
        ("start-of-turn start", "turn-start"),
        ("end-of-turn end", "turn-end"),
        ("die dies died", "death"),
        ("bad-stuff", "caught"),
        ("draw", "drawn"),
    ),
    "who": (
        ("everyone everybody players", "all"),
        ("opponents rivals", "others"),
        ("me you owner player user", "self"),
        ("victim", "target"),
        ("helper", "helpers"),
        ("rest everyone-else", "all-but-target"),
        ("adjacent nearby", "near"),
        ("left", "next"),
        ("right", "previous"),
    ),
    "slot": (
        ("weapon one-hand 1-hand", "hand"),
        ("2-hands two-handed", "two-hands"),
        ("hat helmet headgear", "head"),
        ("armor armour", "body"),
        ("shoes boots footgear footwear", "feet"),
        ("none other", "accessory"),
    ),
    "compare": (("ties tie ties-win", "at-least"),),
    "when": (("combat battle", "fight"), ("always anytime", "any"), ("curse", "cursed")),
    "kind": (("enhancer spell event", "special"), ("trap", "curse")),
    "pick": (("highest biggest", "best"), ("choose choice owner", "victim")),
}
_EFFECTS: Final = '[{ do = "hurt", n = 1 }]'
_FORMS: Final = {
    **dict.fromkeys(("effects", "bad", "power", "enter", "else"), _EFFECTS),
    "cost": '[{ do = "lose", from = "hand" }]',
    "conditional": '[{ class = "wizard", bonus = 3 }]',
    "triggers": '[{ on = "win", effects = [...] }]',
    "tags": '["undead"]',
}
_OTHER_FORMS: Final = {
    "uses": "uses.rage = { cost = [...], effects = [...] }",
    "flee": 'options = { flee.result = "never" }',
}
_SEVERAL: Final = {
    "class": 'if = "self.class == wizard or self.class == cleric"',
    "race": 'if = "self.race == elf or self.race == dwarf"',
    "only": 'only-if = "self.class == wizard or self.race == elf"',
    "if": 'if = "... and ..."',
    "on": 'triggers = [{ on = "win", ... }, { on = "lose", ... }]',
    "uses": "uses.rage = { cost = [...], effects = [...] }",
}
_PHRASES: Final = (
    (r"^not (\S+) ==", r"\1 !="),
    (r"^not (\S+) has", r"\1 lacks"),
    (r"^(\S+) == ([\w-]+), ?([\w-]+)$", r"\1 == \2 or \1 == \3"),
    (r"\b(target|fighter|active) ([!=]=) (self|target)\b(?!\.)", r"\1.seat \2 \3"),
    (r"\s*&&\s*", " and "),
    (r"\s*\|\|\s*", " or "),
    (r"\b(player|munchkin|me|my|you|owner)\.", "self."),
    (r"(^| and | or )(level|class|race|health|gold|tags|sex|gender|cards)\b(?!\.)", r"\1self.\2"),
    (r"\b(self|target) is (not )?(?:an? )?", lambda m: f"{m[1]}.tags {'lacks' if m[2] else 'has'} "),
    (r"\b(monsters?|enemy) is (not )?", lambda m: f"fight.monster-tags {'lacks' if m[2] else 'has'} "),
    (r" is not | <> ", " != "),
    (r" is | = ", " == "),
    (r" (contains|includes) ", " has "),
    (r" (has no|has not|not has) ", " lacks "),
    (r"\b(monsters?|enemy|fight)\.(tags?|type)\b|\bfight\.monsters(?= has| lacks)", "fight.monster-tags"),
    (r"\.(sex|gender)\b", ".tags"),
    (r"tags ==", "tags has"),
    (r"tags !=", "tags lacks"),
    (r"\.(class|race) has ", r".\1 == "),
    (r"\.(class|race) lacks ", r".\1 != "),
    (r"\.(hand-size|hand)(?= [<>=!]+ \d)", ".cards"),
    (r"\bhelpers?\.(class|race) ==", "fight.munchkin-tags has"),
)


def guessed_key(word: str, known: Collection[str], could_be: Collection[str]) -> str | None:
    """What was meant by a key that a table with the `known` keys cannot have. Of these, some `could_be`."""
    word = re.sub("[_ .]", "-", word)
    moment = re.sub("^(on|when|after|if)-", "", word)
    if "triggers" in known and word != moment:
        on = moment if moment in get_args(On) else guessed_value("on", moment, get_args(On))
        if on:
            return f'triggers = [{{ on = "{on}", effects = [...] }}]'
    guesses = (meant for words, sign, meant in _KEYS if word in words.split() and sign in known)
    return next((meant for meant in guesses if meant in could_be or _is_example(meant)), None)


def guessed_value(key: str, word: str, known: Collection[str]) -> str | None:
    word = word.replace("_", "-").replace(" ", "-")
    guesses = (meant for words, meant in _VALUES.get(key, ()) if word in words.split())
    return next((meant for meant in guesses if meant in known or _is_example(meant)), None)


def _is_example(meant: str) -> bool:
    return "=" in meant or "[" in meant


def for_several(key: str) -> str | None:
    """How to say with several values what this key says with one."""
    return _SEVERAL.get(key)


def usual_form(key: str) -> str | None:
    """An example, for a key whose value has the wrong shape."""
    name = normalise(key).rpartition(".")[2].partition("[")[0]
    return f"{name} = {_FORMS[name]}" if name in _FORMS else _OTHER_FORMS.get(name)


def guessed_conditions(text: str, pack: Pack) -> Iterator[str]:
    """What may have been meant by a condition that cannot be read. The caller tries each."""
    if re.fullmatch(r"[\w-]+", text):
        if text in pack.ability:
            yield f"self.{pack.ability[text].kind} == {text}"
        yield f"{'self.tags' if text in ('male', 'female') else 'fight.monster-tags'} has {text}"
    for pattern, meant in _PHRASES:
        text = re.sub(pattern, meant, text)
    yield text
