"""The heap and the journal."""

import gc

from firmware import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.link.reports import Parts, Steps


def report(parts: "Parts") -> "Steps":
    journal = parts.table.journal
    gc.collect()
    yield f"heap: {gc.mem_alloc()} bytes in use, {gc.mem_free()} free"
    yield f"journal: {journal.free()} of {journal.ring.size} bytes free"
    yield f"records: {journal.number}, of which the host has {journal.acked_number}"
