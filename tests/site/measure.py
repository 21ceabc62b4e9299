"""`python -m tests.site.measure [--all]`, after `make site`: the figures of docs/players/site.md.

`--all` also puts every scenario in the checkout to the browser's engine and to the native one.
"""

import json
import shutil
import sys
from statistics import median

from playwright.sync_api import sync_playwright

from tests.site.asking import ask
from tests.site.hosting import ROOT, hosting
from tests.site.test_in_browser import ASK, LOG, SPY

RUNS = 5
FORM = "#dispute-tab :is(input, select, button)"
READY = "#engine[data-state=ready]"
SLOW_LINE = {"offline": False, "latency": 100, "downloadThroughput": 10e6 / 8, "uploadThroughput": -1}
WATCH = f"""
window.seen = {{}};
new MutationObserver(() => {{
  for (const it of {json.dumps([FORM, READY])})
    if (document.querySelector(it)) seen[it] ??= performance.now();
}}).observe(document, {{ subtree: true, childList: true, attributes: true }});"""


def visit(page, url):
    page.goto(url)
    page.wait_for_selector(READY, state="attached")
    return [page.evaluate("seen")[selector] / 1000 for selector in (FORM, READY)]


def time_to(page, act, selector):
    start = page.evaluate("performance.now()")
    act()
    found = page.wait_for_function("it => document.querySelector(it) && performance.now()", arg=selector)
    return (found.json_value() - start) / 1000


def one_run(browser, url):
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        line = context.new_cdp_session(page)
        line.send("Network.enable")
        line.send("Network.emulateNetworkConditions", SLOW_LINE)
        times = dict(zip(("first visit: form", "first visit: engine"), visit(page, url), strict=True))
        page.wait_for_selector("#offline:not(:empty)")
        times |= zip(("next visit: form", "next visit: engine"), visit(page, url), strict=True)
        page.click("[data-do=tab-scenario]")
        times["first ruling"] = time_to(page, lambda: page.click("[data-do=judge]"), "#scenario-tab .ruling")
        page.click("[data-do=tab-rules]")
        page.fill("#rules-tab input", "does a helper gain a level")
        times["first search"] = time_to(page, lambda: page.click("#rules-tab .tool"), "#found details")
        page.click("[data-do=tab-log]")
        times["a whole game's log"] = time_to(
            page, lambda: page.set_input_files("#log-tab input", LOG), "iframe"
        )
        return times


def compare_all(page, url):
    page.add_init_script(SPY + WATCH)
    visit(page, url)
    files, differing = sorted(ROOT.glob("scenarios/**/*.toml")), 0
    for file in files:
        body = {"text": file.read_text("utf-8")}
        if json.loads(page.evaluate(ASK, ["site/judge", json.dumps(body), "en"])) != ask("site/judge", body):
            differing += 1
            print("differs:", file)
    print(f"{differing} of {len(files)} scenarios differ")


def main():
    with hosting() as host, sync_playwright() as playwright:
        url = host.put({file.name: file.read_bytes() for file in (ROOT / "build/site").iterdir()})
        chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium)
        runs = [one_run(browser, url) for _ in range(RUNS)]
        for name in runs[0]:
            print(f"{name}: {median(run[name] for run in runs):.2f} s")
        if "--all" in sys.argv:
            compare_all(browser.new_page(), url)


if __name__ == "__main__":
    main()
