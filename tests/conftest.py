import pytest
from click.testing import CliRunner

from mqcli.main import main


@pytest.fixture(autouse=True)
def english_locale(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture
def mq(tmp_path, monkeypatch):
    """Runs a command in this process, in an empty folder, and checks its exit status (None: any)."""
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0, input=None):
        result = CliRunner().invoke(main, [str(word) for word in words], input=input, catch_exceptions=False)
        assert status in (None, result.exit_code), f"status {result.exit_code}\n{result.output}"
        return result

    return run
