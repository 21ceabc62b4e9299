"""The pytest entry point. Every project with mq installed loads it, so it does nothing until it is asked."""

from typing import Final

import pytest

OPTION: Final = "mq_folders"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini(OPTION, "Folders whose mq scenarios and logs are golden-file tests.", type="paths")
    parser.addini("mq_pack", "The pack that those logs are checked against, instead of their own copies.")
    parser.addini("mq_transcript", "Has no effect: golden files hold facts.")


def pytest_configure(config: pytest.Config) -> None:
    folders = config.getini(OPTION)
    if not folders:
        return
    for folder in folders:
        if not folder.is_dir():
            raise pytest.UsageError(f"{OPTION} names {folder}, which is not a folder.")
    if config.getini("mq_transcript"):
        # Only a warning, since golden files that hold facts already are as good as ever.
        step = "Drop the key mq_transcript. If it said words, record once more with pytest --snapshot-update."
        config.issue_config_time_warning(pytest.PytestConfigWarning(step), stacklevel=2)
    if not hasattr(config.option, "update_snapshots"):
        raise pytest.UsageError(f"{OPTION} needs pytest's plugin syrupy: pip install 'mq[testing]'")
    from mqcore.testing.cases import Folders

    config.pluginmanager.register(Folders(config, folders), "mq-folders")
