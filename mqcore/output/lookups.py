"""Looking up rules and cards."""

from typing import Any

from mqcore.languages import Lang
from mqcore.output.state import definitions
from mqcore.storage.files.reading import Source
from mqcore.storage.packs.held import pack_in
from mqcore.storage.packs.load import CORE
from mqcore.text import lookup
from mqcore.text.rulebook import RuleText, rule_text


def find_rules(words: str = "", lang: Lang = "en") -> tuple[RuleText, ...]:
    """The rule with this ID, those that answer these words with the best first, or every rule."""
    return tuple(rule_text(rule, lang) for rule in lookup.find_rules(words))


def find_cards(words: str = "", pack: Source = CORE) -> dict[str, Any]:
    """The cards and rooms with this ID or name, or with all these words, as `mq cards --json` has them."""
    loaded = pack_in(pack)
    try:
        found = lookup.find_cards(loaded, words)
    except lookup.NotFound:
        found = []
    return definitions(loaded, {thing.id for thing in found})
