"""The named logins. Each look reads their file, so a change holds at once on a running server."""

import hashlib
import hmac
import re
import secrets
import unicodedata
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from host_tools.errors import UserError
from host_tools.web import state_file

Role = Literal["dealer", "supervisor", "pit", "auditor"]

SHORTEST_PASSWORD = 12
_LONGEST_PASSWORD = 128  # of a named login, so that it fits in a form
_MOST_LOGINS = 1000
_NAME = re.compile(r"[a-z0-9][a-z0-9._-]{0,19}")  # fits a table's `by=`


class Password(BaseModel, frozen=True):
    salt: str
    scrypt: str

    @classmethod
    def of(cls, text: str) -> "Password":
        if len(text) < SHORTEST_PASSWORD:
            raise UserError(f"A password has at least {SHORTEST_PASSWORD} characters.")
        salt = secrets.token_hex(16)
        return cls(salt=salt, scrypt=_hash(text, salt))

    def matches(self, text: str) -> bool:
        return hmac.compare_digest(_hash(text, self.salt), self.scrypt)


class Login(BaseModel, frozen=True):
    role: Role
    password: Password


class Logins(BaseModel):
    named: dict[str, Login] = {}
    shared_is_retired: bool = False

    @classmethod
    def load(cls, folder: Path) -> "Logins":
        return state_file.load(folder / "logins.json", cls) or cls()

    def save(self, folder: Path) -> None:
        state_file.save(folder / "logins.json", self)

    def find(self, name: str) -> Login:
        if name not in self.named:
            raise UserError(f"There is no login {name!r}. See `lammer logins list`.")
        return self.named[name]

    def check_new(self, name: str) -> None:
        if not _NAME.fullmatch(name):
            raise UserError(
                "A login is 1 to 20 of a-z, 0-9, '.', '_' and '-', the first a letter or digit."
            )
        if name in self.named:
            raise UserError(f"There is already a login {name!r}.")
        if len(self.named) >= _MOST_LOGINS:
            raise UserError(f"There are {_MOST_LOGINS} logins, which is the most. Remove one.")


def folder_beside(database: Path) -> Path:
    """The state folder of the server that fills this database."""
    return database.with_name(f"{database.name}-web")


def login_password(text: str) -> Password:
    if len(text) > _LONGEST_PASSWORD:
        raise UserError(f"A password has at most {_LONGEST_PASSWORD} characters.")
    return Password.of(text)


def _hash(text: str, salt: str) -> str:
    # Two keyboards may spell one accented letter in two ways.
    data = unicodedata.normalize("NFKC", text).encode(errors="replace")
    return hashlib.scrypt(data, salt=salt.encode(), n=2**14, r=8, p=5).hex()
