"""A sealed session with one table. The host does all the retrying."""

import json
import secrets
import struct
from collections.abc import Callable
from typing import Any, Protocol

from firmware.link import frames
from firmware.link.frames import NONCE_BYTES, Session
from host_tools.errors import UserError
from host_tools.journal.statement import Statement
from host_tools.link.pin_lines import masked, may_hold_pin
from host_tools.link.sessions import PlainSession, host_session
from host_tools.link.splitter import Splitter
from host_tools.store.keys import key_id

_COMMAND_BYTES = 128
_TRIES = 12
_RETRY_SECONDS = 0.4
_READ_SECONDS = 0.05
_STALL_SECONDS = 0.5
# On a line that never falls quiet, a try still ends after this long.
_LONGEST_TRY_SECONDS = 5.0
# A reply waits behind one frame of the journal at most, so this many mean that it was lost.
_OVERTAKING_FRAMES = 3


class Line(Protocol):
    """A serial line, and the clock by which its far end runs."""

    def now(self) -> float: ...
    def write(self, data: bytes) -> None: ...
    def read(self, timeout: float) -> bytes: ...


class LinkLost(UserError):
    """The table does not answer. It may have restarted, which ends a session."""


class NoAnswer(LinkLost):
    """The port is open, and nothing on it speaks the link."""


class Refused(str):
    """A table's refusal in words. Programs go by `code`, which a table of 0.1.0 leaves empty."""

    code: str

    def __new__(cls, words: str, code: str) -> "Refused":
        refused = super().__new__(cls, words)
        refused.code = code
        return refused

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        return str(self), self.code


PIN_IN_CLEAR = Refused(
    "that may hold a PIN, and this link is not encrypted: it was not sent", "pin-in-clear"
)


