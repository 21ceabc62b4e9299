import pytest

from mqcore.languages import LANGS
from mqcore.model.errors import BadInput
from mqcore.storage.packs.load import load_pack
from mqcore.text.errors import explain


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Loads text or bytes as the file pack.toml."""
    monkeypatch.chdir(tmp_path)

    def load(content):
        (tmp_path / "pack.toml").write_bytes(content.encode() if isinstance(content, str) else content)
        return load_pack("pack.toml")

    return load


@pytest.fixture
def fault(load):
    """The error that the content gives, which every language must be able to word."""

    def fault(content):
        with pytest.raises(BadInput) as caught:
            load(content)
        for lang in LANGS:
            assert explain(caught.value, lang).startswith(caught.value.file)
        return caught.value

    return fault
