"""What the sentences of events and actions share."""

from mqcore.languages import Lang
from mqcore.model.actions import Action
from mqcore.model.events import Event
from mqcore.model.state import Place, State
from mqcore.model.steps import Promise
from mqcore.text.names import mention, mentions, place_name, tag_name
from mqcore.text.phrases import count, listing, phrase, placeholders, word


class Telling:
    """Words one event or action. A placeholder left open names what is in its field of the same name."""

    def __init__(self, subject: Event | Action, state: State, lang: Lang) -> None:
        self.subject = subject
        self.state = state
        self.lang = lang

    def say(self, key: str, /, **details: object) -> str:
        for field in placeholders(self.lang, key):
            if field not in details:
                details[field] = mention(getattr(self.subject, field), self.state, self.lang)
        return phrase(self.lang, key, **details)

    def name(self, thing: str) -> str:
        return mention(thing, self.state, self.lang)

    def names(self, things: tuple[str, ...]) -> str:
        return mentions(things, self.state, self.lang)

    def tags(self, tags: tuple[str, ...]) -> str:
        return listing((tag_name(tag, self.state.pack, self.lang) for tag in tags), self.lang)

    def place(self, place: Place) -> str:
        return place_name(place, self.state, self.lang)

    def word(self, name: str) -> str:
        return word(name, self.lang)

    def gold(self, n: int) -> str:
        return count(self.lang, "phrase.gold", n)


def promised(promise: Promise, lang: Lang) -> str:
    """Such as `1 treasure and 100 gold`. Empty for a promise of nothing."""
    parts = (("phrase.treasures", promise.treasures), ("phrase.gold", promise.gold))
    amounts = [count(lang, key, n) for key, n in parts if n]
    return listing(amounts, lang) if amounts else ""
