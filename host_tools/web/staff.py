"""Who may come in, and their sessions. There is no default password."""

import hmac
import secrets
import time
from pathlib import Path
from typing import NamedTuple

from host_tools.web import state_file
from host_tools.web.limits import Guesses
from host_tools.web.logins import Logins, Password

SESSION_SECONDS = 12 * 3600
SHARED = "(shared)"  # the shared password's name and role. No login's name has brackets.

_NOBODYS = Password(salt="", scrypt="")


class Person(NamedTuple):
    name: str
    role: str
    password: Password | None  # as it was when they came in

    def may(self, *roles: str) -> bool:
        return self.role in (SHARED, *roles)


class Staff:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "staff.json"
        self.guesses = Guesses()
        self._sessions: dict[str, tuple[Person, float]] = {}  # and when each ends
        # Until there is a shared password, a link that works once stands in for it.
        shared = self._person(SHARED)
        self.first_link = secrets.token_urlsafe(24) if shared and not shared.password else None

    @property
    def logins(self) -> Logins:
        return Logins.load(self.path.parent)

    @property
    def has_password(self) -> bool:
        shared = self._person(SHARED)
        return bool(shared and shared.password)

    def identify(self, name: str, text: str) -> Person | None:
        """Takes as long for a name that nobody has."""
        person = self._person(name)
        return person if ((person and person.password) or _NOBODYS).matches(text) else None

    def set_password(self, text: str) -> Person:
        """The shared one. Every session that came in with the old one ends."""
        password = Password.of(text)
        state_file.save(self.path, password)
        self.first_link = None
        return Person(SHARED, SHARED, password)

    def use_link(self, text: str) -> Person | None:
        if self.first_link and hmac.compare_digest(text.encode(), self.first_link.encode()):
            self.first_link = None
            return self._person(SHARED)
        return None

    def begin_session(self, person: Person) -> str:
        self._sessions = {
            key: each for key, each in self._sessions.items() if each[1] > time.time()
        }
        token = secrets.token_urlsafe(32)
        self._sessions[token] = person, time.time() + SESSION_SECONDS
        return token

    def session(self, token: str) -> Person | None:
        """A session ends when its login's role or password changes."""
        person, end = self._sessions.get(token, (None, 0))
        if person and end > time.time() and self._person(person.name) == person:
            return person
        self.end_session(token)
        return None

    def end_session(self, token: str) -> None:
        self._sessions.pop(token, None)

    def _person(self, name: str) -> Person | None:
        logins = self.logins
        if name == SHARED and not logins.shared_is_retired:
            return Person(SHARED, SHARED, state_file.load(self.path, Password))
        login = logins.named.get(name)
        return Person(name, login.role, login.password) if login else None
