import os
import signal
import sys

import pexpect
import pytest

# Red, a person, is to act. Blue's turn will open with a fight against the troll.
POSITION = """
[players.red]
level = 4
hand = {red}

[players.blue]
level = 6
at = "crypt"
hand = {blue}

[rooms.crypt]
at = [1, 0]

[monsters.troll]
level = 4
at = "crypt"
base = "red"

[items.potion]
effects = [{{ do = "boost", n = 9 }}]

[items.tonic]
effects = [{{ do = "boost", n = 3 }}]

[items.loaded-die]
effects = [{{ do = "set-die" }}]

[items.anvil]
when = "before-roll"
effects = [{{ do = "boost", n = 1 }}]

[items.bandage]
effects = [{{ do = "heal", n = 1 }}]

[items.heirloom]
value = 100

[options]
roam.refill = false
"""


@pytest.fixture
def position(mq, tmp_path):
    """Writes game.jsonl with these hands. The decks are empty, so nobody draws anything else."""

    def write(red=(), blue=(), script="", more=""):
        text = 'pack = "none"\nseed = "scenario"\n' + POSITION.format(red=list(red), blue=list(blue)) + more
        (tmp_path / "start.toml").write_text(f'{text}\n[play]\nscript = """\n{script}\n"""\n')
        mq("judge", "start.toml", "--log", "game.jsonl", "--force")

    return write


@pytest.fixture
def play(mq):
    """Plays game.jsonl with the lines piped in, and gives what was shown."""

    def run(*lines, flags=("--bots", "blue")):
        return mq("play", "game.jsonl", *flags, input="".join(f"{line}\n" for line in lines)).stdout

    return run


@pytest.fixture
def terminal(tmp_path):
    """Starts `mq play game.jsonl` on a pseudo-terminal of 80 columns."""
    started = []

    def start(*flags, rows=24, encoding="utf-8", **variables):
        kept = {name: value for name, value in os.environ.items() if name not in ("LINES", "COLUMNS")}
        usual = {"TERM": "xterm", "NO_COLOR": "1", "LC_ALL": "C.UTF-8", "INPUTRC": os.devnull}
        child = pexpect.spawn(
            sys.executable,
            ["-m", "mqcli", "play", "game.jsonl", *flags],
            cwd=tmp_path,
            env=kept | usual | variables,
            dimensions=(rows, 80),
            encoding=encoding,
            timeout=15,
            # A shell starts a background job with Ctrl-C ignored, and children inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        child.delaybeforesend = None
        started.append(child)
        return child

    yield start
    for child in started:
        child.close(force=True)
