"""Words for values that differ: before and after a script, or from one ruleset to the next."""

from collections import Counter
from collections.abc import Iterator

from mqcore.model.state import State
from mqcore.scenario import outcome
from mqcore.text.catalogue import Lang
from mqcore.text.names import mention, name_of
from mqcore.text.narrator import typed
from mqcore.text.paths import value_words
from mqcore.text.phrases import listing, phrase


def difference_row(difference: outcome.Disagreement, state: State, lang: Lang) -> tuple[str, ...]:
    """What differs, and then its value under each ruleset."""
    line, path = difference.line, difference.path
    if path is None:
        assert line is not None
        label = phrase(lang, "judge.row-at-line", line=line.number, what=line.text)
        return (label, *(_fate(str(value), lang) for value in difference.values))
    label = phrase(lang, f"judge.field-{path.name}")
    if path.owner not in ("fight", "game"):
        label = phrase(lang, "judge.of", who=name_of(path.subject, state, lang), what=label)
    elif path.name == "monsters" and path.owner == "game":
        label = phrase(lang, "judge.monsters-on-map")
    label = phrase(lang, "judge.row-at-line", line=line.number, what=label) if line else label
    return (label, *(value_words(path, value, state, lang) for value in difference.values))


def cause_sentence(cause: outcome.DecidingOptions, lang: Lang) -> str:
    ours, theirs = cause.ours, cause.theirs
    if not cause.options:
        return phrase(lang, "judge.no-option", ours=ours.ruleset, theirs=theirs.ruleset)
    options = [
        phrase(
            lang,
            "judge.option",
            name=name,
            ours=ours.ruleset,
            theirs=theirs.ruleset,
            old=typed(ours.options.by_rule()[name]),
            new=typed(theirs.options.by_rule()[name]),
        )
        for name in cause.options
    ]
    key = (
        "judge.one-option"
        if len(options) == 1
        else "judge.all-options"
        if cause.together
        else "judge.any-option"
    )
    return phrase(lang, key, options=listing(options, lang, either=not cause.together))


def _fate(fate: str, lang: Lang) -> str:
    if fate in (outcome.ACCEPTED, outcome.IMPOSSIBLE, outcome.UNREACHED):
        return phrase(lang, f"judge.fate-{fate}")
    return phrase(lang, "judge.fate-refused", rule=fate)


def change_phrases(changed: outcome.Changed, state: State, lang: Lang) -> Iterator[str]:
    path, old, new = changed.path, changed.old, changed.new
    field = phrase(lang, f"judge.field-{path.name}")
    if isinstance(old, tuple) and isinstance(new, tuple):
        for key, more, less in (("judge.gains", new, old), ("judge.loses", old, new)):
            if cards := tuple((Counter(more) - Counter(less)).elements()):
                yield phrase(lang, key, field=field, cards=value_words(path, cards, state, lang))
    elif path.name == "at" and isinstance(new, str):
        yield phrase(lang, "judge.now-in", room=mention(new, state, lang))
    elif path.name == "at":
        yield phrase(lang, "judge.off-the-map")
    else:
        old, new = (value_words(path, value, state, lang) for value in (old, new))
        yield phrase(lang, "judge.changed", field=field, old=old, new=new)
