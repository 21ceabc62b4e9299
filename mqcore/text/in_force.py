"""A rule as it stands in one game: its text under the options that the game, or a card, has changed."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Final, NamedTuple

from mqcore.languages import Lang, rule_amendments
from mqcore.model import events as ev
from mqcore.model.errors import Refused
from mqcore.model.options import CardOptions, Options, OptionValue, rule_id
from mqcore.model.pack import Find
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.reducers.groups import Moment
from mqcore.rules.applicable import option_and_source
from mqcore.text.blocks import Article, WithCode
from mqcore.text.names import mentions
from mqcore.text.narrator import typed
from mqcore.text.phrases import clauses, if_any, phrase, prose
from mqcore.text.rulebook import rule_parts, rule_text
from mqcore.text.search_table import rows_in_words

Parts = tuple[tuple[str, str], ...]
"""Labels and their text."""

_DEFAULTS: Final = Options().by_rule()
_OF_CARDS: Final = {rule_id(name): name for name in CardOptions.__struct_fields__[2:]}
_WITH_THE_NEW_CARD: Final = ("cards_races", "cards_classes")


class Citation(NamedTuple):
    """A rule, and the state in which it was applied."""

    rule: Rule
    state: State
    by_cards: tuple[tuple[str, OptionValue, str], ...] = ()
    """Each option behind its text that a card changed there, with the value and the card."""


def amended(
    rule: Rule, values: Mapping[str, OptionValue], lang: Lang, search: tuple[Find, ...] = ()
) -> str | None:
    """The rule's whole text under these options and a pack's own table. None if it is the reference's."""
    entry = rule_text(rule, lang)
    text = usual = prose(filter(None, (entry.stated, entry.ruling)), lang)
    if search and rule is Rule.SEARCH_TABLE:
        text = phrase(lang, "rule.own-search-table", rows=clauses(rows_in_words(search, lang).values(), lang))
    is_whole: set[str] = set()
    for option, only, old, new in _amendments(rule, lang):
        value = values[option]
        if value == _DEFAULTS[option] or only not in ("", typed(value)) or option in is_whole:
            continue
        said = f"{value:,}" if isinstance(value, int) else if_any(lang, f"card.slot-{value}") or value
        text = text.replace(old or text, new.format(value=said), 1)
        is_whole.update([] if old else [option])
    if text == usual and entry.option and values[rule] != _DEFAULTS[rule]:
        # A language may have the rule, and not yet its amendments.
        return prose((usual, entry.option.meaning), lang)
    return None if text == usual else text


@lru_cache(maxsize=16)
def all_amended(options: Options, search: tuple[Find, ...], lang: Lang) -> dict[str, str]:
    """The text of each rule that these options, or a pack's own search table, change."""
    values = options.by_rule()
    return {rule.value: text for rule in Rule if (text := amended(rule, values, lang, search))}


@cache
def _amendments(rule: Rule, lang: Lang) -> list[tuple[str, str, str, str]]:
    return [
        (option, only, old, new)
        for key, entries in rule_amendments(lang).items()
        for option, _, only in [key.partition("=")]
        for about, old, new in entries
        if about == rule
    ]


def cite(rule: Rule, state: State, seats: Iterable[str] = (), after: State | None = None) -> Citation:
    """The rule as it stands for these munchkins or, if none is named, for those in the fight."""
    found = []
    for option in dict.fromkeys(option for option, *_ in _amendments(rule, "en")):
        name = _OF_CARDS.get(option, "")
        read_in = after if after and name in _WITH_THE_NEW_CARD else state
        if name not in read_in.pack.changing:
            continue
        whose = [seat for seat in seats if seat in state.seats]
        if state.fight and (not whose or name == "fight_compare"):
            whose = list(state.fight.munchkins)
        if state.fight and name == "help_max":
            whose = [state.fight.fighter]
        held = [option_and_source(read_in, read_in.player(seat), name) for seat in whose]
        # Ties win if they do for anyone.
        held = [pair for pair in held if pair[0] == "at-least"] or held
        found += [(option, value, card) for value, card in held if card][:1]
    return Citation(rule, state, tuple(found))


def cite_refusal(refused: Refused, state: State) -> Citation:
    """As it stands for the seat that tried the action, or for the helper who is barred or too far."""
    is_helpers = refused.rule in (Rule.HELP_GIVE, Rule.HELP_RANGE)
    concerned = refused.details.get("seat") if is_helpers else refused.seat
    return cite(refused.rule, state, [str(concerned or state.waiting)])


def cite_events(moments: Iterable[Moment], before: State | None = None) -> Iterator[tuple[int, Citation]]:
    """Each rule that an event applied, with the event's `seq`."""
    dying: dict[str, State] = {}
    for event, state in moments:
        before = before or state
        if isinstance(event, ev.Consequence):
            seat = getattr(event, "seat", "")
            if isinstance(event, ev.MunchkinDied):
                dying[seat] = before
            # The cards of the dead are gone by the time that they return.
            is_return = event.rule in (Rule.DEATH_RETURN, Rule.DEATH_GOLD)
            read_in = dying.get(seat, before) if is_return else before
            hops = event.hops if isinstance(event, ev.MonsterRoamed) else ()
            for rule in (*(hop.rule for hop in hops), event.rule):
                yield event.seq, cite(rule, read_in, [seat], state)
        before = state


def text_in_force(citation: Citation, lang: Lang) -> str | None:
    """None if the rule holds as the reference has it."""
    rule, state, by_cards = citation
    usual = state.options.by_rule()
    text = amended(rule, usual | {option: value for option, value, _ in by_cards}, lang, state.pack.search)
    if cards := dict.fromkeys(card for option, value, card in by_cards if value != usual[option]):
        text = text or prose((body for _, body in _as_written(rule, lang)), lang)
        # A card's name is a user's text, in which a backtick is not code.
        names = mentions(cards, state, lang).replace("`", "'")
        text = phrase(lang, "rule.because-of", cards=names, text=text)
    return text


def text_by_cards(citation: Citation, lang: Lang) -> str | None:
    """None unless a card has a part in it. A page has the text under the game's own options already."""
    return text_in_force(citation, lang) if citation.by_cards else None


def parts_in_force(citation: Citation, lang: Lang) -> Parts:
    """Stated and Ruling where they hold as they are. Otherwise one text, which is not the source's."""
    text = text_in_force(citation, lang)
    return ((phrase(lang, "rule.here"), text),) if text else _as_written(citation.rule, lang)


def refusal_parts(refused: Refused, lang: Lang) -> Parts:
    """The rule that refused, as it stood for the seat that tried."""
    if refused.state is None:
        return _as_written(refused.rule, lang)
    return parts_in_force(cite_refusal(refused, refused.state), lang)


def _as_written(rule: Rule, lang: Lang) -> Parts:
    text = rule_text(rule, lang)
    return rule_parts(rule, lang)[: bool(text.stated) + bool(text.ruling)]


def article_in_force(citations: Iterable[Citation], lang: Lang) -> Article:
    """One rule, in each form that it took. Where rulesets differ, each form has its ruleset's name."""
    forms: dict[Parts, str] = {}
    for citation in citations:
        forms.setdefault(parts_in_force(citation, lang), citation.state.ruleset)
    parts = [part for form in forms for part in form]
    if len(set(forms.values())) > 1:
        parts = [(ruleset, prose((text for _, text in form), lang)) for form, ruleset in forms.items()]
    marked = [(label, WithCode(text)) for label, text in parts]
    return Article(rule_text(citation.rule, lang).title, marked, rule=citation.rule)
