"""The program and its digest."""

from firmware import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.link.reports import Parts, Steps


def report(parts: "Parts") -> "Steps":
    for label, value in zip(("version", "program", "hardware"), parts.table.ledger.program.split()):
        yield f"{label:<9}{value}"
    yield f"up for {parts.table.clock.seconds} s"
