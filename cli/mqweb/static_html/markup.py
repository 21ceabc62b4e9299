"""Making elements. Text only ever enters a page escaped, or as JSON that a script makes text nodes of."""

import html
from collections.abc import Iterable, Mapping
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
    tag, _, classes = selector.partition(".")
    named = {"class": classes.replace(".", " ")} if classes else {}
    for name, value in attributes.items():
        if value is not None:
            named[name.replace("_", "-")] = str(value)
    return Element(tag, named, _flat(children))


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


def _flat(children: Iterable[Child]) -> list[Element | str]:
    flat: list[Element | str] = []
    for child in children:
        if child is None or child is False or child == "":
            continue
        if isinstance(child, (Element, str)):
            flat.append(child)
        elif isinstance(child, int):
            flat.append(str(child))
        else:
            flat += _flat(child)
    return flat


def _rendered(node: Element | str) -> str:
    if isinstance(node, str):
        return html.escape(node, quote=False)
    tag, attributes, children = node
    opening = tag
    for name, value in attributes.items():
        opening += f' {name}="{html.escape(value)}"'
    return f"<{opening}>{''.join(map(_rendered, children))}</{tag}>"


@cache
def _artwork() -> Mapping[str, Element]:
    def copy(node: ElementTree.Element) -> Element:
        attributes = {name: value for name, value in node.attrib.items() if name != "data-art"}
        return Element(node.tag.rpartition("}")[2], attributes, [copy(inner) for inner in node])

    drawings = ElementTree.fromstring(assets.source("components/art.svg")).iterfind(".//*[@data-art]")
    return {drawing.attrib["data-art"]: copy(drawing) for drawing in drawings}
