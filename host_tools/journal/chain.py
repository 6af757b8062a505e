"""Checks records' tags, sharing no code with the firmware's HMAC."""

import hmac
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256

from firmware.journal import records
from firmware.journal.records import HEADER_BYTES, MIN_BYTES, NUMBER_MASK, TAG_BYTES


@dataclass(frozen=True)
class Stretch:
    """Bytes from a table's ring: one sound record, or damage whose `number` is None."""

    number: int | None
    raw: bytes


class Chain:
    def __init__(self, key: bytes) -> None:
        # HMAC's two padded keys are hashed once (RFC 2104, section 4), which halves a tag's cost.
        padded = hmac.digest(key, records.KEY_PURPOSE, "sha256").ljust(64, b"\0")
        self._inner, self._outer = (sha256(bytes(b ^ pad for b in padded)) for pad in b"\x36\x5c")

    def tag(self, previous_tag: bytes, number: int, body: bytes) -> bytes:
        inner, outer = self._inner.copy(), self._outer.copy()
        inner.update(previous_tag + struct.pack(records.NUMBER_FORMAT, number) + body)
        outer.update(inner.digest())
        return outer.digest()[:TAG_BYTES]

    def holds(self, previous_tag: bytes, number: int, raw: bytes) -> bool:
        """Whether the table wrote `raw` as this record, right after the one with that tag."""
        expected = self.tag(previous_tag, number, raw[:-TAG_BYTES])
        return len(raw) >= MIN_BYTES and hmac.compare_digest(expected, raw[-TAG_BYTES:])

    def salvage(self, data: bytes, first: int, last: int, lost: int = 0) -> Iterator[Stretch]:
        """Find the sound records, numbered `first` to `last`, among bytes that may be damaged.

        `data` starts with the tag that came before record `first`, unless up to `lost` records
        from there on have been overwritten.
        """
        at = junk_from = TAG_BYTES
        while at + MIN_BYTES <= len(data):
            raw = data[at : at + records.stated_length(data[at : at + HEADER_BYTES])]
            # Each record that the damage hides took at least its share of those bytes.
            latest = min(last, first + lost + (at - junk_from) // MIN_BYTES)
            number = self._number_of(data[at - TAG_BYTES : at], raw, first, latest)
            if number is None and at == junk_from and (tag := self._lost_tag(data, at, first)):
                yield Stretch(None, raw)
                end = at + len(raw)
                data = data[: end - TAG_BYTES] + tag + data[end:]
                continue
            if number is None:
                at += 1
                continue
            if junk_from < at:
                yield Stretch(None, data[junk_from:at])
            yield Stretch(number, raw)
            first, lost = number + 1, 0
            at = junk_from = at + len(raw)
        if junk_from < len(data):
            yield Stretch(None, data[junk_from:])

    def _lost_tag(self, data: bytes, at: int, number: int) -> bytes | None:
        """The true tag of a record whose tag alone is damaged, as the next record proves it."""
        end = at + records.stated_length(data[at : at + HEADER_BYTES])
        if end == at or end + MIN_BYTES > len(data):
            return None
        tag = self.tag(data[at - TAG_BYTES : at], number, data[at : end - TAG_BYTES])
        following = data[end : end + records.stated_length(data[end : end + HEADER_BYTES])]
        is_new = tag != data[end - TAG_BYTES : end]
        return tag if is_new and self.holds(tag, number + 1, following) else None

    def _number_of(self, previous_tag: bytes, raw: bytes, first: int, last: int) -> int | None:
        if len(raw) < MIN_BYTES:
            return None
        lowest = first + (raw[HEADER_BYTES - 1] - first) % (NUMBER_MASK + 1)
        candidates = range(lowest, last + 1, NUMBER_MASK + 1)
        return next((n for n in candidates if self.holds(previous_tag, n, raw)), None)
