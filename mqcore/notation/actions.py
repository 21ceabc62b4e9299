"""Actions as text: `SEAT: VERB ARGUMENTS [CHANCE]`.

Each language's catalogue has the forms of each verb, in its topic `verb`. `_SLOTS` reads what fills them.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from typing import Any, Final, NamedTuple, assert_never, cast

from msgspec.structs import replace

from mqcore.languages import LANGS, Lang, alternatives
from mqcore.model import actions, limits
from mqcore.model.actions import Action, Given
from mqcore.model.choices import FROM_HAND
from mqcore.model.errors import BadInput
from mqcore.model.state import State
from mqcore.model.words import COLOURS, DIRECTIONS, LINK_KINDS, NONE, OPEN, SEATS, Seat
from mqcore.notation.forms import Form, fillings, forms_begun
from mqcore.notation.names import (
    Named,
    NoSuchCard,
    NotChance,
    find_id,
    find_listed,
    matching_ids,
    seats_of,
    split_names,
    with_unknowns,
)
from mqcore.notation.words import bare, meaning, normalise, number_in, one_of, parse_number, pieces

USAGE: Final[Mapping[str, str]] = {
    "go": "go DIRECTION",
    "search": "search",
    "provoke": "provoke",
    "take": "take",
    "deal": "deal DEAL",
    "sell": "sell CARD",
    "buy-level": "buy-level CARD...",
    "end": "end",
    "play": "play CARD (on TARGET) (to 6)",
    "power": "power (CLASS) (on TARGET) (to 6)",
    "use": "use USE (on TARGET) (to 6)",
    "equip": "equip CARD",
    "unequip": "unequip CARD",
    "stow": "stow CARD",
    "unstow": "unstow CARD",
    "roll": "roll",
    "resolve": "resolve",
    "fight": "fight",
    "flee": "flee DIRECTION",
    "ask": "ask SEAT (treasure 1) (gold 100)",
    "accept": "accept",
    "decline": "decline",
    "choose": "choose VALUE",
    "give": "give CARD to SEAT",
    "drop": "drop CARD",
    "pay": "pay 100 to SEAT",
    "done": "done",
}

_KINDS: Final[Mapping[object, Callable[..., Action]]] = {
    kind.__struct_config__.tag: kind for kind in Action.__subclasses__()
}
_NAME_PIECES: Final = 40
"""How far into a line the end of a player's name is looked for."""


class NoSuchVerb(BadInput):
    """The line opens with a `word` that is no verb."""


class NoColon(BadInput):
    """The line opens with a seat, and no colon follows it."""


class _Slot(NamedTuple):
    field: str
    """The action's field that it fills."""
    read: Callable[[str, State], object]
    is_number: bool = False


class _Attempt(NamedTuple):
    """One way to read a line."""

    form: Form
    typed: dict[str, str]
    values: dict[str, Any]
    errors: list[BadInput]

    @property
    def doubt(self) -> tuple[int, ...]:
        """IDs come first, so that what mq writes has one meaning. Then a name wins over a keyword in it."""
        if self.errors:
            return 2, -len(self.values), -len(self.form.words)
        are_ids = all(str(self.values[slot]) == text for slot, text in self.typed.items())
        return not are_ids, len(self.typed), len(self.form.words)


def parse_action(text: str, state: State) -> Action:
    """Without `SEAT:`, it is the seat that the game waits on. Raises BadInput, and leaves legality aside."""
    line = " ".join(normalise(text).split())
    if len(line) > limits.ACTION_LENGTH:
        raise BadInput("notation.too-long", limit=limits.ACTION_LENGTH)
    chance = re.search(r"\[([^\[\]]*)\]\.?$", line)
    errors = []
    for seat, rest in _readings(line[: chance.start()] if chance else line, state):
        try:
            action = _read(seat or state.waiting or state.turn.active, rest.strip(), text.strip(), state)
        except BadInput as error:
            errors.append(error)
        else:
            return replace(action, given=parse_given(chance[1], state)) if chance else action
    raise errors[0]


def parse_seat(text: str, state: State) -> Seat:
    return one_of(find_id(text, seats_of(state), "notation.no-such-seat"), SEATS)


def with_seat(text: str, seat: Seat, state: State) -> str:
    """The action as this seat's, unless it names one. Whoever is asked need not be the one waited on."""
    named, _ = _readings(" ".join(normalise(text).split()), state)[0]
    return text if named else f"{seat}: {text}"


