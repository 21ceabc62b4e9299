"""Runs `mq` as a user does, or within this process where start-up would hide what is measured."""

import os
import shutil
import subprocess
import sys
import sysconfig
from typing import Final

from click.testing import CliRunner

from mqcli.main import main

MQ: Final = shutil.which("mq", path=sysconfig.get_path("scripts")) or "mq"

# An installed copy starts from compiled modules, as click and msgspec do.
_ENVIRONMENT: Final = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}

# A child's peak starts at its parent's size, so a small process has to stand between it and this one.
_WEIGH: Final = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def run(*words: object, statuses: tuple[int, ...] = (0,)) -> str:
    """A process's output. One that fails must not pass for a fast one."""
    command = [str(word) for word in words]
    done = subprocess.run(
        command, input="", capture_output=True, encoding="utf-8", env=_ENVIRONMENT, check=False
    )
    if done.returncode not in statuses:
        raise RuntimeError(f"{command} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def peak_megabytes(*words: object) -> float:
    """The peak resident memory of the largest of a command's processes."""
    peak = int(run(sys.executable, "-S", "-c", _WEIGH, *words))
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def mq_here(*words: object) -> None:
    result = CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)
    if result.exit_code:
        raise RuntimeError(f"mq {words} exited with {result.exit_code}:\n{result.output}")
