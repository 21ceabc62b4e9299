"""The working behind an event: the terms of a sum, a table's row, a monster's way."""

from collections.abc import Iterator

from mqcore.languages import Lang
from mqcore.model import events as ev
from mqcore.model.breakdown import Hop, Strength, Term
from mqcore.model.options import Options
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.words import HIDDEN
from mqcore.notation.quoting import one_line
from mqcore.rules.applicable import option_and_source
from mqcore.rules.modifiers import as_condition, modifier_terms
from mqcore.rules.strength import met_entries
from mqcore.text.actions import promised
from mqcore.text.card_events import checking_voice
from mqcore.text.conditions import condition_words, finding_words, foe_words, person, story_voice
from mqcore.text.names import answer_name, mention, mentions, name_of, tag_name
from mqcore.text.narrator import typed
from mqcore.text.phrases import capital, count, listing, phrase, series, word
from mqcore.text.search_table import rows_in_words

_IGNORED: dict[str | None, str] = {
    "fight.levels": "working.ignored-levels",
    "cards.bans": "working.ignored-bans",
}


def working(event: ev.Event, state: State, lang: Lang = "en") -> tuple[str, ...]:
    """How the event came out as it did, given the state after it. Most events have no working."""
    match event:
        case ev.RoundResolved():
            return _round(event, state, lang)
        case ev.DiceRolled():
            return *_further_dice(state, lang), *_monsters_further(("dice",), state, lang)
        case ev.RoomSearched():
            rows = rows_in_words(state.pack.search_table, lang)
            row = next((rows[totals] for totals in rows if event.row in totals), event.row)
            return (phrase(lang, "working.search", sum=_roll(event, state, lang), row=row),)
        case ev.FleeRolled():
            by = event.cause.source and mention(event.cause.source, state, lang)
            key = "working.flee-by" if by else "working.flee"
            return (phrase(lang, key, sum=_roll(event, state, lang), needs=event.needs, card=by),)
        case ev.ConditionChecked() if event.found:
            found = finding_words(event.found, checking_voice(event, state, lang))
            return (
                phrase(
                    lang, "working.as-if" if event.rule is Rule.CARDS_ATTACH else "working.found", found=found
                ),
            )
        case ev.PowerRolled():
            key = "working.power" if event.at_most else "working.power-hopeless"
            rolled = phrase(lang, key, sides=state.options.power_die, die=event.die, at_most=event.at_most)
            return rolled, *option_set_by_card(state, event.seat, "power_roll", lang)
        case ev.CharityOpened():
            return option_set_by_card(state, event.seat, "turn_charity", lang)
        case ev.LevelBought():
            return option_set_by_card(state, event.seat, "level_buy", lang)
        case ev.MonsterRoamed():
            halt = count(lang, f"working.halt-{event.halt}", state.options.roam_slow)
            return *(_hop(hop, state, lang) for hop in event.hops), halt
        case ev.RoomExplored() if event.drawn:
            return (phrase(lang, "working.links", links=series(_new_links(event, lang), lang)),)
        case ev.ChoiceOffered() if HIDDEN not in event.answers:
            return (phrase(lang, "working.answers", answers=answers(event.answers, state, lang)),)
        case ev.SharingOpened():
            debts = ((name_of(debt.seat, state, lang), promised(debt, lang)) for debt in event.debts)
            return tuple(phrase(lang, "working.debt", seat=seat, debt=debt) for seat, debt in debts if debt)
        case ev.GameStarted():
            return *changes_to_rules(state, lang), *_own_tags(state, lang)
        case ev.OptionsChanged():
            return _departures(event.ruleset, event.options, lang)
    return ()


def option_set_by_card(state: State, seat: str, name: str, lang: Lang) -> tuple[str, ...]:
    """A sentence that names the card, if one changes the option for this munchkin."""
    if name not in state.pack.changing or seat not in state.seats:
        return ()
    from mqcore.text.descriptions import describe_option

    value, card = option_and_source(state, state.player(seat), name)
    meaning = describe_option(name, value, lang)
    return (
        (phrase(lang, "working.option-by", card=mention(card, state, lang), meaning=meaning),) if card else ()
    )


def strength_sum(strength: Strength, state: State, lang: Lang = "en") -> str:
    """Such as `level 4 + Sword 2 - Crypt 1 + die 3 = 8`."""
    return f"{terms_sum(strength.terms, state, lang, strength.who)} = {strength.total}"


def terms_sum(terms: tuple[Term, ...], state: State, lang: Lang = "en", who: str | None = None) -> str:
    """Such as `level 4 + Sword 2 - Crypt 1`."""
    signed = (f"{'+-'[term.n < 0]} {term_name(term, state, lang, who)} {abs(term.n)}" for term in terms)
    return " ".join(signed).removeprefix("+ ") or "0"


