"""Users' scenarios depend on the built-in packs. Names and text may be corrected; these digests may not."""

from hashlib import sha256

import msgspec
import pytest

from mqcore.storage.packs.load import built_in_packs, load_pack

DIGESTS = {
    "core": "0afe115556c1ec1ff15ea2e3832e24c632716b810e17147a081c7e88a0b3442d",
    "deep": "7736991430d2f3a2130265aa0df924b4bec3c989bcc74867aa563b6cc21b9e72",
    "bounty": "ebf2469451d8bbb212bad3971ef964631d30977943526b8b29a4fe230bd10eb3",
    "no-mercy": "27a1178c8b944c1ee5c7f639814873d8a1fd790236b48cc964b0c2bb3cfb7c16",
    "second-wind": "2a784d8e4855b2979c65a68a5952a21181c33aac0404c6ee690b68fa70878bde",
    "ties-win": "f963e558da0bbf06595ba0e2d748d50d7e7df49fad966369d4e07bbeafff6d43",
    "underdog": "e570b33e0acae4baf133ba314ece837a702c75c388298c6e3ed594a84ee84dee",
}


def mechanics(value):
    if isinstance(value, dict):
        return {key: mechanics(each) for key, each in value.items() if key not in ("name", "text")}
    return [mechanics(each) for each in value] if isinstance(value, tuple | list) else value


@pytest.mark.parametrize("name", built_in_packs())
def test_the_mechanics_of_a_built_in_pack_never_change(name):
    stored = msgspec.json.encode(mechanics(msgspec.to_builtins(load_pack(name))), order="sorted")
    assert sha256(stored).hexdigest() == DIGESTS[name]
