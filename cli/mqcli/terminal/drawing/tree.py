"""What `mq tree` prints: each family of logs, and then the games that stand alone."""

from collections.abc import Iterator, Sequence
from typing import Final

from mqcli.terminal.console import COLUMNS, Line, Styled, is_utf8, wrap
from mqcli.terminal.drawing.comparing import setup_change
from mqcli.terminal.drawing.pieces import heading
from mqcore.history.tree import Link, Member, Move, Tree
from mqcore.languages import Lang
from mqcore.model import events as ev
from mqcore.notation.actions import format_action
from mqcore.notation.quoting import one_line
from mqcore.text.narrator import ending, typed
from mqcore.text.phrases import clauses, count, phrase, prose

_IN_ASCII: Final = str.maketrans("│├└─", "||`-")
_WIDEST_MARGIN: Final = 36
_CHANGES_SHOWN: Final = 8


def draw_tree(tree: Tree, lang: Lang) -> Iterator[Line | str]:
    families = [family for family in tree.families if len(family) > 1]
    for at, family in enumerate(families):
        yield from [""] if at else ()
        yield from _family(family, lang)
    if alone := [family[0] for family in tree.families if len(family) == 1]:
        yield from [""] if families else ()
        yield heading(phrase(lang, "tree.unrelated"))
        for member in alone:
            yield from wrap(f"{one_line(member.file)}  {_end(member, lang)}", hang="    ")


def _family(family: Sequence[Member], lang: Lang) -> Iterator[Line | str]:
    line: list[Member] = []
    for member, (lead, margin) in zip(family, _margins(family), strict=True):
        for at, name in enumerate(wrap(one_line(member.file), columns=COLUMNS - len(margin))):
            yield margin if at else lead, Styled(name, bold=True)
        line[member.depth :] = [member]
        sentences = _link(member.link, line[-2], member, lang) if member.link else ()
        for sentence in (*sentences, _end(member, lang)):
            yield from wrap(sentence, margin, margin + "  ")


def _margins(family: Sequence[Member]) -> list[tuple[str, str]]:
    """What stands before each one's name, and before its other lines. It is worked out from the bottom up."""
    margins, goes_on = [], list[bool]()
    for member in reversed(family):
        goes_on = (goes_on + [False] * (member.depth + 2))[: member.depth + 2]
        *outer, own, inner = ("│  " if more else "   " for more in goes_on)
        stroke = "─" if member.link and member.link.relation == "branch" else "~"
        lead = "".join([*outer, f"{'├' if goes_on[-2] else '└'}{stroke} "][1:])
        margin = "".join([*outer, own, inner][1:])
        # A very deep family loses its outer lines, and keeps room for its words.
        cut = max(len(margin) - _WIDEST_MARGIN, 0)
        strokes = {} if is_utf8() else _IN_ASCII
        margins.append((lead[cut:].translate(strokes), margin[cut:].translate(strokes)))
        goes_on[-2:] = [True]
    return margins[::-1]


def _link(link: Link, above: Member, member: Member, lang: Lang) -> Iterator[str]:
    other = one_line(link.to)
    if link.relation == "copy":
        yield phrase(lang, "tree.copy", other=other)
        return
    if link.actions is not None:
        yield count(lang, f"tree.{link.relation}", link.actions, other=other)
    else:
        where = {"seq": link.seq, "turn": link.turn, "parent": one_line(link.parent or "")}
        yield phrase(lang, f"tree.{link.relation}", other=other, **where)
    changes = [phrase(lang, "tree.new-seed")] if link.reseeded else []
    changes += [setup_change(change, lang) for change in link.changes[:_CHANGES_SHOWN]]
    if more := len(link.changes[_CHANGES_SHOWN:]):
        changes.append(phrase(lang, "tree.more", n=more))
    if changes:
        key = "tree.changes" if link.actions is None else "tree.setup"
        yield phrase(lang, key, changes=clauses(changes, lang))
    # Where a missing log stops is not known.
    if link.ours or member.ending:
        yield from _parting(link, other, not above.ending, lang)


def _parting(link: Link, other: str, to_missing: bool, lang: Lang) -> Iterator[str]:
    ours, theirs = (move and _move(move, lang) for move in (link.ours, link.theirs))
    if link.ours:
        key = "same-move" if link.same_move else "other-move" if theirs else "goes-on"
        where = {"seq": link.ours.head.seq, "turn": link.ours.turn}
        key = "next-move" if key == "goes-on" and to_missing else key
        yield phrase(lang, f"tree.{key}", ours=ours, theirs=theirs, other=other, **where)
    elif theirs:
        yield phrase(lang, "tree.stops", theirs=theirs, other=other)
    elif not to_missing:
        yield phrase(lang, "tree.same-play", other=other)


def _move(move: Move, lang: Lang) -> str:
    match head := move.head:
        case ev.Acted():
            return f"`{one_line(format_action(head.action))}`"
        case ev.Overruled():
            return f"`set {one_line(head.path)} = {typed(head.value)}`"
        case ev.Undone():
            return phrase(lang, "tree.undo", seq=head.to)
        case _:
            return phrase(lang, "tree.definition" if type(head) is ev.Defined else "tree.dealing")


def _end(member: Member, lang: Lang) -> str:
    if not member.ending:
        return phrase(lang, "tree.missing")
    end = member.ending.state
    if end.winners is None:
        return phrase(lang, "tree.unfinished", seq=end.seq, turn=end.turn.number)
    return prose([phrase(lang, "tree.over", turn=end.turn.number), ending(end.winners, end, lang)], lang)
