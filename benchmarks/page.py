"""The replay page's size, and how long it takes to show a step and a jump.

It stands apart from the other rows because it needs Playwright and Chromium: python -m benchmarks.page
"""

import os
import platform
import shutil
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Final

import click
from playwright.sync_api import Browser, CDPSession, sync_playwright

from mqcore.game.logged import new_game
from mqcore.languages import LANGS, Lang
from mqcore.storage.log.reader import Log
from mqcore.table.auto import auto
from mqweb.replay.page import document
from mqweb.replay.recording import record

SAMPLES: Final = 100

# From the input to the end of the frame that shows it: the script, the wait for a frame, layout and paint.
_TIMING: Final = """async ([kind, samples]) => {
  const scrubber = document.getElementById("scrubber");
  const last = Number(scrubber.max);
  const jump = (seq) => {
    scrubber.value = seq;
    scrubber.dispatchEvent(new Event("input"));
  };
  const step = () => document.querySelector("[data-do=nextEvent]").click();
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  jump(Math.floor(last * 0.8));
  const times = [];
  for (let sample = 1; sample <= samples; sample++) {
    await new Promise((done) => setTimeout(done, 40));
    const start = performance.now();
    // The golden ratio scatters the jumps over the whole game, each far from the one before.
    kind === "step" ? step() : jump(Math.floor(((sample * 0.618034) % 1) * last));
    await painted();
    times.push(performance.now() - start);
  }
  return times;
}"""


@click.command()
def main() -> None:
    """Measure the page of a whole game, and of one that runs to turn 1,000, in each language."""
    if not (chromium := shutil.which("chromium")):
        raise click.UsageError("This needs chromium on PATH.")
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        click.echo(f"Chromium {browser.version}, {platform.system()}, {os.cpu_count()} cores")
        for name, bot, settings in (("whole", "sensible", []), ("endless", "random", ["boss.level=1000"])):
            log = Path(folder, f"{name}.jsonl")
            new_game(log, players=4, seed="3", settings=settings)
            auto(log, bot=bot)
            for lang in LANGS:
                _time_page(browser, _write_page(log, lang))


def _write_page(log: Path, lang: Lang) -> Path:
    start = perf_counter()
    recording = record(Log(log), None, lang)
    size = (page := log.with_suffix(".html")).write_bytes(document(recording, None, lang))
    events, turns = recording.state.seq + 1, recording.state.turn.number
    click.echo(f"\n{turns:,} turns, {events:,} events, {lang}: written in {perf_counter() - start:.1f} s")
    click.echo(f"  size  {size:,} bytes, {size / events:.0f} an event")
    return page


def _time_page(browser: Browser, file: Path) -> None:
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    start = perf_counter()
    page.goto(file.as_uri())
    click.echo(f"  open  {(perf_counter() - start) * 1000:.0f} ms")
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    for kind in ("step", "jump"):
        worked = _seconds_worked(session)
        times = page.evaluate(_TIMING, [kind, SAMPLES])
        spent = (_seconds_worked(session) - worked) * 1000 / SAMPLES
        figures = f"median {median(times):.0f} ms, 95% within {quantiles(times, n=20)[-1]:.0f} ms"
        click.echo(f"  {kind}  {figures}, slowest {max(times):.0f} ms")
        click.echo(f"        {spent:.0f} ms of the main thread's processor time, on average")
    page.close()


def _seconds_worked(session: CDPSession) -> float:
    """Unlike the time on the clock, this hardly depends on what else the machine is doing."""
    metrics = session.send("Performance.getMetrics")["metrics"]
    return float(next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration"))


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.page")
