"""The tokens that let people in, kept beside the log in a file that only its owner can read."""

import os
import secrets
from collections.abc import Mapping
from hashlib import blake2b
from typing import Annotated, Final, Literal

import msgspec

from mqcore.game.game import Game
from mqcore.model.errors import BadInput
from mqcore.model.events import GameStarted
from mqcore.model.words import Seat
from mqcore.storage.files.reading import unreadable
from mqcore.storage.files.writing import write_new

Role = Seat | Literal["watch", "host"]

_RANDOM_BYTES: Final = 16
_LARGEST_FILE: Final = 4096


class Tokens(msgspec.Struct, frozen=True):
    game: str
    """A hash of the first seed and the seats, so that a new game under an old name gets new links."""
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)]
    """Where it was last served, so that `--port 0` gives the same links again."""
    roles: Mapping[Role, Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9_-]{22,}\Z")]]

    def role_of(self, token: str) -> Role | None:
        offered = token.encode()
        matches = [role for role, own in self.roles.items() if secrets.compare_digest(own.encode(), offered)]
        return matches[0] if matches else None


def tokens_path(log: str) -> str:
    return f"{log}.tokens"


def find_tokens(log: str, played: Game) -> Tokens:
    """Those kept for this game, or else new ones, which are not yet kept."""
    start = played.events[0]
    assert isinstance(start, GameStarted)
    game = blake2b(msgspec.json.encode((start.seed, start.seats)), digest_size=16).hexdigest()
    roles: tuple[Role, ...] = (*played.state.seats, "watch", "host")
    kept = _read(tokens_path(log))
    if kept and kept.game == game and set(kept.roles) == set(roles):
        return kept
    return Tokens(game, 0, {role: secrets.token_urlsafe(_RANDOM_BYTES) for role in roles})


def keep_tokens(log: str, tokens: Tokens) -> None:
    if os.path.exists(tokens_path(log)):
        os.chmod(tokens_path(log), 0o600)  # The new file takes the mode of the old.
    usual = os.umask(0o077)
    try:
        write_new(tokens_path(log), msgspec.json.encode(tokens) + b"\n", force=True)
    finally:
        os.umask(usual)


def forget_tokens(log: str) -> None:
    """For a game that has just been started: with the same seed, it would pass for the last one."""
    if _read(tokens_path(log)):
        os.unlink(tokens_path(log))


def _read(path: str) -> Tokens | None:
    if not os.path.lexists(path):
        return None
    if os.path.islink(path) or not os.path.isfile(path):
        raise BadInput("serve.bad-tokens").at(path)
    try:
        with open(path, "rb") as file:
            return msgspec.json.decode(file.read(_LARGEST_FILE), type=Tokens)
    except OSError as error:
        raise unreadable(path, error) from None
    except (msgspec.DecodeError, UnicodeError):
        raise BadInput("serve.bad-tokens").at(path) from None
