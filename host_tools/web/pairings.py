"""Which terminal may act for which spot. A spot has one terminal, and a terminal one spot."""

import hashlib
import secrets
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from host_tools.web import state_file
from host_tools.web.limits import Guesses

CODE_SECONDS = 300


class Place(BaseModel, frozen=True):
    key_id: str  # names the table: two may share a name, but never a key
    spot: int


class _Paired(BaseModel):
    places: dict[str, Place] = {}  # by the SHA-256 of a terminal's token


class _Offer(NamedTuple):
    code: str
    serial: int  # tells a page whether the code that it shows is still this one
    lapses: float
    is_vouched_for: Callable[[], bool]
    screen: str = ""  # the form that used it, and the token that it got
    token: str = ""

    def stands(self) -> bool:
        return time.time() < self.lapses and self.is_vouched_for()


class Pairings:
    def __init__(self, folder: Path) -> None:
        self.guesses = Guesses()
        self.version = 0
        self._path = folder / "terminals.json"
        self._places = (state_file.load(self._path, _Paired) or _Paired()).places
        self._offers: dict[Place, _Offer] = {}

    def offer(self, place: Place, is_vouched_for: Callable[[], bool]) -> str:
        """A code that pairs one terminal, if entered soon and while its maker is logged in."""
        taken = {each.code for each in self._offers.values()}
        while (code := f"{secrets.randbelow(10**8):08d}") in taken:
            pass
        self.version += 1
        self._offers[place] = _Offer(code, self.version, time.time() + CODE_SECONDS, is_vouched_for)
        return code

    def offered(self, key_id: str | None) -> dict[int, int]:
        """The serial of each code that would pair a terminal now, by this table's spots."""
        return {
            place.spot: offer.serial
            for place, offer in self._offers.items()
            if place.key_id == key_id and not offer.token and offer.stands()
        }

    def redeem(self, typed: str, screen: str = "") -> str | None:
        """A token for the code's spot, whose earlier terminal is thereby revoked.

        `screen` is a form's own secret. It may ask again, as its first answer may never arrive.
        """
        wanted = "".join(typed.replace("-", "").split())
        for place, offer in self._offers.items():
            if not (_is_same(wanted, offer.code) and offer.stands()):
                continue
            if offer.token:
                return offer.token if screen and _is_same(screen, offer.screen) else None
            token = secrets.token_urlsafe(32)
            self._replace(place, {_digest(token): place})
            self._offers[place] = offer._replace(screen=screen, token=token)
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


def _is_same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
