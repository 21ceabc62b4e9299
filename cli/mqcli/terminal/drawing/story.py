"""Events as numbered lines, each consequence under its action and beside its rule."""

from collections.abc import Iterable, Iterator

from mqcli.terminal.console import Line
from mqcli.terminal.drawing.document import draw, draw_entry
from mqcore.languages import Lang
from mqcore.reducers.groups import Moment
from mqcore.text.story import story_blocks, story_entry


def draw_story(moments: Iterable[Moment], lang: Lang) -> Iterator[Line]:
    return draw(story_blocks(moments, lang))


def draw_event(moment: Moment, lang: Lang, *, with_working: bool = True) -> list[Line]:
    return draw_entry(story_entry(moment, lang, with_working=with_working), lang)
