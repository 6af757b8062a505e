"""Two signed copies of the ledger, written in turn, so that boot replays few records.

header     magic, format version, generation, where the journal and its host stood, lengths
contents   JSON: the configuration, the program, the meters' names, each region's name and size
regions    32-bit little-endian cells, in that order
32 bytes   HMAC of all the above
"""

import json
import struct

from firmware import const
from firmware.journal.journal import Journal
from firmware.journal.storage import CHECKPOINT_ADDRESSES, CHECKPOINT_BYTES
from firmware.ledger.ledger import Ledger
from firmware.mac import Mac
from firmware.pieces import joined, json_pieces

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.journal.storage import Memory

VERSION = 2
_MAGIC = const(b"LAMR")
_HEADER = const("<4sHIII10sIIHH")
_HEADER_BYTES = struct.calcsize(_HEADER)
_MAC_BYTES = const(32)
_CHUNK_BYTES = const(512)


class Copy:
    """The header of one stored checkpoint."""

    def __init__(self, address: int, header: "bytes | bytearray") -> None:
        self.address = address
        fields = struct.unpack(_HEADER, header)
        self.magic: bytes = fields[0]
        self.version: int = fields[1]
        self.generation: int = fields[2]
        self.number: int = fields[3]
        self.position: int = fields[4]
        self.tag: bytes = fields[5]
        self.acked_number: int = fields[6]
        self.acked_position: int = fields[7]
        self.contents_bytes: int = fields[8]
        self.region_bytes: int = fields[9]


class Checkpoints:
    def __init__(self, memory: "Memory", key: Mac) -> None:
        self._memory = memory
        self._mac = key.derive(b"checkpoint")
        stored = [self._header(address) for address in CHECKPOINT_ADDRESSES]
        # Whether this memory has held a journal, readable or not.
        self.any_trace = any(copy.magic == _MAGIC for copy in stored)
        # The sound copies, the older first.
        self.copies = [copy for copy in stored if self._is_sound(copy)]
        self.copies.sort(key=lambda copy: copy.generation)

    def load(self, journal: Journal) -> Ledger:
        """The ledger of the latest sound copy. The journal is set to where it stood then."""
        copy = self.copies[-1]
        if copy.version > VERSION:
            raise ValueError(f"a later program wrote it (format {copy.version})")
        journal.number = copy.number
        journal.position = copy.position
        journal.tag = copy.tag
        journal.acked_number = copy.acked_number
        journal.acked_position = copy.acked_position
        journal.tail = self.copies[0].acked_position
        address = copy.address + _HEADER_BYTES
        text = bytearray(copy.contents_bytes)
        self._memory.read(address, text)
        address += len(text)
        contents = json.loads(text.decode())
        ledger = Ledger(contents["config"], contents["meters"], contents["program"])
        regions = dict(ledger.regions)
        if copy.version == 1:
            from firmware.journal import upgrade

            regions.update(upgrade.old_regions(dict(contents["regions"])))
        for name, size in contents["regions"]:
            # A later program may add regions, or add cells at the end of one.
            if name not in regions or size > len(regions[name]):
                raise ValueError(f"this program does not know its region {name}")
            self._memory.read(address, regions[name][:size])
            address += 4 * size
        ledger.shift.resume()
        if copy.version == 1:
            upgrade.carry_over(regions, ledger)
        return ledger

    def save(self, journal: Journal, ledger: Ledger) -> None:
        """Overwrite the older copy, or a damaged one."""
        latest = self.copies[-1:]
        first, second = CHECKPOINT_ADDRESSES
        start = second if latest and latest[0].address == first else first
        contents = _contents(ledger)
        header = struct.pack(
            _HEADER, _MAGIC, VERSION, latest[0].generation + 1 if latest else 1,
            journal.number, journal.position, journal.tag,
            journal.acked_number, journal.acked_position,
            sum(map(len, contents)), _region_bytes(ledger),
        )  # fmt: skip
        signature = self._mac.begin()
        address = start
        for part in [header] + contents:
            signature.update(part)
            self._memory.write(address, part)
            address += len(part)
        for name in sorted(ledger.regions):
            region = ledger.regions[name]
            signature.update(region)
            # In pieces, as a write copies its data, and the heap may have no gap for a region.
            for at in range(0, len(region), _CHUNK_BYTES // 4):
                self._memory.write(address + 4 * at, region[at : at + _CHUNK_BYTES // 4])
            address += 4 * len(region)
        self._memory.write(address, self._mac.finish(signature))
        self.copies = latest + [Copy(start, header)]
        # Boot may have to fall back on the older copy, and then resends from where that one knew.
        journal.tail = self.copies[0].acked_position

    def _header(self, address: int) -> Copy:
        header = bytearray(_HEADER_BYTES)
        self._memory.read(address, header)
        return Copy(address, header)

    def _is_sound(self, copy: Copy) -> bool:
        signed = _HEADER_BYTES + copy.contents_bytes + copy.region_bytes
        if copy.magic != _MAGIC or signed + _MAC_BYTES > CHECKPOINT_BYTES:
            return False
        signature = self._mac.begin()
        buffer = memoryview(bytearray(_CHUNK_BYTES))
        for offset in range(0, signed, _CHUNK_BYTES):
            chunk = buffer[: min(_CHUNK_BYTES, signed - offset)]
            self._memory.read(copy.address + offset, chunk)
            signature.update(chunk)
        self._memory.read(copy.address + signed, buffer[:_MAC_BYTES])
        return self._mac.finish(signature) == bytes(buffer[:_MAC_BYTES])


def fits(ledger: Ledger) -> bool:
    """Whether a checkpoint can hold this ledger, with room for a longer program name."""
    size = _HEADER_BYTES + sum(map(len, _contents(ledger))) + _region_bytes(ledger) + _MAC_BYTES
    return size + 256 <= CHECKPOINT_BYTES


def _contents(ledger: Ledger) -> list[bytes]:
    regions = [(name, len(ledger.regions[name])) for name in sorted(ledger.regions)]
    contents = {
        "config": ledger.config,
        "program": ledger.program,
        "meters": ledger.meters.names,
        "regions": regions,
    }
    return joined(json_pieces(contents))


def _region_bytes(ledger: Ledger) -> int:
    return 4 * sum(len(region) for region in ledger.regions.values())