def term_name(term: Term, state: State, lang: Lang = "en", who: str | None = None) -> str:
    """With what had to hold for it to count, such as `Harpy (against any Wizard)`. `who` has the sum."""
    if term.kind == "ignored":
        why = phrase(lang, _IGNORED.get(term.condition, "working.ignored-items"))
        if term.source is None:
            return why
    elif term.source is None or term.kind in ("level", "die", "minimum"):
        return phrase(lang, f"working.term-{term.kind}")
    elif term.kind == "again":
        why = phrase(lang, "working.term-again")
    elif term.condition is None:
        return name_of(term.source, state, lang)
    else:
        why = _term_condition(term, term.condition, state, lang, who)
    return phrase(lang, "working.term-if", name=name_of(term.source, state, lang), why=why)


def _term_condition(term: Term, condition: str, state: State, lang: Lang, who: str | None) -> str:
    voice = story_voice(state, lang, who, who, term.source)
    if term.kind == "monster" and who not in state.seats:
        voice = voice.casting(self=person("foe", lang), target=person("foe", lang))
    return foe_words(condition, voice, of_monster=term.kind == "monster") or phrase(
        lang, "working.since", condition=condition_words(condition, voice)
    )


def answers(possible: tuple[int | str, ...], state: State, lang: Lang) -> str:
    """`A, B or C`."""
    return listing((answer_name(each, state, lang) for each in possible), lang, either=True)


def _round(event: ev.RoundResolved, state: State, lang: Lang) -> tuple[str, ...]:
    lines = [
        phrase(
            lang, "working.strength", who=name_of(each.who, state, lang), sum=strength_sum(each, state, lang)
        )
        for each in event.munchkins + event.monsters
    ]
    if event.won:
        lines += _monsters_further(("levels", "treasures"), state, lang)
    if event.must_flee:
        lines.append(phrase(lang, "working.must-flee"))
    return tuple(lines)


def _further_dice(state: State, lang: Lang) -> Iterator[str]:
    """The dice that a munchkin rolls, or does not, on a condition."""
    for seat in state.fight.munchkins if state.fight else ():
        for term in modifier_terms(state, state.player(seat), "dice"):
            if term.condition:
                dice = phrase(lang, "card.modifier-dice", n=f"{term.n:+}")
                yield phrase(lang, "working.strength", who=term_name(term, state, lang, seat), sum=dice)


def _monsters_further(numbers: tuple[str, ...], state: State, lang: Lang) -> Iterator[str]:
    """What the conditions that are met add to these numbers of the monsters in the fight."""
    for monster in state.fight.monsters if state.fight else ():
        for entry in met_entries(state, monster):
            for name in (name for name in numbers if getattr(entry, name)):
                term = Term("monster", getattr(entry, name), monster, as_condition(entry))
                added = phrase(lang, f"card.modifier-{name}", n=f"{term.n:+}")
                yield phrase(lang, "working.strength", who=term_name(term, state, lang), sum=added)


def _roll(event: ev.RoomSearched | ev.FleeRolled, state: State, lang: Lang) -> str:
    modifiers = tuple(term for term in event.terms if term.kind != "die")
    rolled = terms_sum((Term("die", event.die), *modifiers), state, lang, event.seat)
    return capital(f"{rolled} = {event.total}" if modifiers else rolled)


def _hop(hop: Hop, state: State, lang: Lang) -> str:
    special = {
        Rule.ROAM_WRAP: "working.hop-wrap",
        Rule.ROAM_FAST: "working.hop-fast",
        Rule.ROAM_ENTRANCE: "working.hop-entrance",
    }
    key = special.get(hop.rule, "working.hop")
    return phrase(lang, key, direction=word(hop.direction, lang), room=mention(hop.room, state, lang))


def _new_links(event: ev.RoomExplored, lang: Lang) -> list[str]:
    return [
        phrase(lang, "working.link", side=word(side, lang), kind=word(getattr(event.links, side), lang))
        for side in event.drawn
    ]


def changes_to_rules(state: State, lang: Lang) -> Iterator[str]:
    """The options that depart from the game's ruleset, and its house rules."""
    yield from _departures(state.ruleset, state.options, lang)
    if state.pack.house:
        yield phrase(lang, "working.house", rules=mentions(state.pack.house_ids, state, lang))


def _own_tags(state: State, lang: Lang) -> Iterator[str]:
    for player in state.players:
        if player.tags:
            tags = listing((tag_name(tag, state.pack, lang) for tag in player.tags), lang)
            yield phrase(lang, "working.tagged", who=name_of(player.seat, state, lang), tags=tags)


def _departures(ruleset: str, options: Options, lang: Lang) -> tuple[str, ...]:
    changed = [f"{rule}={typed(value)}" for rule, value in options.unlike(ruleset).items()]
    if not changed:
        return ()
    return (phrase(lang, "working.options", ruleset=one_line(ruleset), options=series(changed, lang)),)
