"""Which terminal may act for which spot. A spot has one terminal, and a terminal one spot."""

import hashlib
import secrets
import time
from pathlib import Path

from pydantic import BaseModel

from host_tools.web import state_file
from host_tools.web.limits import Guesses

CODE_SECONDS = 300


class Place(BaseModel, frozen=True):
    key_id: str  # names the table: two may share a name, but never a key
    spot: int


class _Paired(BaseModel):
    places: dict[str, Place] = {}  # by the SHA-256 of a terminal's token


class Pairings:
    def __init__(self, folder: Path) -> None:
        self.guesses = Guesses()
        self.version = 0
        self._path = folder / "terminals.json"
        self._places = (state_file.load(self._path, _Paired) or _Paired()).places
        self._offers: dict[Place, tuple[str, float]] = {}  # a code, and when it lapses

    def offer(self, place: Place) -> str:
        """A code that pairs one terminal, if it is entered soon."""
        while (code := f"{secrets.randbelow(10**8):08d}") in dict(self._offers.values()):
            pass
        self._offers[place] = (code, time.time() + CODE_SECONDS)
        return code

    def redeem(self, typed: str) -> str | None:
        """A token for the code's spot, whose earlier terminal is thereby revoked."""
        wanted = "".join(typed.replace("-", "").split()).encode()
        for place, (code, lapses) in self._offers.items():
            if secrets.compare_digest(wanted, code.encode()) and time.time() < lapses:
                token = secrets.token_urlsafe(32)
                self._replace(place, {_digest(token): place})
                return token
        return None

    def revoke(self, place: Place) -> None:
        self._replace(place, {})

    def place_of(self, token: str) -> Place | None:
        return self._places.get(_digest(token))

    def spots(self, key_id: str | None) -> set[int]:
        """Those of this table that have a terminal."""
        return {place.spot for place in self._places.values() if place.key_id == key_id}

    def _replace(self, place: Place, new: dict[str, Place]) -> None:
        places = {digest: each for digest, each in self._places.items() if each != place} | new
        state_file.save(self._path, _Paired(places=places))
        self._places = places
        self._offers.pop(place, None)
        self.version += 1


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
