"""The keyboard and the screen's height. Down a pipe nothing pauses, and what is read is echoed."""

import io
import shutil
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib import import_module
from types import ModuleType

from mqcli.terminal.console import COLUMNS, Line, clip, echo, show, wrap
from mqcore.languages import Lang
from mqcore.notation.keywords import split_keyword
from mqcore.notation.quoting import one_line
from mqcore.notation.words import normalise, parse_number
from mqcore.text.phrases import phrase


class Terminal:
    def __init__(self, lang: Lang) -> None:
        self.lang = lang
        self.is_live = bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
        self._ahead: str | None = None
        """What was typed at a pause, for the next prompt."""
        self._phrases: Sequence[str] = ()
        self._histories: defaultdict[str, list[str]] = defaultdict(list)
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        self._readline = self._line_editor() if self.is_live else None

    @property
    def height(self) -> int:
        """The lines that can be seen above a prompt."""
        return max(shutil.get_terminal_size().lines - 1, 1) if self.is_live else sys.maxsize

    def read(self, prompt: str, typist: str, phrases: Sequence[str]) -> str:
        """A line, with the typist's own history, and Tab to complete the phrases.

        Raises EOFError if the input ends or the typist leaves.
        """
        history = self._histories[typist]
        if self._ahead is None:
            line = self._input(prompt, history, phrases)
        else:
            line, self._ahead = self._ahead, None
            echo(prompt, one_line(line))
        # A number means something else in the next menu, so it is not worth recalling.
        if line and parse_number(line) is None and history[-1:] != [line]:
            history.append(line)
        return line

    def pause(self, prompt: str) -> bool:
        """Wait for Enter. False if something else was typed, which the next prompt will take."""
        if not self.is_live:
            return True
        if self._ahead is not None:
            return False
        line = self._input(prompt, (), ())
        # A number cannot be meant for a menu that has not been shown yet.
        if line and parse_number(line) is None and normalise(line) != "q":
            self._ahead = line
        return not line

    def confirm(self, question: str) -> bool:
        """Only a yes will do, typed after the question."""
        return split_keyword(self.answer(question, " [y/N]"), ("yes",)) == ("yes", "")

    def answer(self, question: str, keys: str = "") -> str:
        """A line that is typed after the question, and not before it."""
        self._ahead = None
        *lead, last = wrap(question, columns=COLUMNS - 10)
        show(lead)
        return self._input(f"{last}{keys} ", (), ())

    def wait(self, prompt: str) -> None:
        """A pause that nothing typed beforehand can skip, and that hands nothing on."""
        self._ahead = None
        self.pause(prompt)
        self._ahead = None

    def page(self, lines: Iterable[Line | str], *, followed_by: int = 0) -> None:
        """Show the lines, and pause before any would scroll away unread, also under those that follow."""
        rest, more = list(lines), phrase(self.lang, "play.more")
        while rest:
            shown, rest = rest[: self.height], rest[self.height :]
            show(shown)
            if (rest or len(shown) + followed_by > self.height) and not self.pause(more):
                break
        show(rest)

    def wipe(self) -> None:
        """Scroll everything out of sight, which any terminal can do."""
        if self.is_live:
            show([""] * self.height)

    def _input(self, prompt: str, history: Iterable[str], phrases: Sequence[str]) -> str:
        if not sys.stdin:
            raise EOFError
        self._phrases = phrases
        if self._readline:
            self._readline.clear_history()
            for line in history:
                self._readline.add_history(line)
        # Only `input` can print a prompt that readline can redraw, and `clip` makes it safe to print.
        line = input(clip(prompt, COLUMNS - 1)).strip().removeprefix("\ufeff")
        if not self.is_live:
            echo(one_line(line))
        if split_keyword(line, ("quit", "exit")) in (("quit", ""), ("exit", "")):
            raise EOFError
        return line

    def _line_editor(self) -> ModuleType | None:
        with suppress(ImportError):
            readline = import_module("readline")
            readline.set_auto_history(False)
            readline.set_completer_delims(" ")
            readline.set_completer(self._complete)
            is_libedit = "libedit" in (readline.__doc__ or "")
            readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")
            return readline
        return None

    def _complete(self, word: str, index: int) -> str | None:
        assert self._readline
        before = self._readline.get_line_buffer()[: self._readline.get_begidx()]
        found = next_words(normalise(before).split(), normalise(word), self._phrases)
        return found[index] if index < len(found) else None


def next_words(before: list[str], start: str, phrases: Iterable[str]) -> list[str]:
    """The words with this start that follow those before in some phrase, with a space if more may follow."""
    found: dict[str, bool] = {}
    for words in map(str.split, phrases):
        rest = words[len(before) :]
        if rest and words[: len(before)] == before and rest[0].startswith(start):
            found[rest[0]] = found.get(rest[0], False) or len(rest) > 1
    return [word + " " * goes_on for word, goes_on in sorted(found.items())]
