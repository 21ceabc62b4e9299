from functools import cache

import pytest

from mqcore.analysis.sim import intervals, tally


@pytest.fixture
def remembered_leads(monkeypatch):
    """`lead` is pure and slow, and a test of thousands of samples asks it the same few hundred questions."""
    lead = cache(intervals.lead)
    monkeypatch.setattr(intervals, "lead", lead)
    monkeypatch.setattr(tally, "lead", lead)
