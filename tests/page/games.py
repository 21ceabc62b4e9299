"""Making pages, and reading them as a person would."""

import gzip
import json
import re
from pathlib import Path

from click.testing import CliRunner

from mqcli.main import main
from mqcore.storage.log.reader import Log

PHONE = (390, 720)


def unpacked(name, folder):
    """A game that is kept as a file, because what the bots choose may change."""
    packed = Path(__file__).with_name(f"{name}.jsonl.gz").read_bytes()
    (log := folder / f"{name}.jsonl").write_bytes(gzip.decompress(packed))
    return log


def run(*words):
    result = CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def write_page(log, name, *flags):
    run("view", log, "-o", log.with_name(name), *flags, *(() if "--lang" in flags else ("--lang", "en")))
    return log.with_name(name)


def scenario_log(folder, name, text):
    (scenario := folder / f"{name}.toml").write_text(text, encoding="utf-8")
    run("judge", scenario, "--log", scenario.with_suffix(".jsonl"))
    return scenario.with_suffix(".jsonl")


def events_of(log, kind):
    return [event for event in Log(log).events() if isinstance(event, kind)]


def data_in(page):
    return json.loads(re.search(r'id="data">(.*?)</script>', page.read_text("utf-8"))[1])


def seq_of(tab):
    """The event that the page is at. Its counter, story and timeline must agree."""
    counter, line, scrubber = tab.evaluate(
        """() => [
          document.querySelector("#seq").value,
          document.querySelector(".current .seq").textContent,
          document.querySelector("#scrubber").value,
        ]"""
    )
    assert counter == line == scrubber
    return int(counter)


def go(tab, seq):
    tab.evaluate(
        """(seq) => new Promise((done) => {
          addEventListener("hashchange", () => done(), { once: true });
          history.replaceState(null, "", "#");
          location.hash = `#${seq}`;
        })""",
        seq,
    )
    assert seq_of(tab) == seq
