"""Using a page with a finger, and checking that all can use it."""

from itertools import count
from pathlib import Path
from time import time

import pytest

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


def swipe(tab, *fingers, steps=6):
    """Each finger goes from one point to another, slowly."""
    session, clock = tab.context.new_cdp_session(tab), count(time() - steps / 2, 0.25)

    def touch(kind, share):
        points = [
            {"id": n, "x": x + (to_x - x) * share, "y": y + (to_y - y) * share}
            for n, ((x, y), (to_x, to_y)) in enumerate(fingers)
        ]
        # On a clock of its own, so that a busy machine does not turn a slow swipe into a fling.
        event = {"type": kind, "touchPoints": [] if kind == "touchEnd" else points, "timestamp": next(clock)}
        session.send("Input.dispatchTouchEvent", event)
        settle(tab)

    touch("touchStart", 0)
    for step in range(1, steps + 1):
        touch("touchMove", step / steps)
    touch("touchEnd", 1)
    session.detach()


def settle(tab):
    tab.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def in_sight(locator):
    """Whether its top and bottom are on the screen, with nothing over them."""
    return locator.evaluate(
        """(element) => {
          const { x, y, width, height } = element.getBoundingClientRect();
          const at = (down) => document.elementFromPoint(x + width / 2, down);
          return element.contains(at(y + 3)) && element.contains(at(y + height - 3));
        }"""
    )


def axe_faults(tab, within="html"):
    """What axe-core finds against WCAG 2.2 AA and its own best practices."""
    if not AXE.exists():
        pytest.skip("this needs axe-core: npm install")
    tab.evaluate(AXE.read_text("utf-8"))
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
    found = tab.evaluate(
        "async ([within, options]) => (await axe.run(within, options)).violations",
        [within, {"runOnly": tags, "resultTypes": ["violations"], "preload": False}],
    )
    return [(each["id"], node["target"], node["failureSummary"]) for each in found for node in each["nodes"]]
