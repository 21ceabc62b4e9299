"""Runs the examples of the README and of each page in docs/, in order, in one empty folder for each page.

A `console` block holds commands and their output, where a line `...` stands for any lines. A `toml` or
`python` block whose first line is `# NAME.toml` or `# NAME.py` is saved under that name. Any other `python`
block is run. A Chinese page is run as on a computer that is set to Chinese.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
BLOCK = re.compile(r"^```(console|toml|python)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def named(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.relative_to(ROOT).as_posix())


def lang_of(page):
    return "zh-TW" if "zh-TW" in str(page.relative_to(ROOT)) else "en"


def run(page, folder, *command):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    # An example's own pytest must not take itself for one of this run's workers.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    environment |= {"PATH": path, "PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1", "COLUMNS": "80"}
    environment["LANGUAGE"] = lang_of(page).replace("-", "_")
    return subprocess.run(
        command,
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def matches(shown, printed):
    lines = [line.rstrip() for line in shown.splitlines()]
    pattern = "".join(r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line) + r"\n" for line in lines)
    return re.fullmatch(pattern, "".join(line.rstrip() + "\n" for line in printed.splitlines())) is not None


@named([page for page in PAGES if BLOCK.search(page.read_text("utf-8"))])
def test_the_examples_are_true(page, tmp_path):
    status = 0
    for kind, body in BLOCK.findall(page.read_text("utf-8")):
        if file := re.match(r"# (\S+\.(toml|py))\n", body):
            (tmp_path / file[1]).parent.mkdir(exist_ok=True)
            (tmp_path / file[1]).write_text(body, "utf-8")
        elif kind == "python":
            result = run(page, tmp_path, sys.executable, "-c", body)
            assert result.returncode == 0, result.stdout
        elif kind == "console":
            for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", body, re.MULTILINE):
                result = run(page, tmp_path, "bash", "-c", f"(exit {status}); {command}")
                status = result.returncode
                assert matches(shown, result.stdout), f"$ {command}\n{result.stdout}"


def anchors(page):
    """As GitHub makes them from the headings."""
    prose = re.sub(r"^```.*?^```$", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@named([*PAGES, ROOT / "CHANGELOG.md"])
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    english = [page.relative_to(ROOT).as_posix() for page in PAGES if lang_of(page) == "en"]
    assert [page for page in english if f"({page})" not in readme] == ["README.md"]


@named(sorted(ROOT.glob("docs/zh-TW/*.md")))
def test_a_chinese_page_is_listed_and_linked_both_ways_with_its_english_twin(page):
    assert f"(docs/zh-TW/{page.name})" in (ROOT / "README.zh-TW.md").read_text("utf-8")
    (twin,) = re.findall(r"\[English\]\((.+?)\)", page.read_text("utf-8"))
    assert f"[繁體中文](../zh-TW/{page.name})" in (page.parent / twin).read_text("utf-8")