def speakers(line: str, state: State) -> Iterator[tuple[str, str]]:
    """Each name of a seat that the line opens with, the longest first, and what follows it.

    A colon or the prompt's `>` ends the name, though a language without spaces needs neither.
    """
    seats = seats_of(state)
    for mark in reversed([*re.finditer("[:>]", line)][:_NAME_PIECES]):
        if matching_ids(line[: mark.start()], seats):
            yield line[: mark.start()], line[mark.end() :]
    if not line.isascii():
        for piece in reversed(pieces(line)[:_NAME_PIECES]):
            name, rest = line[: piece.end()], line[piece.end() :].lstrip()
            if rest[:1].isalpha() and not rest[0].isascii() and matching_ids(name, seats):
                yield name, rest


def _readings(line: str, state: State) -> list[tuple[Seat | None, str]]:
    """Who may be speaking, and what they would be saying, the likeliest first."""
    named: list[tuple[Seat | None, str]] = [
        (parse_seat(name, state), rest) for name, rest in speakers(line, state)
    ]
    if named:
        return named if ":" in line or not _begun(line) else [*named, (None, line)]
    if ":" in line and not any(_begun(line.partition(":")[0])):
        parse_seat(line.partition(":")[0], state)
    return [(None, line)]


def _begun(line: str) -> list[Form]:
    return next(filter(None, (forms_begun(line, lang) for lang in LANGS)), [])


def _read(seat: Seat, line: str, written: str, state: State) -> Action:
    if "[" in line or "]" in line:
        raise BadInput("notation.brackets", text=written)
    failed: list[_Attempt] = []
    for lang in LANGS:
        attempts = sorted(_attempts(line, lang, state), key=lambda attempt: attempt.doubt)
        if attempts and not attempts[0].errors:
            return _action(seat, attempts[0])
        failed += attempts
    if failed and not _is_misshapen(best := min(failed, key=lambda attempt: attempt.doubt)):
        raise best.errors[0]
    raise _misshapen(line, written) if _begun(line) else _no_verb(line, state)


def _attempts(line: str, lang: Lang, state: State) -> Iterator[_Attempt]:
    for form in forms_begun(line, lang):
        for typed in fillings(form, line):
            if any(_SLOTS[slot].is_number and parse_number(text) is None for slot, text in typed.items()):
                continue
            attempt = _Attempt(form, typed, {}, [])
            for slot, text in typed.items():
                try:
                    attempt.values[slot] = _SLOTS[slot].read(text, state)
                except BadInput as error:
                    attempt.errors.append(error)
            yield attempt


def _action(seat: Seat, attempt: _Attempt) -> Action:
    fields = {_SLOTS[slot].field: value for slot, value in attempt.values.items()}
    if fields.get("target") == seat:
        del fields["target"]  # So that an action has one spelling.
    return _KINDS[attempt.form.verb](seat, **fields)


def _is_misshapen(attempt: _Attempt) -> bool:
    """Whether an offer that lacks its number, or is made twice, was taken for part of the helper's name."""
    unread = "" if "helper" in attempt.values else attempt.typed.get("helper", "")
    return bool({"treasure", "gold"} & set(unread.split()[1:]))


def _misshapen(line: str, written: str) -> BadInput:
    form = max(_begun(line), key=lambda form: len(form.words) if not line.isascii() else 0)
    verb, _, arguments = line.partition(" ")
    error = BadInput("notation.usage", text=written, usage=USAGE.get(verb) or str(form))
    if form.parts == form.words and arguments[:1].isdigit():
        error.suggestion = f"`{verb} [{arguments}]`"
    return error


def _no_verb(line: str, state: State) -> BadInput:
    verb, _, arguments = line.partition(" ")
    if not verb:
        return BadInput("notation.no-action")
    if matching_ids(verb, seats_of(state)):
        return NoColon("notation.no-colon", action=f"{verb}: {arguments}".strip())
    return NoSuchVerb("notation.no-such-verb", word=verb).suggest(verb, USAGE)


def _card(text: str, state: State) -> str:
    return find_id(text, with_unknowns(text, state.pack.card), NoSuchCard)


def _cards(text: str, state: State) -> tuple[str, ...]:
    return tuple(find_listed(text, state.pack.card, NoSuchCard))


def _deal(text: str, state: State) -> str:
    # The active player's room comes last, since rooms may give one ID different names.
    rooms = (*state.pack.rooms, state.pack.room[state.player(state.turn.active).at])
    return find_id(text, {deal.id: deal for room in rooms for deal in room.deals}, "notation.no-such-deal")


def _use(text: str, state: State) -> str:
    return find_id(text, {name: use for name, (_, use) in state.pack.use.items()}, "notation.no-such-use")


def _target(text: str, state: State) -> str:
    return find_id(text, {**seats_of(state), **state.pack.monster}, "notation.no-such-target")


