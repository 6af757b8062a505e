"""The table's end of the host link. It keeps no queue and sets no retry: the host asks again."""

import struct

from cryptolib import aes

from firmware import const
from firmware.board.clock import Clock, Timer
from firmware.journal.journal import Journal
from firmware.link import frames
from firmware.link.frames import NONCE_BYTES, Session
from firmware.link.port import OUTBOX_BYTES, Port
from firmware.mac import Mac, key_id
from firmware.pieces import joined, json_pieces
from firmware.refusals import Refusal

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, Protocol

    class Station(Protocol):
        """What a host may ask of a table, playing or locked."""

        def execute(self, line: bytes) -> Refusal | None: ...
        def condition(self) -> dict[str, Any]: ...
        def view(self) -> dict[str, Any] | None: ...
        def meters(self) -> dict[str, list[int]] | None: ...


_DATA_BYTES = const(384)
# Records stop flowing when the host falls silent, so that a person can use the line.
_SILENCE_MS = const(10_000)


class HostLink:
    def __init__(
        self, port: Port, key: Mac, journal: Journal, clock: Clock, station: "Station"
    ) -> None:
        self.streaming = False
        self._port = port
        self._key = key
        self._journal = journal
        self._station = station
        self._clock = clock
        self._silence = Timer(clock)
        self._session: Session | None = None
        # Anyone can greet, so a new session takes over only at its first sealed request.
        self._offered: Session | None = None
        self._hello = b""
        self._welcome = b""
        self._counter = 0
        self._reply: list[bytes] = []
        self._unsent: Iterator[bytes] | None = None  # the reply may be longer than the outbox
        self._read_counter = 0
        self._streamed = 0
        self._position = 0

    def handle(self, message: bytes) -> None:
        if message[0] == frames.HELLO:
            self._greet(message)
            return
        opened = self._offered.open(message) if self._offered else None
        if opened:
            self._session, self._offered = self._offered, None
            self._counter = 0
            self.streaming = False
        elif self._session:
            opened = self._session.open(message)
        if not opened or not self._session:
            return
        type_, counter, payload = opened
        if type_ not in frames.REQUESTS or counter < max(self._counter, 1):
            return
        # The same counter again is a retry: it gets the same reply, and is not carried out twice.
        if counter > self._counter:
            self._counter = counter
            self._silence.start(_SILENCE_MS)
            self._reply, self._unsent = [], None
            try:
                answer = json_pieces(self._answer(type_, payload))
                self._reply = self._session.seal_in_pieces(frames.REPLY, counter, answer)
            except MemoryError:
                if type_ not in (frames.STATEMENT, frames.VIEW):
                    raise
                # These are long and change nothing. The host asks again, and play must not stop.
                self._counter -= 1
        if self._reply:
            self._unsent = frames.frame_in_pieces(self._reply)

    def push(self) -> None:
        """Queue more of a reply, or of the journal if it is wanted and the line is free."""
        if self._silence.fired():
            self.streaming = False
        try:
            self._queue()
        except MemoryError:
            # As beside a console's report. Records go on a later pass, and a host asks again.
            self._unsent = None

    def _queue(self) -> None:
        while self._unsent and self._port.queued() < OUTBOX_BYTES // 2:
            try:
                self._port.write(next(self._unsent))
            except StopIteration:
                self._unsent = None
        journal = self._journal
        if not self.streaming or self._position == journal.position or self._port.queued():
            return
        assert self._session
        data = bytearray(min(journal.ring.distance(self._position, journal.position), _DATA_BYTES))
        journal.ring.read(self._position, memoryview(data))
        payload = struct.pack(">I", self._streamed) + data
        self._port.write(frames.frame(self._session.seal(frames.DATA, self._read_counter, payload)))
        self._streamed += len(data)
        self._position = (self._position + len(data)) % journal.ring.size

    def _greet(self, hello: bytes) -> None:
        if len(hello) != 2 + NONCE_BYTES:
            return
        # A greeting that the line repeats gets the welcome that it got before.
        if hello != self._hello:
            nonce = self._journal.generator.take(self._clock.now, self._journal.number)
            nonces = hello[2:] + nonce[:NONCE_BYTES]
            self._hello = hello
            # Whatever version was asked for, so that nobody can talk the table down to an old one.
            self._offered = Session(self._key, nonces, aes, frames.TABLE, frames.HOST)
            welcome = bytes([frames.WELCOME, frames.VERSION]) + nonces + key_id(self._key).encode()
            self._welcome = frames.frame(welcome)
        self._port.write(self._welcome)

    def _answer(self, type_: int, payload: bytes) -> "dict[str, Any]":
        journal = self._journal
        refusal = None
        if type_ == frames.STATEMENT:
            return self._statement()
        if type_ == frames.VIEW:
            return {"number": journal.number, "view": self._station.view()}
        if type_ == frames.COMMAND:
            refusal = self._station.execute(payload)
        elif type_ == frames.READ:
            refusal = self._start_stream(payload)
        elif type_ == frames.ACKNOWLEDGE:
            fits = len(payload) == 8 and journal.acknowledge(*struct.unpack(">II", payload))
            refusal = None if fits else Refusal("no-such-place")
        answer: dict[str, Any] = {"number": journal.number}
        if refusal:
            answer.update(refused=refusal.words, code=refusal.code)
        return answer

    def _start_stream(self, payload: bytes) -> Refusal | None:
        if len(payload) != 4 or struct.unpack(">I", payload)[0] >= self._journal.ring.size:
            return Refusal("no-such-place")
        self._position = struct.unpack(">I", payload)[0]
        self._read_counter = self._counter
        self._streamed = 0
        self.streaming = True
        return None

    def _statement(self) -> "dict[str, Any]":
        """Where the journal ends and what the meters read, signed so that the host can keep it."""
        assert self._session
        journal = self._journal
        facts = self._station.condition()
        facts.update(
            {
                "nonce": self._session.nonces[:NONCE_BYTES].hex(),
                "number": journal.number,
                "position": journal.position,
                "tag": journal.tag.hex(),
                "acked_number": journal.acked_number,
                "acked_position": journal.acked_position,
                "size": journal.ring.size,
                "free": journal.free(),
                "meters": self._station.meters(),
            }
        )
        text = joined(json_pieces(facts))
        key = frames.statement_key(self._key)
        signing = key.begin()
        for piece in text:
            signing.update(piece)
        return {"number": journal.number, "statement": text, "signature": key.finish(signing).hex()}
