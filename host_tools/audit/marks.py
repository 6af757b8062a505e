"""Where the last audit without findings ended. It is kept beside the keys, out of the database."""

import hmac
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from host_tools import __version__
from host_tools.audit.replay import ReplayState
from host_tools.files.private_files import write_private

_MOST_BYTES = 1024 * 1024


@dataclass
class Mark:
    """A journal as of one statement."""

    statements: int  # how many there were, with that one
    signature: str
    ring_size: int | None
    number: int
    tag: str
    length: int  # of all the records
    replay: ReplayState


_JSON = TypeAdapter(Mark)


class MarkFile:
    """Signed, so that a mark counts only as this release made it for this journal."""

    def __init__(self, path: Path, key: bytes) -> None:
        self.path = path
        self._key = hmac.digest(key, f"audit mark {__version__}".encode(), "sha256")

    def read(self) -> Mark | None:
        with suppress(OSError, ValueError), self.path.open("rb") as file:
            text, _, signature = file.read(_MOST_BYTES).partition(b"\n")
            if hmac.compare_digest(signature, self._signature(text)):
                return _JSON.validate_json(text)
        return None

    def write(self, text: bytes | None) -> None:
        """None removes it. Raises OSError."""
        if text:
            write_private(self.path, text + b"\n" + self._signature(text))
        else:
            self.path.unlink(missing_ok=True)

    def _signature(self, text: bytes) -> bytes:
        return hmac.digest(self._key, text, "sha256").hex().encode() + b"\n"


def text_of(mark: Mark) -> bytes:
    return _JSON.dump_json(mark)
