"""The staff's password and their sessions. There is no default password."""

import hashlib
import hmac
import secrets
import time
import unicodedata
from pathlib import Path

from pydantic import BaseModel

from host_tools.errors import UserError
from host_tools.web import state_file
from host_tools.web.limits import Guesses

SESSION_SECONDS = 12 * 3600
SHORTEST_PASSWORD = 12


class _Password(BaseModel):
    salt: str
    scrypt: str


class Staff:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "staff.json"
        self.guesses = Guesses()
        self._password = state_file.load(self.path, _Password)
        self._sessions: dict[str, float] = {}  # when each ends
        # Until there is a password, the way in is a link that works once.
        self.first_link = None if self._password else secrets.token_urlsafe(24)

    @property
    def has_password(self) -> bool:
        return self._password is not None

    def is_password(self, text: str) -> bool:
        kept = self._password
        return kept is not None and hmac.compare_digest(_hash(text, kept.salt), kept.scrypt)

    def set_password(self, text: str) -> None:
        """Ends every session."""
        if len(text) < SHORTEST_PASSWORD:
            raise UserError(f"A password has at least {SHORTEST_PASSWORD} characters.")
        salt = secrets.token_hex(16)
        password = _Password(salt=salt, scrypt=_hash(text, salt))
        state_file.save(self.path, password)
        self._password, self.first_link, self._sessions = password, None, {}

    def use_link(self, text: str) -> bool:
        if self.first_link and hmac.compare_digest(text.encode(), self.first_link.encode()):
            self.first_link = None
            return True
        return False

    def begin_session(self) -> str:
        self._sessions = {each: end for each, end in self._sessions.items() if end > time.time()}
        token = secrets.token_urlsafe(32)
        self._sessions[token] = time.time() + SESSION_SECONDS
        return token

    def has_session(self, token: str) -> bool:
        return self._sessions.get(token, 0) > time.time()

    def end_session(self, token: str) -> None:
        self._sessions.pop(token, None)


def _hash(text: str, salt: str) -> str:
    # Two keyboards may spell one accented letter in two ways.
    data = unicodedata.normalize("NFKC", text).encode()
    return hashlib.scrypt(data, salt=salt.encode(), n=2**14, r=8, p=5).hex()
