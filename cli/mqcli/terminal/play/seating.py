"""Asks who plays each seat of a game that is resumed, since its log does not say."""

from mqcli.terminal.console import show, wrap
from mqcli.terminal.play.terminal import Terminal
from mqcore.languages import LANGS, Lang, alternatives
from mqcore.model.state import State
from mqcore.notation.words import normalise
from mqcore.rules.unknown import has_unknown
from mqcore.text.names import name_of
from mqcore.text.phrases import phrase


def ask_for_bots(state: State, lang: Lang) -> str | None:
    """The bots' seats, as `--bots` takes them, or None if the person leaves. A pipe is not asked."""
    terminal = Terminal(lang)
    if not terminal.is_live or state.over or state.real or has_unknown(state):
        return ""
    show(wrap(phrase(lang, "play.who-plays-why")))
    try:
        return ",".join(seat for seat in state.seats if _is_bot(terminal, name_of(seat, state, lang)))
    except (EOFError, KeyboardInterrupt):
        return None


def _is_bot(terminal: Terminal, name: str) -> bool:
    """Enter asks again. A wrong guess would show a bot's hand, or have a bot play a person's."""
    while True:
        answer = normalise(terminal.answer(phrase(terminal.lang, "play.who-plays", seat=name)))
        for key, is_bot in (("play.typed-person", False), ("play.typed-bot", True)):
            if any(answer in alternatives(lang, key) for lang in LANGS):
                return is_bot
