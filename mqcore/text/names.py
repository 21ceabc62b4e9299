"""What things are called. A name is users' text, and always comes back as one harmless line."""

from collections.abc import Iterable
from functools import cache
from typing import Final

from msgspec.structs import replace

from mqcore.languages import Lang
from mqcore.model.cards import CardUse, Deal, Definition
from mqcore.model.choices import FROM_HAND
from mqcore.model.pack import Pack
from mqcore.model.state import Place, Player, State
from mqcore.model.value import Text
from mqcore.model.words import AS_UNKNOWN, BOSS, DIRECTIONS, ENTRANCE, HIDDEN, NONE, SEATS, UNKNOWNS
from mqcore.notation.quoting import one_line
from mqcore.text.phrases import capital, count, if_any, listing, phrase, word
from mqcore.text.second_person import You, you

FACE_DOWN: Final = (*sorted(UNKNOWNS), HIDDEN)


def translated(text: Text | None, lang: Lang) -> str:
    """The text in this language, or else in a kindred one, English, or any. Empty if there is none."""
    if text is None or isinstance(text, str):
        return text or ""
    if own := text.get(lang):
        return own
    kindred = (each for tag, each in text.items() if tag.partition("-")[0] == lang.partition("-")[0])
    return next(filter(None, (*kindred, text.get("en"), *text.values())), "")


def title(thing: Definition | Deal | CardUse, lang: Lang) -> str:
    """The name of a card, monster, room or deal. One that has none goes by its ID."""
    return one_line(translated(thing.name, lang)) or _from_id(thing.id, lang)


def printed_on(thing: Definition, lang: Lang) -> str:
    """Its `text` and its `flavour`, which are shown alike."""
    return "\n".join(filter(None, (translated(words, lang) for words in (thing.text, thing.flavour))))


def name_in(pack: Pack, thing: str, lang: Lang) -> str:
    """The name of whatever has this ID in the pack."""
    definition = pack.definition.get(thing)
    return title(definition, lang) if definition else _from_id(thing, lang)


def name_of(thing: str, state: State, lang: Lang) -> str:
    """The name of a seat's player, or of a card, monster or room."""
    if thing in SEATS:
        name = state.name(thing) if thing in state.seats else None
        return name if isinstance(name, You) else one_line(name) if name else seat_name(thing, lang)
    return name_in(state.pack, thing, lang)


def addressed(seen: State, lang: Lang) -> State:
    """A view in whose sentences its own seat is `you`. At a real table one phone speaks to everybody."""
    if seen.viewer not in seen.seats or seen.real or is_addressed(seen):
        return seen
    names = zip(seen.seats, seen.names, strict=True)
    return replace(seen, names=tuple([you(lang) if seat == seen.viewer else name for seat, name in names]))


def is_addressed(state: State) -> bool:
    return You in map(type, state.names)


def as_sentence(text: str, state: State, lang: Lang) -> str:
    """With a capital, if it opens with a list or a clause that opens with `you`."""
    return capital(text) if is_addressed(state) and text.startswith(you(lang)) else text


@cache
def seat_name(seat: str, lang: Lang) -> str:
    """What a player without a name is called."""
    return phrase(lang, f"word.seat-{seat}")


def deal_name(room: str, deal: str, state: State, lang: Lang) -> str:
    deals = state.pack.room[room].deals if room in state.pack.room else ()
    return next((title(each, lang) for each in deals if each.id == deal), _from_id(deal, lang))


def use_name(use: str, pack: Pack, lang: Lang) -> str:
    name = title(pack.use[use][1], lang) if use in pack.use else _from_id(use, lang)
    return phrase(lang, "phrase.quoted", name=name)


def tag_name(tag: str, pack: Pack, lang: Lang) -> str:
    """A card's own ID goes by the card's name."""
    if tag in pack.definition:
        return mention_in(pack, tag, lang)
    return phrase(lang, "phrase.quoted", name=if_any(lang, f"tag.{tag}") or one_line(tag))


def row_name(row: str, lang: Lang, *, is_typed: bool = True) -> str:
    """A row of a `choose` effect is typed by its ID, so a translation keeps that in sight."""
    name = if_any(lang, f"tag.{row}") or row
    return (
        one_line(name) if name == row or not is_typed else phrase(lang, "sheet.trait", name=name, trait=row)
    )


def answer_name(answer: int | str, state: State, lang: Lang) -> str:
    """One of the answers to a choice."""
    if isinstance(answer, int):
        return str(answer)
    if answer in state.pack.rows and answer not in state.pack.definition:
        return row_name(answer, lang, is_typed=not is_addressed(state))
    if answer not in state.pack.definition:
        if answer in state.pack.use:
            return use_name(answer, state.pack, lang)
        if answer in (NONE, *DIRECTIONS):
            return word(answer, lang)
        if answer == FROM_HAND:
            return phrase(lang, "waiting.from-hand")
    return mention(answer, state, lang)


def mention(thing: str, state: State, lang: Lang) -> str:
    """A name as it stands in a sentence, where Chinese quotes the cards that players hold."""
    return name_of(thing, state, lang) if thing in SEATS else mention_in(state.pack, thing, lang)


def mention_in(pack: Pack, thing: str, lang: Lang) -> str:
    name = name_in(pack, thing, lang)
    if thing == ENTRANCE and name == word(ENTRANCE, lang):
        return phrase(lang, "phrase.the-entrance")
    return phrase(lang, "phrase.quoted", name=name) if thing in pack.card else name


def mentions(things: Iterable[str], state: State, lang: Lang) -> str:
    """`A, B and C`. Secret and unknown cards are counted instead."""
    things = tuple(things)
    shown = [mention(thing, state, lang) for thing in things if thing not in FACE_DOWN]
    shown += [face_down(each, things.count(each), lang) for each in FACE_DOWN if each in things]
    return listing(shown, lang)


def face_down(card: str, n: int, lang: Lang) -> str:
    """So many cards that are secret, or that are unknown."""
    card = AS_UNKNOWN.get(card, card)
    return count(lang, "phrase.cards" if card == HIDDEN else f"phrase.unknown-{card[1:]}", n)


def place_name(place: Place, state: State, lang: Lang) -> str:
    """Such as `Red's hand` or `the discards`."""
    return phrase(lang, f"phrase.place-{place.kind}", of=mention(place.of, state, lang) if place.of else "")


def turn_title(state: State, lang: Lang) -> str:
    """Such as `Turn 3: Ann`."""
    if state.turn.number == 0:
        return phrase(lang, "story.setup")
    return phrase(lang, "story.turn", number=state.turn.number, seat=name_of(state.turn.active, state, lang))


def _from_id(thing: str, lang: Lang) -> str:
    if thing == HIDDEN:
        return phrase(lang, "phrase.secret")
    if thing in UNKNOWNS:
        return face_down(thing, 1, lang)
    if thing in (BOSS, ENTRANCE):
        return word(thing, lang)
    return one_line(" ".join(part[0].upper() + part[1:] for part in thing.split("-") if part))


def whose_view(viewer: str | None, state: State, lang: Lang) -> str:
    if viewer is None or viewer == "public":
        return phrase(lang, "page.as-public" if viewer else "page.as-all")
    return phrase(lang, "page.as-seat", seat=name_of(viewer, state, lang))


def attachments(player: Player, state: State, lang: Lang) -> list[str]:
    pairs = ((mention(each.card, state, lang), mention(each.to, state, lang)) for each in player.attached)
    return [phrase(lang, "sheet.attachment", card=card, host=host) for card, host in pairs]
