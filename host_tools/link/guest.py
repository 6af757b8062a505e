"""One console on a sync's socket. To it, the sync looks like the table's end of the cable."""

import json
import re
import secrets
import socket
from contextlib import suppress
from typing import Any

from firmware.language.lines import MAX_LINE
from firmware.link import frames
from firmware.link.frames import NONCE_BYTES, Session
from host_tools.link.client import Link
from host_tools.link.relay_socket import FAREWELL
from host_tools.link.sessions import table_session
from host_tools.link.splitter import Splitter

_READ_BYTES = 256
_MOST_UNSENT = 1 << 20
# A whole line or Ctrl-U. Nothing else is typed at the table, so no guest can send it a frame.
_KEYS = re.compile(rb"[ -~]{0,%d}[\r\x15]" % MAX_LINE)


class Guest:
    """It never makes its caller wait, and never raises for anything that the console does."""

    def __init__(self, connection: socket.socket) -> None:
        connection.setblocking(False)
        self.is_gone = False
        self._socket = connection
        self._splitter = Splitter()
        self._typed = b""
        self._unsent = bytearray()
        self._link: Link | None = None
        self._session: Session | None = None
        self._counter = 0
        self._reply = b""

    def send(self, data: bytes) -> None:
        self._unsent += data
        try:
            del self._unsent[: self._socket.send(self._unsent)]
        except BlockingIOError:
            if len(self._unsent) > _MOST_UNSENT:
                self.dismiss("")
        except OSError:
            self.dismiss("")

    def dismiss(self, words: str) -> None:
        with suppress(OSError):
            self._socket.send(self._unsent + FAREWELL + words.encode(errors="replace"))
        self._socket.close()
        self._unsent.clear()
        self._typed = b""
        self.is_gone = True

    def take_keys(self) -> bytes:
        """The next thing that it has typed, if that is whole."""
        if keys := _KEYS.match(self._typed):
            self._typed = self._typed[keys.end() :]
            return keys[0]
        if self._typed and not _KEYS.match(self._typed + b"\r"):
            self.dismiss("The sync passes on only lines of plain ASCII.")
        return b""

    def answer_frames(self, link: Link | None) -> None:
        """Read a little, once all that it typed is taken. With no link, no frame is answered."""
        if link is not self._link:
            # As at a table that restarts: no command is carried into another session.
            self._link, self._session = link, None
        if _KEYS.match(self._typed):
            return
        try:
            data = self._socket.recv(_READ_BYTES)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            self.dismiss("")
        messages = self._splitter.feed(data)
        self._typed += self._splitter.take_text()
        for message in messages:
            if link and (answer := self._answer(link, message)):
                self.send(frames.frame(answer))

    def _answer(self, link: Link, message: bytes) -> bytes | None:
        if message[0] == frames.HELLO and len(message) == 2 + NONCE_BYTES:
            return self._welcome(link, message[2:])
        # Only a guest that has the table's key itself can seal a request.
        if not self._session or not (opened := self._session.open(message)):
            return None
        type_, counter, payload = opened
        if counter > self._counter:
            self._counter = counter
            reply = _carry_out(link, type_, payload) | {"number": link.table_number}
            self._reply = self._session.seal(frames.REPLY, counter, json.dumps(reply).encode())
        return self._reply if counter == self._counter else None

    def _welcome(self, link: Link, nonce: bytes) -> bytes:
        if not self._session or not self._session.nonces.startswith(nonce):
            self._session = table_session(link.key, nonce + secrets.token_bytes(NONCE_BYTES))
            self._counter, self._reply = 0, b""
        return bytes([frames.WELCOME, frames.VERSION]) + self._session.nonces + link.key_id.encode()


def _carry_out(link: Link, type_: int, payload: bytes) -> dict[str, Any]:
    if type_ == frames.STATUS:
        link.poll()
    elif type_ != frames.COMMAND:
        return {"refused": "only the sync reads and acknowledges records", "code": "sync-only"}
    elif refusal := link.command(payload.decode(errors="replace")):
        return {"refused": refusal, "code": refusal.code}
    return {}
