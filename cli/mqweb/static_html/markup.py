"""Making elements. Text only ever enters a page escaped, or as JSON that a script makes text nodes of."""

import html
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple, TypeAlias
from xml.etree import ElementTree

from mqweb import assets


class Element(NamedTuple):
    tag: str
    attributes: dict[str, str]
    children: "list[Element | str]"


Child: TypeAlias = "Element | str | int | Iterable[Child] | None"


def element(selector: str, *children: Child, **attributes: object) -> Element:
    """`element("p.note", "Hello", aria_label="Hi")`. None, False and empty text are left out."""
    tag, *classes = selector.split(".")
    named = {name.replace("_", "-"): str(value) for name, value in attributes.items() if value is not None}
    return Element(tag, {"class": " ".join(classes), **named} if classes else named, list(_flat(children)))


def rendered(*children: Child) -> str:
    return "".join(map(_rendered, _flat(children)))


def art(name: str, **attributes: object) -> Element:
    """A drawing from art.svg."""
    tag, own, children = _artwork()[name]
    return Element(tag, own | element(tag, **attributes).attributes, children)


def picture(classes: str, size: int, *children: Child) -> Element:
    """A drawing to stand among text, showing a square of this size about the origin."""
    box = f"{-size / 2:g} {-size / 2:g} {size} {size}"
    return element(f"svg.{classes}", children, viewBox=box, aria_hidden="true")


def icon(name: str) -> Element:
    return picture(f"icon.{name}", 24, art(name))


def _flat(child: Child) -> Iterator[Element | str]:
    if child is None or child is False or child == "":
        return
    if isinstance(child, Element | str):
        yield child
    elif isinstance(child, int):
        yield str(child)
    else:
        for inner in child:
            yield from _flat(inner)


def _rendered(node: Element | str) -> str:
    if isinstance(node, str):
        return html.escape(node, quote=False)
    attributes = "".join(f' {name}="{html.escape(value)}"' for name, value in node.attributes.items())
    return f"<{node.tag}{attributes}>{''.join(map(_rendered, node.children))}</{node.tag}>"


@cache
def _artwork() -> Mapping[str, Element]:
    def copy(node: ElementTree.Element) -> Element:
        attributes = {name: value for name, value in node.attrib.items() if name != "data-art"}
        return Element(node.tag.rpartition("}")[2], attributes, [copy(inner) for inner in node])

    drawings = ElementTree.fromstring(assets.source("components/art.svg")).iterfind(".//*[@data-art]")
    return {drawing.attrib["data-art"]: copy(drawing) for drawing in drawings}
