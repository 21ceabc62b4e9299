"""The working behind an event: the terms of a sum, a table's row, a monster's way."""

from mqcore.model import events as ev
from mqcore.model.breakdown import Hop, Strength, Term
from mqcore.model.options import Options
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.words import HIDDEN
from mqcore.text.catalogue import Lang
from mqcore.text.names import mention, name_of
from mqcore.text.narrator import promised, typed
from mqcore.text.phrases import capital, listing, phrase, series, word
from mqcore.text.safety import one_line


def working(event: ev.Event, state: State, lang: Lang = "en") -> tuple[str, ...]:
    """How the event came out as it did, given the state after it. Most events have no working."""
    match event:
        case ev.RoundResolved():
            return _round(event, state, lang)
        case ev.RoomSearched():
            total = _roll(event.die, event.terms, event.total, state, lang)
            return (phrase(lang, "working.search", sum=total, row=phrase(lang, f"working.row-{event.row}")),)
        case ev.FleeRolled():
            total = _roll(event.die, event.terms, event.total, state, lang)
            return (phrase(lang, "working.flee", sum=total, needs=event.needs),)
        case ev.PowerRolled():
            key = "working.power" if event.at_most else "working.power-hopeless"
            return (phrase(lang, key, die=event.die, at_most=event.at_most),)
        case ev.MonsterRoamed():
            return *(_hop(hop, state, lang) for hop in event.hops), phrase(lang, f"working.halt-{event.halt}")
        case ev.RoomExplored() if event.drawn:
            return (phrase(lang, "working.links", links=series(_new_links(event, lang), lang)),)
        case ev.ChoiceOffered() if HIDDEN not in event.answers:
            return (phrase(lang, "working.answers", answers=answers(event.answers, state, lang)),)
        case ev.SharingOpened():
            debts = ((name_of(debt.seat, state, lang), promised(debt, lang)) for debt in event.debts)
            return tuple(phrase(lang, "working.debt", seat=seat, debt=debt) for seat, debt in debts if debt)
        case ev.GameStarted() | ev.OptionsChanged():
            return _house_rules(event.ruleset, event.options, lang)
    return ()


def strength_sum(strength: Strength, state: State, lang: Lang = "en") -> str:
    """Such as `level 4 + Sword 2 - Crypt 1 + die 3 = 8`."""
    return f"{terms_sum(strength.terms, state, lang)} = {strength.total}"


def terms_sum(terms: tuple[Term, ...], state: State, lang: Lang = "en") -> str:
    """Such as `level 4 + Sword 2 - Crypt 1`."""
    signed = (f"{'-' if term.n < 0 else '+'} {term_name(term, state, lang)} {abs(term.n)}" for term in terms)
    return " ".join(signed).removeprefix("+ ") or "0"


def term_name(term: Term, state: State, lang: Lang = "en") -> str:
    if term.source and term.kind not in ("level", "die", "minimum"):
        return name_of(term.source, state, lang)
    return phrase(lang, f"working.term-{term.kind}")


def answers(possible: tuple[int | str, ...], state: State, lang: Lang) -> str:
    """`A, B or C`."""
    names = (str(each) if isinstance(each, int) else mention(each, state, lang) for each in possible)
    return listing(names, lang, either=True)


def _round(event: ev.RoundResolved, state: State, lang: Lang) -> tuple[str, ...]:
    lines = [
        phrase(
            lang, "working.strength", who=name_of(each.who, state, lang), sum=strength_sum(each, state, lang)
        )
        for each in event.munchkins + event.monsters
    ]
    if event.must_flee:
        lines.append(phrase(lang, "working.must-flee"))
    return tuple(lines)


def _roll(die: int, terms: tuple[Term, ...], total: int, state: State, lang: Lang) -> str:
    modifiers = tuple(term for term in terms if term.kind != "die")
    rolled = terms_sum((Term("die", die), *modifiers), state, lang)
    return capital(f"{rolled} = {total}" if modifiers else rolled)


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


def _house_rules(ruleset: str, options: Options, lang: Lang) -> tuple[str, ...]:
    changed = [f"{rule}={typed(value)}" for rule, value in options.unlike(ruleset).items()]
    if not changed:
        return ()
    return (phrase(lang, "working.options", ruleset=one_line(ruleset), options=series(changed, lang)),)
