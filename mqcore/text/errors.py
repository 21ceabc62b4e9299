"""An error as a sentence: where, what, and how to mend it."""

from typing import Final

from mqcore.languages import Lang, say
from mqcore.model.errors import MqError, Refused
from mqcore.model.rule import Rule
from mqcore.notation.quoting import one_line

_NAMED: Final = ("seat", "who", "card", "room", "only", "other", "monster")
"""The details of a refusal that are IDs. Lists of possible answers stay as they are typed."""
_DECIDED_BY: Final = {
    (Rule.HELP_MAX, "refusal.enough-helpers"): "help_max",
    (Rule.HELP_GIVE, "refusal.cannot-help"): "help_give",
    (Rule.LEVEL_BUY, "refusal.too-poor"): "level_buy",
}
"""The refusals that a card's option may be behind."""
_QUOTED_LENGTH: Final = 300
_PATH_LENGTH: Final = 1000


def explain(error: MqError, lang: Lang = "en") -> str:
    """The error as one line of text, in English or Traditional Chinese."""
    if isinstance(error, Refused):
        sentence = say(lang, "error.refused", rule=error.rule.value, why=grounds(error, lang))
    else:
        sentence = say(lang, error.reason, **_details(error, lang))
    if error.suggestion:
        sentence = say(lang, "error.suggestion", sentence=sentence, suggestion=error.suggestion)
    place = ":".join(str(part) for part in (error.file, error.line) if part)
    return one_line(
        ": ".join(part for part in (_brief(place, _PATH_LENGTH), _brief(error.key or ""), sentence) if part)
    )


def grounds(refused: Refused, lang: Lang) -> str:
    """Why an action is illegal, with things called as the story calls them."""
    from mqcore.text.breakdown import option_set_by_card
    from mqcore.text.conditions import condition_words, person, story_voice
    from mqcore.text.names import mention, use_name
    from mqcore.text.phrases import phrase, prose

    details, state = _details(refused, lang), refused.state
    for name, value in refused.details.items():
        if isinstance(value, int):
            details[name] = f"{value:,}"
        elif name in _NAMED and state:
            details[name] = mention(str(value), state, lang)
        elif name == "use" and state and value in state.pack.use:
            details[name] = use_name(str(value), state.pack, lang)
        elif name == "condition" and state:
            card, _ = state.pack.use.get(str(refused.details.get("use")), (None, None))
            voice = story_voice(state, lang, None, None, card).casting(self=person("user", lang))
            voice = (
                voice
                if card or refused.rule is Rule.CARDS_CONDITION
                else voice.casting(target=voice.who("self"))
            )
            details[name] = condition_words(str(value), voice)
    told = [phrase(lang, refused.reason, **details)]
    if state and (option := _DECIDED_BY.get((refused.rule, refused.reason))):
        seat = str(refused.details.get("seat", state.turn.active))
        told += option_set_by_card(state, seat, option, lang)
    return one_line(prose(told, lang))


def _details(error: MqError, lang: Lang) -> dict[str, object]:
    return {name: _detail(value, lang) for name, value in error.details.items()}


def _detail(value: object, lang: Lang) -> object:
    if isinstance(value, MqError):
        return explain(value, lang)
    if isinstance(value, tuple | list):
        return _brief(", ".join(_brief(str(each)) for each in value), _PATH_LENGTH)
    return _brief(value) if isinstance(value, str) else value


def _brief(text: str, length: int = _QUOTED_LENGTH) -> str:
    """What the user wrote may be a megabyte long. Its two ends are enough to find it by."""
    return text if len(text) <= length else f"{text[: length // 2]}...{text[-length // 4 :]}"
