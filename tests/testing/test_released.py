"""Golden files that mq 0.1.0 recorded pass word for word. They are never recorded again.

Between them, the cases use every message that the scenarios of that release did.
"""

from pathlib import Path

import pytest

from mqcore.testing.extension import is_log
from mqcore.testing.transcript import Transcript, log_transcript, scenario_transcript

CASES = sorted(Path(__file__).with_name("released").glob("*.*"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_a_golden_file_of_the_last_release_passes(case):
    (golden,) = (case.parent / "__snapshots__" / case.stem).iterdir()
    transcript = (log_transcript if is_log(case) else scenario_transcript)(case)
    assert transcript == Transcript(golden.read_text("utf-8"), ())
