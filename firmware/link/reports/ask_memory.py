"""Asks the FRAM for what was last written to it, and has it keep a new byte."""

from firmware import const, faults

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.link.reports import Parts, Steps
    from firmware.link.reports.findings import Findings


def report(parts: "Parts", found: "Findings") -> "Steps":
    if parts.table.practice:
        yield found.absent("memory")
        return
    journal = parts.table.journal
    bookmark = journal.bookmark.load()
    if not bookmark:
        yield from found.fault("memory", faults.FRAM_MISSING, "it does not answer")
        return
    if bookmark != (journal.number, journal.position):
        yield from found.fault("memory", faults.FRAM_FAULTY, "it has lost its last write")
        return
    # Address 0 is kept for tests.
    probe = bytearray(1)
    journal.memory.read(0, probe)
    probe[0] ^= 0xFF
    try:
        journal.memory.write(0, probe)
    except OSError:
        yield from found.fault("memory", faults.FRAM_FAULTY, "it drops writes")
    else:
        yield found.ok("memory", f"the FRAM reads and writes; {journal.free()} bytes free")
