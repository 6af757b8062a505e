"""Appends chained records to the ring, and reads them back."""

import struct

from firmware import const
from firmware.commands import Command
from firmware.journal import records
from firmware.journal.bookmark import Bookmark
from firmware.journal.generator import Generator
from firmware.journal.records import MAX_BYTES, TAG_BYTES, Record
from firmware.journal.storage import Ring
from firmware.mac import Mac
from firmware.outcomes import Outcomes

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.journal.storage import Memory

# A tag is made over one run of bytes: the tag before, the number, then the record.
_PREFIX_BYTES = TAG_BYTES + 4
_PIECE_BYTES = const(256)


class Journal:
    """`number`, `position` and `tag` are those of the last record; `position` is just past it."""

    def __init__(self, memory: "Memory", key: Mac) -> None:
        self.memory = memory
        self.ring = Ring(memory)
        self.bookmark = Bookmark(memory)
        self.generator = Generator(key)
        self.number = 0
        self.position = 0
        self.tag = records.FIRST_TAG
        # What the host has committed. It frees space only once both checkpoints know of it.
        self.acked_number = 0
        self.acked_position = 0
        self.tail = 0
        self._mac = key.derive(records.KEY_PURPOSE)
        self._buffer = memoryview(bytearray(_PIECE_BYTES))

    def keep_room_for(self, length: int) -> None:
        """Call this at boot, as later the heap may have no gap for a long record."""
        self._buffer = self._buffer_for(length)

    def free(self) -> int:
        # The tag before the oldest record is kept too, as that record is checked against it.
        return self.ring.size - TAG_BYTES - 1 - self.ring.distance(self.tail, self.position)

    def append(self, command: Command, outcomes: Outcomes, seconds: int) -> None:
        """Make one record durable. If this raises, nothing of the command may be shown."""
        number = self.number + 1
        buffer = self._buffer_for(records.most_bytes(command, outcomes))
        record = buffer[_PREFIX_BYTES:]
        body = records.encode(record, number, seconds, command, outcomes)
        length = body + TAG_BYTES
        if length > min(self.free(), MAX_BYTES):
            raise OSError("the journal has no room for this record")
        tag = self._tag(buffer, self.tag, number, body)
        record[body:length] = tag
        for at in range(0, length, _PIECE_BYTES):  # as a write copies its data
            self.ring.write(self.position + at, record[at : min(at + _PIECE_BYTES, length)])
        position = (self.position + length) % self.ring.size
        self.bookmark.store(number, position)
        self.number = number
        self.position = position
        self.tag = tag

    def acknowledge(self, number: int, position: int) -> bool:
        """Note that the host holds all up to here. False if the journal has no such place."""
        ring = self.ring
        if number <= self.acked_number:
            return True
        unsent = ring.distance(self.acked_position, self.position)
        inside = position < ring.size and ring.distance(self.acked_position, position) <= unsent
        if (
            not inside
            or number > self.number
            or (number == self.number) != (position == self.position)
        ):
            return False
        # A number with another record's position would free records that the host lacks.
        if number < self.number and not (
            self.read(number + 1, position) or self.ends_at(number, position)
        ):
            return False
        self.acked_number = number
        self.acked_position = position
        return True

    def read(self, number: int, position: int) -> tuple[Record, int] | None:
        """The record that starts here and its length, or None if it is damaged or overwritten."""
        previous = memoryview(bytearray(TAG_BYTES))
        if number > 1:
            self.ring.read(position - TAG_BYTES, previous)
        raw = self._load(bytes(previous), number, position)
        return (Record(raw), len(raw)) if raw else None

    def ends_at(self, number: int, position: int) -> bool:
        """Whether this record is stored, and sound, just before `position`."""
        stored = memoryview(bytearray(MAX_BYTES))
        self.ring.read(position - MAX_BYTES, stored)
        return any(
            records.stated_length(stored[MAX_BYTES - length :]) == length
            and self.read(number, position - length)
            for length in range(records.MIN_BYTES, MAX_BYTES + 1)
        )

    def skip_to(self, number: int, position: int) -> None:
        """Move the journal's end past damage, so that a locked table can send all that it has."""
        tag = memoryview(bytearray(TAG_BYTES))
        self.ring.read(position - TAG_BYTES, tag)
        self.number = number
        self.position = position
        self.tag = bytes(tag)

    def recover_next(self) -> Record | None:
        """Move the journal's end past the next stored record, if there is a sound one."""
        raw = self._load(self.tag, self.number + 1, self.position)
        if not raw:
            return None
        record = Record(raw)
        self.number += 1
        self.position = (self.position + len(raw)) % self.ring.size
        self.tag = bytes(raw[-TAG_BYTES:])
        return record

    def _load(self, previous_tag: bytes, number: int, position: int) -> "memoryview | None":
        """A record's bytes if its tag holds. They last until the next read or append."""
        self.ring.read(position, self._buffer[:2])
        length = records.stated_length(self._buffer)
        if not length:
            return None
        buffer = self._buffer_for(length)
        raw = buffer[_PREFIX_BYTES : _PREFIX_BYTES + length]
        self.ring.read(position, raw)
        body = length - TAG_BYTES
        return raw if self._tag(buffer, previous_tag, number, body) == bytes(raw[body:]) else None

    def _buffer_for(self, length: int) -> memoryview:
        needed = _PREFIX_BYTES + length
        return self._buffer if needed <= len(self._buffer) else memoryview(bytearray(needed))

    def _tag(self, buffer: memoryview, previous_tag: bytes, number: int, body: int) -> bytes:
        buffer[:TAG_BYTES] = previous_tag
        struct.pack_into(records.NUMBER_FORMAT, buffer, TAG_BYTES, number)
        return self._mac.of(buffer[: _PREFIX_BYTES + body])[:TAG_BYTES]