class Link:
    def __init__(self, line: Line, key_for: Callable[[str], bytes]) -> None:
        """Greet the table. `key_for` finds the key whose ID the table gives, or raises."""
        self.line = line
        self.table_number = 0  # the table's last record, as of its latest reply
        self._splitter = Splitter()
        self._session: Session | PlainSession | None = None
        self._counter = 0
        self._answer: bytes | None = None
        self._frames_since_sent = 0
        self._heard_at = 0.0
        self._stream_counter = 0
        self._stream_length = 0
        self._streamed = bytearray()
        self.stream_has_gap = False
        self._nonce = secrets.token_bytes(NONCE_BYTES)
        welcome = self._exchange(bytes([frames.HELLO, frames.VERSION]) + self._nonce)
        self.key_id = welcome[2 + 2 * NONCE_BYTES :].decode("ascii", errors="replace")
        self.key = key_for(self.key_id)
        if key_id(self.key) != self.key_id:
            raise UserError(f"That is not this table's key, whose ID is {self.key_id!r}.")
        self._session = host_session(welcome[1], self.key, welcome[2 : 2 + 2 * NONCE_BYTES])
        self.is_encrypted = isinstance(self._session, Session)
        if not self.is_encrypted:
            # Anyone can forge a welcome. Only a table that really is that old answers this.
            self.poll()

    def command(self, line: str) -> Refused | None:
        """Have the table carry out one line, at most once. Returns its refusal, if any."""
        payload = _fit(line)
        has_pin = may_hold_pin(line)
        if has_pin and not self.is_encrypted:
            return PIN_IN_CLEAR
        # Filled with spaces, so that its length does not tell the PIN's.
        reply = self.request(frames.COMMAND, payload.ljust(_COMMAND_BYTES if has_pin else 0))
        if "refused" not in reply:
            return None
        words, code = reply["refused"], reply.get("code", "")
        # This refusal repeats the line's first word, which may be a PIN entered by itself.
        return Refused(masked(words) if code == "unknown-command" else words, code)

    def poll(self) -> None:
        self.request(frames.STATUS)

    def statement(self) -> Statement:
        reply = self.request(frames.STATEMENT)
        statement = Statement(reply["statement"], reply["signature"])
        if not statement.is_signed_by(self.key) or statement.nonce != self._nonce.hex():
            raise LinkLost("The table's statement is not signed for this session.")
        return statement

    def acknowledge(self, number: int, position: int) -> None:
        """Let the table overwrite its records up to here. Commit them first."""
        self._insist(frames.ACKNOWLEDGE, struct.pack(">II", number, position))

    def stream_from(self, position: int) -> None:
        """Have the table send its journal from this position on, and new records as they come."""
        self._stream_counter = self._counter + 1
        self._stream_length = 0
        self._streamed.clear()
        self.stream_has_gap = False
        self._insist(frames.READ, struct.pack(">I", position))

    def take_stream(self, timeout: float) -> bytes:
        """The journal's next bytes, waiting up to `timeout` seconds for some."""
        if not self._streamed:
            self.listen(timeout)
        taken = bytes(self._streamed)
        self._streamed.clear()
        return taken

    def has_stalled(self, progressed_at: float) -> bool:
        """Not while bytes still come: on a slow line, one frame takes longer than a stall."""
        now = self.line.now()
        is_quiet = now - max(progressed_at, self._heard_at) > _STALL_SECONDS
        return is_quiet or now - progressed_at > _LONGEST_TRY_SECONDS

    def take_text(self) -> bytes:
        """What the table's console has printed between the frames."""
        return self._splitter.take_text()

    def listen(self, timeout: float) -> bool:
        """Read the line once, and return whether anything came."""
        if data := self.line.read(timeout):
            self._heard_at = self.line.now()
        for message in self._splitter.feed(data):
            self._sort(message)
        return bool(data)

    def request(self, type_: int, payload: bytes = b"") -> dict[str, Any]:
        assert self._session
        self._counter += 1
        reply: dict[str, Any] = json.loads(
            self._exchange(self._session.seal(type_, self._counter, payload))
        )
        self.table_number = reply["number"]
        return reply

    def _insist(self, type_: int, payload: bytes) -> None:
        if refusal := self.request(type_, payload).get("refused"):
            raise LinkLost(f"The table refused: {refusal}.")

    def _exchange(self, message: bytes) -> bytes:
        self._answer = None
        for _ in range(_TRIES):
            self.line.write(frames.frame(message))
            sent_at = heard_at = self.line.now()
            self._frames_since_sent = 0
            # While bytes still come, the reply may be among them: a long one takes its time.
            while self._answer is None:
                now = self.line.now()
                if now - heard_at > _RETRY_SECONDS or now - sent_at > _LONGEST_TRY_SECONDS:
                    break
                if self.listen(_READ_SECONDS) and self._frames_since_sent < _OVERTAKING_FRAMES:
                    heard_at = self.line.now()
            if self._answer is not None:
                return self._answer
        raise NoAnswer("The table does not answer.")

    def _sort(self, message: bytes) -> None:
        if self._session is None:
            if message[0] == frames.WELCOME and message[2 : 2 + NONCE_BYTES] == self._nonce:
                self._answer = message
            return
        opened = self._session.open(message)
        if not opened:
            return
        type_, counter, payload = opened
        self._frames_since_sent += type_ == frames.DATA
        if type_ == frames.REPLY and counter == self._counter:
            self._answer = payload
        elif type_ == frames.DATA and counter == self._stream_counter:
            (offset,) = struct.unpack_from(">I", payload)
            if offset == self._stream_length:
                self._streamed += payload[4:]
                self._stream_length += len(payload) - 4
            elif offset > self._stream_length:
                self.stream_has_gap = True


def _fit(line: str) -> bytes:
    """The line as a frame can carry it. One that is too long stays so, for the table to refuse."""
    return " ".join(line.partition("#")[0].split()).encode(errors="replace")[:_COMMAND_BYTES]
