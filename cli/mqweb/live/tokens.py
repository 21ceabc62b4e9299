"""The tokens that let people in. They are kept in the user's state folder, where git does not look."""

import os
import secrets
from collections.abc import Mapping
from hashlib import blake2b
from pathlib import Path
from typing import Annotated, Final

import msgspec

from mqcore import BadInput, Game
from mqcore.model.events import GameStarted
from mqcore.storage.files.reading import Source, unreadable
from mqcore.storage.files.writing import state_folder, write_new
from mqcore.table.roles import Role

_RANDOM_BYTES: Final = 16


class Tokens(msgspec.Struct, frozen=True):
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)]
    """Where it was last served, so that `--port 0` gives the same links again."""
    roles: Mapping[Role, Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9_-]{22,}\Z")]]

    def role_of(self, authorization: str) -> Role | None:
        """Whose token this value of the header holds."""
        scheme, _, token = authorization.partition(" ")
        offered = token.strip().encode()
        matches = [role for role, own in self.roles.items() if secrets.compare_digest(own.encode(), offered)]
        return matches[0] if matches and scheme.lower() == "bearer" else None

    def links(self, url: str) -> dict[Role, str]:
        """A browser never sends what follows the `#`, so no log, proxy or referrer sees a token."""
        return {role: f"{url}#{token}" for role, token in self.roles.items()}


def tokens_path(log: Source, game: Game) -> Path:
    """Named for both the log's place and its game: a copy elsewhere, or another game here, has its own."""
    start = next(game.history.events(0))
    assert isinstance(start, GameStarted)
    place = os.fsencode(os.path.normcase(os.path.realpath(log)))
    name = blake2b(msgspec.json.encode((place, start.seed, start.seats)), digest_size=10).hexdigest()
    return Path(state_folder(), f"{name}.tokens")


def new_tokens(game: Game) -> Tokens:
    roles: tuple[Role, ...] = (*game.state.seats, "watch", "host")
    return Tokens(0, {role: secrets.token_urlsafe(_RANDOM_BYTES) for role in roles})


def find_tokens(log: Source, game: Game) -> Tokens:
    """Those kept for this log, or else new ones, which are not yet kept."""
    path, new = tokens_path(log, game), new_tokens(game)
    try:
        kept = msgspec.json.decode(path.read_bytes(), type=Tokens)
    except FileNotFoundError:
        return new
    except OSError as error:
        raise unreadable(str(path), error) from None
    except (msgspec.DecodeError, UnicodeError):
        raise BadInput("serve.bad-tokens").at(str(path)) from None
    return kept if kept.roles.keys() == new.roles.keys() else new


def keep_tokens(log: Source, game: Game, tokens: Tokens) -> None:
    write_new(tokens_path(log, game), msgspec.json.encode(tokens) + b"\n", force=True, private=True)
