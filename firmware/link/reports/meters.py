"""Lifetime counts for each paytable."""

from firmware import const
from firmware.ledger import meters

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.link.reports import Parts, Steps


def report(parts: "Parts") -> "Steps":
    readings = parts.table.ledger.meters.readings()
    for name in sorted(readings):
        yield name + " (counts and cents)"
        for meter, reading in zip(meters.NAMES, readings[name]):
            yield f"  {meter:<18}{reading:012d}"
