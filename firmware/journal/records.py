"""The bytes of one journal record. The table and the host both use this one definition.

    2 bytes   format version (4 bits), length of the whole record (12 bits)
    2 bytes   kind (6 bits), source (3 bits), the record's number modulo 128 (7 bits)
    varints   seconds since the record before, then the kind's fields
    the rest  a note's text, or a command's outcomes and then its moves of chips
    10 bytes  tag

A day of a full table must fit in the FRAM, which is why no byte is spare.
"""

from firmware import const
from firmware.commands import BET, FIRST_NOTE, KINDS, MAX_FIELDS, Command, Fields
from firmware.outcomes import MOVE, WAYS, Move, Outcome, Outcomes
from firmware.pieces import joined, json_pieces

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    Bytes = bytes | bytearray | memoryview

VERSION = 2  # 1 had no moves, and wrote out every stake
HEADER_BYTES = 4
TAG_BYTES = 10
MIN_BYTES = HEADER_BYTES + 1 + TAG_BYTES
MAX_BYTES = 4095
MAX_TEXT_BYTES = 4000
NUMBER_MASK = 127
MAX_OUTCOME_BYTES = 14  # a byte each for type, level, slot and flags, and two amounts below 2^30
_MAX_VARINT_BYTES = const(5)
_FIXED_BYTES = HEADER_BYTES + (1 + MAX_FIELDS) * _MAX_VARINT_BYTES + TAG_BYTES

# The tag is cut from HMAC(key, tag of the record before + number + record without its tag).
KEY_PURPOSE = b"journal"
NUMBER_FORMAT = ">I"
FIRST_TAG = bytes(TAG_BYTES)

# A row's first byte is its level, its type, and which of its numbers follow.
_LEVEL_MASK = const(15)  # which itself says that the level follows
_TYPE_SHIFT = const(4)
_HAS_RETURN = const(64)
_SAME_STAKE = const(128)  # as the row before, or as the bet itself


class Record(Fields):
    """A decoded record. Raises ValueError on bytes that no table writes."""

    def __init__(self, raw: "Bytes") -> None:
        if len(raw) < MIN_BYTES or stated_length(raw) != len(raw):
            raise ValueError("its version or length is wrong")
        self.version = raw[0] >> 4
        self.kind = kind = raw[2] >> 2
        self.source = (raw[2] & 3) << 1 | raw[3] >> 7
        if kind not in KINDS:
            raise ValueError(f"kind {kind} is unknown")
        data = iter(raw[HEADER_BYTES:-TAG_BYTES])
        self.seconds = _varint(data)
        self.fields = fields = []
        for _ in KINDS[kind][1]:
            fields.append(_varint(data))
        self.text = bytes(data) if kind >= FIRST_NOTE else b""
        self.outcomes: list[Outcome] = []
        self.moves: list[Move] = []
        stake = fields[1] if kind == BET else 0  # by place, as an audit reads millions
        for first in data:
            type_, level = first >> _TYPE_SHIFT & 3, first & _LEVEL_MASK
            if raw[0] >> 4 == 1 and (type_ == MOVE or first & _SAME_STAKE):
                raise ValueError(f"outcome type {(first & ~_HAS_RETURN) >> _TYPE_SHIFT} is unknown")
            if level == _LEVEL_MASK:
                level = _varint(data)
            slot = _varint(data)
            if not first & _SAME_STAKE:
                stake = _varint(data)
            returned = flags = 0
            if first & _HAS_RETURN:
                returned = _varint(data)
                flags = _varint(data)
            if type_ != MOVE:
                self.outcomes.append(Outcome(type_, slot, level, stake, returned, flags))
            elif level < len(WAYS):
                self.moves.append(Move(level, slot, stake))
            else:
                raise ValueError(f"chips have no way {level}")


def _varint(data: "Iterator[int]") -> int:
    value = shift = 0
    for byte in data:
        if byte < 128:
            return value | byte << shift
        value |= (byte & 127) << shift
        shift += 7
    raise ValueError("it ends inside a number")


def stated_length(header: "Bytes") -> int:
    """The length that a record's first two bytes state, or 0 if no record starts so."""
    length = (header[0] & 15) << 8 | header[1]
    return length if 1 <= header[0] >> 4 <= VERSION and MIN_BYTES <= length <= MAX_BYTES else 0


def config_text(config: object) -> bytes:
    return b"".join(joined(json_pieces(config)))


def most_bytes(command: Command, outcomes: Outcomes) -> int:
    """A length that this command's whole record cannot exceed."""
    text = sum(map(len, command.pieces)) if command.pieces else len(command.text)
    return _FIXED_BYTES + text + outcomes.count * MAX_OUTCOME_BYTES


def longest_bytes(config: object, outcomes: Outcomes) -> int:
    """A length that no record of play, and no copy of the configuration, can exceed."""
    text = sum(map(len, json_pieces(config)))
    return _FIXED_BYTES + max(text, len(outcomes.type) * MAX_OUTCOME_BYTES)


def encode(out: memoryview, number: int, seconds: int, command: Command, outcomes: Outcomes) -> int:
    """Write a record up to its tag, and return how many bytes that took."""
    at = _put(out, HEADER_BYTES, seconds)
    for index in range(len(KINDS[command.kind][1])):
        at = _put(out, at, command.fields[index])
    if command.text:
        out[at : at + len(command.text)] = command.text
        at += len(command.text)
    for piece in command.pieces:
        out[at : at + len(piece)] = piece
        at += len(piece)
    stake = command.stake if command.kind == BET else 0
    for row in range(outcomes.count):
        level = outcomes.level[row]
        start = at
        if level >= _LEVEL_MASK:
            at += 1
            out[at] = level
            level = _LEVEL_MASK
        first = outcomes.type[row] << _TYPE_SHIFT | level
        at = _put(out, at + 1, outcomes.slot[row])
        if outcomes.stake[row] == stake:
            first |= _SAME_STAKE
        else:
            stake = outcomes.stake[row]
            at = _put(out, at, stake)
        if outcomes.returned[row] or outcomes.flags[row]:
            first |= _HAS_RETURN
            at = _put(out, _put(out, at, outcomes.returned[row]), outcomes.flags[row])
        out[start] = first
    length = at + TAG_BYTES
    out[0] = VERSION << 4 | length >> 8
    out[1] = length & 255
    out[2] = command.kind << 2 | command.source >> 1
    out[3] = (command.source & 1) << 7 | number & NUMBER_MASK
    return at


def _put(out: memoryview, at: int, value: int) -> int:
    """Write a varint: seven bits a byte, lowest first, the top bit set on all but the last."""
    while value > 127:
        out[at] = value & 127 | 128
        value >>= 7
        at += 1
    out[at] = value
    return at + 1
