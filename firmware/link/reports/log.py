"""The last records, in words."""

from firmware import commands, const, faults
from firmware.journal.reading import records_between
from firmware.journal.records import MAX_BYTES, MIN_BYTES, Record, stated_length
from firmware.language.fields import whole_number
from firmware.language.wording import record_lines

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.link.reports import Parts, Steps

_MOST_RECORDS = const(200)
_TRIES_A_PASS = const(8)


def report(parts: "Parts", count: str = "10") -> "Steps":
    journal, game = parts.table.journal, parts.table.ledger.game
    last, position = journal.number, journal.position
    first = max(last - whole_number(count, "a count of records", 1, _MOST_RECORDS), 0)
    number = last
    configured = 0  # the record that began the configuration in force, if it is among them
    header = memoryview(bytearray(2))
    while number > first:
        # No record says where the one before starts, so each length is tried until a tag holds.
        for length in range(MIN_BYTES, MAX_BYTES + 1):
            journal.ring.read(position - length, header)
            if stated_length(header) == length and (
                found := journal.read(number, position - length)
            ):
                break
            if length % _TRIES_A_PASS == 0:
                yield None
        else:
            yield f"#{number} is overwritten or damaged: look on the host for it and those before"
            break
        if found[0].kind == commands.CONFIG:
            configured = configured or number
        found = None  # a seven-out's record takes kilobytes
        number -= 1
        position -= length
        yield None
    first = number + 1
    for number, record in records_between(journal, first, position, last):
        if number < configured and _needs_game(record):
            yield f"#{number} {commands.KINDS[record.kind][0]}, under an earlier table file"
        else:
            yield from record_lines(game, number, record)
    if number != last:
        yield "the rest is now only on the host"


def _needs_game(record: Record) -> bool:
    """Records name wagers by their places, which a new configuration may have changed."""
    if record.kind == commands.FAULT:
        return record.code == faults.SENSOR_STUCK
    return record.kind < commands.FIRST_NOTE or record.kind == commands.LATE_CHIP
