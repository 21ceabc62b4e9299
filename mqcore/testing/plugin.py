"""The pytest entry point. Every project with mq installed loads it, so it does nothing until it is asked."""

from typing import Final

import pytest

OPTION: Final = "mq_folders"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini(OPTION, "Folders whose mq scenarios and logs are golden-file tests.", type="paths")
    parser.addini(
        "mq_pack", "The pack that those logs are checked against, or `own` for each one's own copy."
    )


def pytest_configure(config: pytest.Config) -> None:
    folders = config.getini(OPTION)
    if not folders:
        return
    for folder in folders:
        if not folder.is_dir():
            raise pytest.UsageError(
                f"{OPTION} names {folder}, which is not a folder. Quote a name that has spaces."
            )
    if not hasattr(config.option, "update_snapshots"):
        raise pytest.UsageError(f"{OPTION} needs pytest's plugin syrupy: pip install 'mq[testing]'")
    from mqcore.testing.cases import Folders

    config.pluginmanager.register(Folders(config, folders), "mq-folders")