def _answer(text: str, state: State) -> int | str:
    if (number := parse_number(text)) is not None:
        return number
    for row in state.pack.rows:
        # A row is shown by its translation, with its ID after that.
        names = [
            name + after for lang in LANGS for name in alternatives(lang, f"tag.{row}") for after in ("", row)
        ]
        if bare(text) in map(bare, names) and not matching_ids(text, state.pack.definition):
            return row
    words: dict[str, Named] = dict.fromkeys((*COLOURS, NONE, *state.pack.rows))
    # Those that only some choices have are no other's suggestion, nor rival for a name.
    for answer in map(str, getattr(state.choice, "answers", ())):
        if answer in state.pack.use:
            words[answer] = state.pack.use[answer][1]
        elif answer in (*DIRECTIONS, FROM_HAND) and meaning(text, [answer]):
            return answer
    try:
        return find_id(text, with_unknowns(text, {**words, **seats_of(state), **state.pack.definition}))
    except BadInput:
        # Where chance is open, the choice that they answer may have come on other ways alone.
        uses = matching_ids(text, {name: use for name, (_, use) in state.pack.use.items()})
        if rare := meaning(text, [*DIRECTIONS, FROM_HAND]) or next(iter(uses), None):
            return rare
        raise


def _amount(text: str, state: State) -> int:
    return number_in(text, 0, limits.NUMBER)


_SLOTS: Final[Mapping[str, _Slot]] = {
    "direction": _Slot("direction", lambda text, state: one_of(text, DIRECTIONS)),
    "card": _Slot("card", _card),
    "cards": _Slot("cards", _cards),
    "deal": _Slot("deal", _deal),
    "use": _Slot("use", _use),
    "target": _Slot("target", _target),
    "face": _Slot("to", lambda text, state: number_in(text, 1, 6), is_number=True),
    "helper": _Slot("helper", parse_seat),
    "seat": _Slot("to", parse_seat),
    "treasures": _Slot("treasures", _amount, is_number=True),
    "gold": _Slot("gold", _amount, is_number=True),
    "answer": _Slot("answer", _answer),
}


def parse_given(text: str, state: State) -> Given:
    """Whether a value is possible, or used, is for the rules to find: a refused action's are ignored."""
    known = with_unknowns(
        text, {**dict.fromkeys((*COLOURS, *LINK_KINDS, "vs", OPEN)), **state.pack.definition}
    )
    typed = split_names(text.replace(",", " ").split(), known, numbers=True)
    names = (each for each in dict.fromkeys(typed) if parse_number(each) is None)
    try:
        ids = {name: find_id(name, known, NotChance) for name in names}
    except NotChance:
        find_id(_whole_name(text, typed, known), known, NotChance)
        raise
    return tuple(ids.get(each) or int(each) for each in typed)


def _whole_name(text: str, typed: list[str], known: Mapping[str, Named]) -> str:
    """The first name that is not known may have several words. It ends at a comma, or at what is known."""
    unknown = groupby(typed, lambda name: parse_number(name) is None and not matching_ids(name, known))
    words = next([*names] for is_unknown, names in unknown if is_unknown)
    while len(words) > 1 and " ".join(words) not in " ".join(text.split()):
        words.pop()
    return " ".join(words)


def format_action(action: Action) -> str:
    """The action as `parse_action` reads it."""
    words = [f"{action.seat}:", action.verb, *_arguments(cast("actions.StoredAction", action))]
    if action.given:
        words.append(f"[{' '.join(map(str, action.given))}]")
    return " ".join(map(str, words))


def _arguments(action: actions.StoredAction | actions.RollAndResolve) -> tuple[object, ...]:
    match action:
        case actions.Go() | actions.Flee():
            return (action.direction,)
        case actions.MakeDeal():
            return (action.deal,)
        case (
            actions.Sell()
            | actions.Equip()
            | actions.Unequip()
            | actions.Drop()
            | actions.Stow()
            | actions.Unstow()
        ):
            return (action.card,)
        case actions.BuyLevel():
            return action.cards
        case actions.PlayCard():
            return (action.card, *_marked("on", action.target), *_marked("to", action.to))
        case actions.UsePower():
            return (*filter(None, [action.card]), *_marked("on", action.target), *_marked("to", action.to))
        case actions.UseCard():
            return (action.use, *_marked("on", action.target), *_marked("to", action.to))
        case actions.Ask():
            return (action.helper, *_marked("treasure", action.treasures), *_marked("gold", action.gold))
        case actions.Choose():
            return (action.answer,)
        case actions.Give():
            return (action.card, "to", action.to)
        case actions.Pay():
            return (action.gold, "to", action.to)
        case (
            actions.Search() | actions.Provoke() | actions.Take() | actions.End() | actions.Roll()
            | actions.Resolve() | actions.RollAndResolve() | actions.Accept() | actions.Decline()
            | actions.Done()
        ):  # fmt: skip
            return ()
        case _:
            assert_never(action)


def _marked(word: str, value: object) -> tuple[object, ...]:
    return (word, value) if value else ()
