"""An error as a sentence: where, what, and how to mend it."""

from mqcore.model.errors import MqError, Refused
from mqcore.text.catalogue import Lang, say
from mqcore.text.safety import one_line


def explain(error: MqError, lang: Lang = "en") -> str:
    details = {name: _detail(value, lang) for name, value in error.details.items()}
    sentence = say(lang, error.reason, **details)
    if isinstance(error, Refused):
        sentence = say(lang, "error.refused", rule=error.rule.value, why=sentence)
    if error.suggestion:
        sentence = say(lang, "error.suggestion", sentence=sentence, suggestion=error.suggestion)
    place = ":".join(str(part) for part in (error.file, error.line) if part)
    return one_line(": ".join(part for part in (place, error.key, sentence) if part))


def _detail(value: object, lang: Lang) -> object:
    if isinstance(value, MqError):
        return explain(value, lang)
    return ", ".join(map(str, value)) if isinstance(value, tuple | list) else value
