"""Why a case's facts have changed: which cards or options are not as they were when it was recorded.

Those are kept beside its golden file, each case for itself, since each can be accepted by itself.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Final, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from mqcore.history.pack_diff import mark_wiped
from mqcore.model import limits
from mqcore.model.cards import WORDS, Ability, Item, MonsterCard, RoomCard
from mqcore.model.errors import BadInput
from mqcore.model.pack import Pack
from mqcore.model.words import ENTRANCE
from mqcore.storage.files.reading import read_text
from mqcore.storage.files.toml import Document
from mqcore.storage.packs.changes import TYPES, Subjects, card_of, changes_of, subjects
from mqcore.storage.packs.load import load_pack, no_cards
from mqcore.testing.rerun import Case, Edit
from mqcore.text.pack_changes import changes_words, subject_words

KEPT: Final = ".cards.json"
"""In place of a golden file's `.txt`."""
_NAMED: Final = 3
_BROKEN_NAMED: Final = 30

Extent = Literal["sum", "outcome", "broken"]


class Cause(NamedTuple):
    """Plain words, since it crosses from xdist's workers."""

    subject: str
    changes: tuple[str, ...]
    extent: Extent


class Baseline:
    """A log is compared with its own copy of its pack, and a scenario with one that has only the Entrance."""

    def __init__(
        self, golden: Path, pack: Pack, sources: Sequence[Document], own: Pack | None = None
    ) -> None:
        self._file = golden.with_suffix(KEPT)
        self._pack, self._sources, self._is_log = pack, sources, own is not None
        self._start, self._now = subjects(own or _bare_pack()), subjects(pack)

    def keep(self, cards: Iterable[str] | None = None) -> None:
        """Of a scenario, only the `cards` that are in it."""
        wanted = None if cards is None else {*cards, ENTRANCE, None}
        lines = [
            f"{json.dumps(subject, ensure_ascii=False)}: {msgspec.json.encode(now).decode()}"
            for subject in sorted(self._start | self._now)
            if wanted is None or card_of(subject) in wanted
            if (now := _unworded(self._now.get(subject))) != _unworded(self._start.get(subject))
        ]
        # A log that has none is compared with its own copy, and a built-in pack never changes.
        if lines if self._is_log else self._sources:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._file.write_bytes(("{\n" + ",\n".join(lines) + "\n}\n").encode())
        else:
            self._file.unlink(missing_ok=True)

    def causes(self, case: Case | None) -> Iterator[Cause]:
        """Each change that it takes to bring the case's facts about. With no case, each that it is in."""
        for subject, was in self._then().items():
            found = changes_of(subject, was, self._now.get(subject))
            if not (changes := [change for change in found if not change.is_wording]):
                continue
            extent = _extent(case, Edit(subject, was)) if case else "broken"
            if (
                not self._is_log
                and subject not in self._now
                and isinstance(was, Item | Ability | MonsterCard | RoomCard)
            ):
                extent = extent or "sum"  # Its ID has changed, and the scenario has found it by its name.
            if extent:
                told = changes_words([*mark_wiped(changes, self._sources)], "en")
                yield Cause(subject_words(subject, "en", self._pack), tuple(told), extent)

    def _then(self) -> Subjects:
        """Nothing, where that is not known."""
        try:
            text = (
                "{}" if self._is_log and not self._file.exists() else read_text(self._file, limits.LINE_BYTES)
            )
            data = msgspec.json.decode(text, type=dict[str, Any])
            kept = {key: msgspec.convert(data[key], TYPES[key.partition(".")[0]] | None) for key in data}
        except (BadInput, KeyError, msgspec.MsgspecError):
            return {}
        # A house rule or an option that comes is in every case. A card that comes is in no scenario.
        come = (key for key in self._now if self._is_log or not card_of(key) or key.startswith("house."))
        return dict.fromkeys(come) | self._start | kept


def _bare_pack() -> Pack:
    return replace(no_cards(), rooms=(load_pack().room[ENTRANCE],))


def _unworded(value: Any) -> Any:
    return replace(value, **dict.fromkeys(WORDS)) if hasattr(value, "flavour") else value


def _extent(case: Case, undoing: Edit) -> Extent | None:
    extent: Extent | None = None
    for now, then in case.changes(undoing):
        if now.outcomes() != then.outcomes():
            return "outcome"
        extent = "sum"
    return extent


def summary(causes: Mapping[str, Sequence[Cause]]) -> Iterator[str]:
    """The causes by case, told by cause. The one that touched the most comes first."""
    touched: dict[tuple[str, tuple[str, ...]], dict[str, Extent]] = defaultdict(dict)
    for case, found in sorted(causes.items()):
        for subject, changes, extent in found:
            touched[subject, tuple(changes)][case] = extent
    for (subject, changes), cases in sorted(touched.items(), key=lambda pair: (-len(pair[1]), pair[0])):
        outcomes, broken = (
            [case for case in cases if cases[case] == extent] for extent in ("outcome", "broken")
        )
        yield from (subject, *(f"  {change}" for change in changes))
        told = f"  {_cases(len(cases))} touched"
        if outcomes:
            yield f"{told}, and an outcome changed in {len(outcomes):,}: {_some(outcomes)}"
        else:
            yield told if broken else f"{told}, and only sums changed: {_some(cases)}"
        if broken:
            yield f"  {len(broken):,} can no longer be played: {_some(broken, _BROKEN_NAMED)}"
    if others := sorted(case for case, found in causes.items() if not found):
        yield "No card or option that mq knows to have changed: perhaps the case itself, or mq's rules"
        yield f"  {_cases(len(others))}: {_some(others)}"


def _cases(n: int) -> str:
    return f"{n:,} case{'s' * (n != 1)}"


def _some(cases: Iterable[str], most: int = _NAMED) -> str:
    names = [Path(case).name for case in cases]
    return ", ".join(names[:most]) + f" and {len(names) - most:,} more" * (len(names) > most)
