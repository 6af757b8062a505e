"""Signs records that the ledger would never make, or that only release 0.1.0 did."""

from contextlib import contextmanager
from unittest.mock import patch

from firmware.commands import BET, KEYPAD, KINDS, ROLL, Command
from firmware.journal import records
from firmware.outcomes import MOVE, Outcomes
from tests.support.journals import findings

LOW_LIMITS = {"win_over": 2000, "tax_win": 20_000, "tax_odds": 10}


def up_to_the_seven(maker):
    """A 7 now loses spot 1's Sharp Shooter (slot 16), and pays its $5 Hot Roller 5 to 1."""
    maker.submit(BET, 0, 500)
    maker.submit(BET, 16, 500)
    for dice in [(1, 3), (1, 4), (2, 3), (2, 2), (3, 3)]:
        maker.submit(ROLL, *dice)


def accept(maker, *steps):
    for step in steps:
        assert maker.submit(*step), step


def force(maker, kind, *fields, source=KEYPAD, moves=()):
    """Each move is (way, slot, cents). Returns the record's number."""
    command = Command().set(kind, source)
    command.fields[: len(fields)] = fields
    outcomes = Outcomes(len(moves))
    for way, slot, cents in moves:
        outcomes.add(MOVE, slot, way, cents, 0, 0)
    maker.append(command, outcomes)
    return maker.journal.number


def only_finding(database, maker, number=None, **facts):
    """It is on the last record, unless another is named."""
    maker.sync(**facts)
    (finding,) = findings(database)
    assert finding.record == (number or maker.journal.number)
    return finding


@contextmanager
def version_1():
    with patch.object(records, "encode", _encode_version_1):
        yield


def _encode_version_1(out, number, seconds, command, outcomes):
    body = _varints(seconds, *command.fields[: len(KINDS[command.kind][1])]) + command.text
    for type_, slot, level, stake, returned, flags in outcomes.rows():
        if type_ != MOVE:
            body += bytes([64 | type_ << 4 | level]) + _varints(slot, stake, returned, flags)
    end = records.HEADER_BYTES + len(body)
    header = 1 << 28 | (end + records.TAG_BYTES) << 16
    header |= command.kind << 10 | command.source << 7 | number & records.NUMBER_MASK
    out[:end] = header.to_bytes(4) + body
    return end


def _varints(*values):
    return b"".join(map(_varint, values))


def _varint(value):
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _varint(value >> 7)
