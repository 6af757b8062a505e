"""Takes each part in turn, and sums up. The questions themselves are in the `ask_` modules."""

from firmware import const, faults
from firmware.ledger.ledger import FAULTS
from firmware.link.reports.findings import Findings

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.link.reports import Parts, Steps


def report(parts: "Parts") -> "Steps":
    table = parts.table
    found = Findings()
    # Each module is loaded in a pass of its own, so that play never waits for them all.
    from firmware.link.reports import ask_memory

    yield from ask_memory.report(parts, found)
    dated = "dated" if table.dated else "no date from a host"
    yield found.look("clock", f"up for {table.clock.seconds} s, {dated}: see time")
    from firmware.link.reports import ask_panels

    yield from ask_panels.report(parts, found)
    yield found.look("lamps", "they cannot answer: run ledtest, and watch")
    from firmware.link.reports import ask_sensors

    yield from ask_sensors.report(parts, found)
    from firmware.link.reports import ask_shaker

    yield from ask_shaker.report(parts, found)
    if table.practice:
        yield found.absent("key")
        yield found.absent("door")
    else:
        key, door = "on" if table.key_on else "off", "open" if table.door_open else "shut"
        yield found.look("key", f"reads {key}: turn it and ask again. A cut wire reads off")
        yield found.look("door", f"reads {door}: move it and ask again. A cut wire reads open")
    for code in sorted(faults.NAMES):
        if (table.ledger.status[FAULTS] & ~found.faults) >> code & 1:
            yield from found.fault("table", code)
    titles = ", ".join(faults.titles(found.faults)) or "no fault found"
    yield f"selftest: {titles}; {found.sound} ok, {found.unproven} unproven"
